//! Takes apart the vectors that LLVM's vectorisers make.

use inkwell::IntPredicate::NE;
use inkwell::values::InstructionOpcode::*;

use super::intrinsics;
use crate::Result;
use crate::dxil::Shader;
use crate::llvm::Value;
use crate::llvm::optimizer::LlvmPass;
use crate::passes::optimizer::dialect::Dialect;
use crate::passes::optimizer::emit::{Emitter, not_dxil, operand};

pub fn lower(shader: &Shader<'_>) -> Result<()> {
    let is_vector = |it: Value<'_>| it.ty().scalar() != it.ty();
    if !shader.module().instructions().any(is_vector) {
        return Ok(());
    }
    // The scalariser leaves alone what works across lanes.
    let emitter = Emitter::new(shader);
    for old in Vec::from_iter(shader.module().instructions()) {
        let calls = |name| old.callee().is_some_and(|it| Value::from(it).name_starts_with(name));
        if calls("llvm.vector.reduce.") {
            old.replace_by(reduce(emitter.before(old), old)?);
        } else if calls("llvm.experimental.cttz.elts.") {
            old.replace_by(first_set_lane(emitter.before(old), old)?);
        } else if old.opcode() == Some(BitCast)
            && operand(old, 0)?.ty().element_count() != old.ty().element_count()
        {
            old.replace_by(regroup(emitter.before(old), old)?);
        }
    }
    // The guard would keep some vectors whole, to hide them from LLVM.
    if let Some(pass) = scalarizer(shader, Dialect::of(shader)?) {
        pass.run(shader.module(), |_| false);
    }
    Ok(())
}

/// The pass that splits the vectors which the shader may not have, if there are any.
pub fn scalarizer(shader: &Shader<'_>, dialect: Dialect) -> Option<LlvmPass> {
    let pass =
        if dialect.has_vector_memory { LlvmPass::Scalarize } else { LlvmPass::ScalarizeWithMemory };
    shader.module().instructions().any(|it| dialect.forbids_vector(it)).then_some(pass)
}

fn reduce<'ctx>(emitter: &Emitter<'ctx>, call: Value<'ctx>) -> Result<Value<'ctx>> {
    let (name, arguments) = intrinsics::parts(call);
    let operation = name.split('.').nth(3).unwrap_or_default();
    let combine = |a, b| {
        let opcode = match operation {
            "add" => Add,
            "mul" => Mul,
            "and" => And,
            "or" => Or,
            "xor" => Xor,
            "fadd" => FAdd,
            "fmul" => FMul,
            _ => {
                let name = match operation {
                    "fmin" => "minnum",
                    "fmax" => "maxnum",
                    other => other.trim_start_matches('f'),
                };
                let extreme = intrinsics::value(emitter, &[name, ""], &[a, b], call.ty())?;
                return extreme.ok_or_else(|| not_dxil(call));
            }
        };
        let result = emitter.binary(opcode, a, b)?;
        if call.is_fast() {
            result.set_fast();
        }
        Ok(result)
    };
    // A sum or product of floats has its start as a first argument.
    let lanes = arguments.into_iter().map(|it| emitter.lanes(it)).collect::<Result<Vec<_>>>()?;
    let mut lanes = lanes.into_iter().flatten();
    let first = lanes.next().ok_or_else(|| not_dxil(call))?;
    lanes.try_fold(first, combine)
}

/// Where a vectorised search stops: at the first lane that is not zero, or after the last.
fn first_set_lane<'ctx>(emitter: &Emitter<'ctx>, call: Value<'ctx>) -> Result<Value<'ctx>> {
    let lanes = emitter.lanes(operand(call, 0)?)?;
    let number = |index: usize| call.ty().integer(index as u64);
    lanes.iter().enumerate().try_rfold(number(lanes.len()), |later, (index, &lane)| {
        emitter.select(emitter.compare(NE, lane, lane.ty().zero())?, number(index), later)
    })
}

/// A cast that changes the number of lanes, such as from `<4 x i1>` to `i4`.
fn regroup<'ctx>(emitter: &Emitter<'ctx>, cast: Value<'ctx>) -> Result<Value<'ctx>> {
    let source = operand(cast, 0)?;
    let bits = |it: Value<'ctx>| it.ty().scalar().number_width().ok_or_else(|| not_dxil(cast));
    let (from, to) = (bits(source)?, bits(cast)?);
    let parts = Vec::from_iter((0..).step_by(from as usize).zip(emitter.lanes(source)?));
    emitter.gather(cast.ty(), |lane| emitter.join_bits(&parts, lane * to, cast.ty().scalar()))
}
