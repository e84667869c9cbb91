//! Finds a descriptor index that differs within a wave and lacks `NonUniformResourceIndex`.

use inkwell::IntPredicate::NE;
use inkwell::values::IntValue;
use rustc_hash::FxHashSet;

use crate::Result;
use crate::analysis::Scope;
use crate::dxil::{Call, DescriptorIndex, Op, Shader, beneath_annotations};
use crate::llvm::Value;
use crate::pass::{Options, PassInfo};
use crate::probe::{Check, Log, Probe, escape};

const NON_UNIFORM: Check = Check::undefined("non-uniform");

pub struct CheckUniform;

impl Probe for CheckUniform {
    const INFO: PassInfo =
        PassInfo::new("check-uniform", "Find descriptor indices that lack NonUniformResourceIndex");

    fn new(_: &Options) -> Result<Self> {
        Ok(Self)
    }

    fn instrument(&self, log: &mut Log<'_, '_>) -> Result<()> {
        log.shader().forget_analyses();
        let resources = log.shader().named_resource_map()?;
        for Suspect { access, handle, operand, index } in suspects(log)? {
            let resource = resources.resources_of(handle).next();
            let (first, name) = match resource.and_then(|it| Some((it.binding?, it))) {
                Some((binding, array)) => (binding.lower_bound, escape(&array.to_string())),
                None if Call::of(handle).map(Call::op) == Some(Op::CreateHandleFromHeap) => {
                    (0, "the heap".into())
                }
                None => (0, resource.map_or("an array".into(), |it| escape(&it.to_string()))),
            };
            let builder = log.before(access)?;
            let own =
                builder.count_from(if operand.counts_registers() { first } else { 0 }, index)?;
            let other = builder.call_i32(Op::WaveReadLaneFirst, &[own.into()], "")?;
            let message = format!(
                "descriptor %d of {name} is used while another lane uses %d, \
                 without NonUniformResourceIndex"
            );
            let differs = builder.build_int_compare(NE, own, other, "")?;
            log.report(NON_UNIFORM, differs, &message, &[own.into(), other.into()])?;
            // Each lane then gets the descriptor that was meant, and no other fault follows.
            operand.mark_non_uniform(log.shader())?;
        }
        Ok(())
    }
}

/// A use of a handle. Where it is made does not count: the compiler may do that before the branch
/// that picks the lanes which agree.
struct Suspect<'ctx> {
    access: Value<'ctx>,
    handle: Value<'ctx>,
    operand: DescriptorIndex<'ctx>,
    index: IntValue<'ctx>,
}

fn suspects<'ctx>(log: &mut Log<'_, 'ctx>) -> Result<Vec<Suspect<'ctx>>> {
    let (calls, shader) = (log.calls(), log.shader());
    // A local root signature may give each ray constants of its own.
    let trusts_analysis = !shader.model()?.is_library();
    let (mut suspects, mut seen) = (Vec::new(), FxHashSet::default());
    for call in calls.into_iter().filter(|call| call.op() != Op::AnnotateHandle) {
        let access = call.value();
        for handle in call.arguments().map(beneath_annotations) {
            let Some(operand) = DescriptorIndex::of(handle) else { continue };
            let Some(index) = operand.get().filter(|index| !index.is_const()) else { continue };
            let is_safe = operand.is_non_uniform(shader)
                || trusts_analysis && is_uniform(shader, index.into(), access);
            if !is_safe && seen.insert((handle, access.block())) {
                suspects.push(Suspect { access, handle, operand, index });
            }
        }
    }
    Ok(suspects)
}

fn is_uniform<'ctx>(shader: &Shader<'ctx>, index: Value<'ctx>, access: Value<'ctx>) -> bool {
    (access.function())
        .is_some_and(|it| shader.uniformity(it, Scope::Wave).is_uniform_at(index, access))
}
