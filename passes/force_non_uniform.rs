//! Marks every descriptor index that may differ within a wave, as `NonUniformResourceIndex` does.

use inkwell::values::InstructionOpcode::{BitCast, GetElementPtr, Load, Phi, Select};
use rustc_hash::FxHashSet;

use crate::Result;
use crate::analysis::{Scope, Uniformity};
use crate::dxil::{Call, DescriptorIndex, Op, Shader, Stage};
use crate::llvm::Value;
use crate::pass::{Options, Outcome, Pass, PassInfo};

/// The stages in which each lane may have a shader record of its own, with other constants.
const WITH_RECORDS: [Stage; 5] =
    [Stage::Intersection, Stage::AnyHit, Stage::ClosestHit, Stage::Miss, Stage::Callable];

pub struct ForceNonUniform;

impl Pass for ForceNonUniform {
    const INFO: PassInfo = PassInfo::new(
        "force-non-uniform",
        "Mark each descriptor index that is not provably uniform, as `NonUniformResourceIndex` does",
    );

    fn new(_: &Options) -> Result<Self> {
        Ok(Self)
    }

    fn run(&self, shader: &mut Shader<'_>) -> Result<Outcome> {
        let entries = shader.entry_points()?;
        let plain = entries.iter().filter(|entry| !WITH_RECORDS.contains(&entry.stage));
        let without_records: FxHashSet<_> = plain.flat_map(|entry| entry.functions()).collect();
        let mut outcome = Outcome::Unchanged;
        for index in shader.calls().filter_map(|call| DescriptorIndex::of(call.value())) {
            let value = index.chooser.operand(index.position).filter(|it| !it.is_constant());
            let Some((value, function)) = value.zip(index.chooser.function()) else { continue };
            let may_be_local =
                || !without_records.contains(&function) && may_come_from_a_resource(value);
            let may_differ =
                || !is_uniform(index.chooser, &shader.uniformity(function, Scope::Wave));
            if !index.is_non_uniform(shader) && (may_differ() || may_be_local()) {
                index.mark_non_uniform(shader)?;
                outcome = Outcome::Changed;
            }
        }
        Ok(outcome)
    }
}

/// Whether all lanes have the same descriptor wherever it is used, which may be after its loop.
fn is_uniform<'ctx>(handle: Value<'ctx>, uniformity: &Uniformity<'ctx>) -> bool {
    let passes_it_on = |user: Value<'_>| match Call::of(user) {
        Some(call) => matches!(call.op(), Op::AnnotateHandle | Op::CreateHandleForLib),
        None => matches!(user.opcode(), Some(BitCast | GetElementPtr | Load | Phi | Select)),
    };
    let (mut pending, mut seen) = (vec![handle], FxHashSet::default());
    while let Some(carrier) = pending.pop() {
        for user in carrier.users() {
            if !uniformity.is_uniform_at(carrier, user) {
                return false;
            }
            pending.extend((passes_it_on(user) && seen.insert(user)).then_some(user));
        }
    }
    true
}

/// Nothing in a library says which of its resources are in a shader record.
fn may_come_from_a_resource(index: Value<'_>) -> bool {
    let (mut pending, mut seen) = (vec![index], FxHashSet::default());
    while let Some(value) = pending.pop() {
        match (Call::of(value).map(Call::op), value.opcode()) {
            (Some(Op::WaveReadLaneFirst | Op::WaveActiveOp | Op::WaveActiveBit), _) => {}
            // A branch that chooses for a phi may depend on one too.
            (Some(Op::CreateHandleForLib | Op::AnnotateHandle), _) | (_, Some(Phi)) => return true,
            _ => {
                pending.extend(value.operands().filter(|&it| !it.is_constant() && seen.insert(it)))
            }
        }
    }
    false
}
