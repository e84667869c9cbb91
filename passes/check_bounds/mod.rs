//! Finds accesses outside a buffer, a texture, a descriptor array, an array in memory, or a mesh.
//!
//! `descriptors`, `buffers`, `textures`, `arrays` and `mesh` each check one kind. `checker` is what
//! they share, `bindings` what is known of the application's side, and `ranges` spares checks.

mod arrays;
mod bindings;
mod buffers;
mod checker;
mod descriptors;
mod mesh;
mod ranges;
mod textures;

use inkwell::basic_block::BasicBlock;
use inkwell::values::FunctionValue;
use inkwell::values::InstructionOpcode::{self as Opcode, AtomicCmpXchg, AtomicRMW, Load, Store};
use rustc_hash::FxHashMap;

use self::bindings::Bindings;
pub(super) use self::bindings::{ARRAY_SIZE, HEAP_SIZE, ROOT_DESCRIPTORS, SAMPLER_HEAP_SIZE};
use self::checker::Checker;
use crate::Result;
use crate::dxil::Call;
use crate::llvm::Value;
use crate::pass::{OptionInfo, Options, PassInfo};
use crate::probe::{Log, Probe};

pub(super) const UNDEFINED_ONLY: OptionInfo =
    OptionInfo::flag("undefined-only", "Leave out the faults whose result Direct3D defines");

pub struct CheckBounds {
    undefined_only: bool,
    bindings: Bindings,
}

impl Probe for CheckBounds {
    const INFO: PassInfo =
        PassInfo::new("check-bounds", "Find accesses outside a resource, an array or a mesh")
            .options(&[UNDEFINED_ONLY, ROOT_DESCRIPTORS, ARRAY_SIZE, HEAP_SIZE, SAMPLER_HEAP_SIZE]);

    fn new(options: &Options) -> Result<Self> {
        Ok(Self {
            undefined_only: options.flag(&UNDEFINED_ONLY),
            bindings: Bindings::new(options)?,
        })
    }

    fn instrument(&self, log: &mut Log<'_, '_>) -> Result<()> {
        let bindings = self.bindings.with_root_signatures(log.shader())?;
        let mut by_block: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for value in log.instructions() {
            by_block
                .entry(value.as_instruction().and_then(|it| it.get_parent()))
                .or_default()
                .push(value);
        }
        let functions: Vec<FunctionValue<'_>> = log.shader().module().get_functions().collect();
        let mut checker = Checker::new(log, bindings, !self.undefined_only)?;
        for function in functions {
            // Each block comes after those that dominate it, whose checks it can then rely on.
            for block in checker.enter(function) {
                for value in by_block.remove(&Some(block)).unwrap_or_default() {
                    check(&mut checker, value, block)?;
                }
            }
        }
        Ok(())
    }
}

fn check<'ctx>(
    checker: &mut Checker<'_, '_, 'ctx>,
    value: Value<'ctx>,
    block: BasicBlock<'ctx>,
) -> Result<()> {
    if !matches!(value.opcode(), Some(Opcode::Call | Load | Store | AtomicRMW | AtomicCmpXchg)) {
        return Ok(());
    }
    checker.visit(value, block)?;
    let Some(call) = Call::of(value) else { return arrays::check(checker, value) };
    // A descriptor must exist before it is asked for its size.
    descriptors::check(checker, call)?;
    buffers::check(checker, call)?;
    textures::check(checker, call)?;
    mesh::check(checker, call)
}
