//! Tells LLVM which calls of operations it may remove, and which it may merge.

use inkwell::attributes::{Attribute, AttributeLoc};
use inkwell::basic_block::BasicBlock;
use inkwell::values::FunctionValue;
use rustc_hash::{FxHashMap, FxHashSet};

use super::memory_versions::Version;
use super::veils::attribute;
use super::wave_loops::is_wave_operation;
use crate::dxil::{Call, Op, Shader};
use crate::llvm::optimizer::Attachment;
use crate::llvm::{Effects, ModuleRef, Value};

/// Calls may merge only if they agree in all of this.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Group<'ctx> {
    original: FunctionValue<'ctx>,
    /// The `!dx.precise` that a merge would lose.
    precise: Option<Attachment<'ctx>>,
    /// For an operation that looks at other lanes, since those differ from block to block.
    block: Option<BasicBlock<'ctx>>,
    /// For a read that LLVM is to take for pure, the state of memory.
    version: Option<Version>,
}

pub struct StandIns<'ctx> {
    module: ModuleRef<'ctx>,
    precise_kind: u32,
    stand_ins: FxHashMap<Group<'ctx>, FunctionValue<'ctx>>,
    /// The attributes, which DXIL lacks, that functions have for the time being.
    lent: FxHashSet<(FunctionValue<'ctx>, &'static str)>,
}

impl<'ctx> StandIns<'ctx> {
    pub fn new(shader: &Shader<'ctx>) -> Self {
        Self {
            module: shader.module().clone(),
            precise_kind: shader.context().get_kind_id("dx.precise"),
            stand_ins: FxHashMap::default(),
            lent: FxHashSet::default(),
        }
    }

    pub fn adapt(&mut self, call: Call<'ctx>, version: Option<Version>) {
        let (value, op) = (call.value(), call.op());
        let Some(original) = value.callee() else { return };
        let precise = value.attachment(self.precise_kind);
        let block = call.instruction().get_parent().filter(|_| looks_at_other_lanes(op));
        let mut callee = original;
        if precise.is_some() || block.is_some() || version.is_some() {
            let group = Group { original, precise, block, version };
            callee = *self.stand_ins.entry(group).or_insert_with(|| {
                let function = self.module.add_function("dx.op.standIn", original.get_type(), None);
                version.map_or(op.effects(), |_| Effects::Pure).declare_on(function);
                function
            });
            set_callee(value, callee);
        }
        let name = match op.effects() {
            // Without it, LLVM keeps a call whose result is unused.
            Effects::Pure | Effects::Reads => "willreturn",
            // Without it, LLVM splits a loop with two latches into one inside another.
            effects if effects == Effects::Barrier || is_wave_operation(op) => "convergent",
            _ => return,
        };
        if self.lent.insert((callee, name)) {
            callee
                .add_attribute(AttributeLoc::Function, attribute(self.module.get_context(), name));
        }
    }

    pub fn restore(&self) {
        for &(function, name) in &self.lent {
            let kind = Attribute::get_named_enum_kind_id(name);
            function.remove_enum_attribute(AttributeLoc::Function, kind);
        }
        for (group, &stand_in) in &self.stand_ins {
            for call in Value::from(stand_in).users() {
                set_callee(call, group.original);
                call.set_attachment(self.precise_kind, group.precise);
            }
            Value::from(stand_in).erase_global();
        }
    }
}

fn set_callee<'ctx>(call: Value<'ctx>, callee: FunctionValue<'ctx>) {
    call.set_operand(call.operand_count() - 1, callee);
}

/// Wave and quad operations do too, but they count as writing, which keeps them in place.
pub fn looks_at_other_lanes(op: Op) -> bool {
    use Op::*;
    matches!(op, DerivCoarseX | DerivCoarseY | DerivFineX | DerivFineY | CalculateLOD)
        || matches!(op, Sample | SampleBias | SampleCmp | SampleCmpBias)
}
