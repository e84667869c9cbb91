//! `@dx.break.cond`, a constant that only the driver may fold.
//!
//! DXC branches on it to keep a wave operation that precedes a `break` inside its loop.

use inkwell::IntPredicate;
use inkwell::basic_block::BasicBlock;
use inkwell::module::Linkage;
use inkwell::values::InstructionOpcode::{ICmp, Load, Phi};
use inkwell::values::{FunctionValue, IntValue, PhiValue};

use super::emit::{basic, not_dxil};
use crate::Result;
use crate::dxil::{Builder, Shader};
use crate::llvm::{Value, build_element_pointer, instructions, instructions_in};

const NAME: &str = "dx.break.cond";

/// Whether this loads it.
pub fn is_read(value: Value<'_>) -> bool {
    value.opcode() == Some(Load)
        && value.operand(0).is_some_and(|it| it.base_pointer().name_starts_with(NAME))
}

/// Whether this compares what was loaded.
pub fn is_test(value: Value<'_>) -> bool {
    value.opcode() == Some(ICmp) && value.operand(0).is_some_and(is_read)
}

/// What has the condition as its first operand. LLVM must not learn it from one for the next.
pub fn users<'ctx>(shader: &Shader<'ctx>, function: FunctionValue<'ctx>) -> Vec<Value<'ctx>> {
    if shader.module().get_global(NAME).is_none() {
        return Vec::new();
    }
    let is_user = |it: &Value<'_>| it.opcode() != Some(Phi) && it.operand(0).is_some_and(is_test);
    instructions(function).filter(is_user).collect()
}

/// Adds an edge that is never taken, from just before the end of `from` to `to`.
pub fn add_edge<'ctx>(
    shader: &Shader<'ctx>,
    from: BasicBlock<'ctx>,
    to: BasicBlock<'ctx>,
) -> Result<()> {
    let builder = shader.builder();
    let (function, end) =
        from.get_parent().zip(from.get_terminator()).ok_or_else(|| not_dxil("an open block"))?;
    let known = function.get_first_basic_block().into_iter().flat_map(instructions_in);
    let condition = match known.filter(|&it| is_test(it)).find_map(always_true) {
        Some(condition) => condition,
        None => {
            builder.position_at_start(function);
            build_test(shader, &builder)?
        }
    };
    let rest = builder.open_block_before(end, "")?;
    builder.build_conditional_branch(condition, rest, to)?;
    for phi in instructions_in(to).filter_map(|it| PhiValue::try_from(it.as_instruction()?).ok()) {
        let undef = basic(Value::from(phi.as_instruction()).ty().undef())?;
        phi.add_incoming(&[(&undef, from)]);
    }
    Ok(())
}

fn always_true(test: Value<'_>) -> Option<IntValue<'_>> {
    let is_equality = test.as_instruction()?.get_icmp_predicate() == Some(IntPredicate::EQ);
    test.as_int().filter(|_| is_equality && test.has_operand_below(1, 1))
}

fn build_test<'ctx>(shader: &Shader<'ctx>, builder: &Builder<'ctx>) -> Result<IntValue<'ctx>> {
    let (word, zero) = (shader.context().i32_type(), builder.u32(0));
    let ty = word.array_type(1);
    let global = shader.module().get_global(NAME).unwrap_or_else(|| {
        let global = shader.module().add_global(ty, None, NAME);
        global.set_linkage(Linkage::Internal);
        global.set_constant(true);
        global.set_initializer(&ty.const_zero());
        global
    });
    let address = build_element_pointer(builder, ty, global.as_pointer_value(), zero, "")?;
    let loaded = builder.build_load(word, address, "")?.into_int_value();
    Ok(builder.build_int_compare(IntPredicate::EQ, loaded, zero, "")?)
}
