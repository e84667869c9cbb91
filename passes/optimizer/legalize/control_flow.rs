//! DXIL has `unreachable` only after an operation that ends the shader, and no endless loops.

use inkwell::basic_block::BasicBlock;
use inkwell::values::{BasicValue, InstructionOpcode as Opcode};

use crate::analysis::Loops;
use crate::dxil::{Builder, Call, Op, Shader};
use crate::llvm::{self, Value};
use crate::passes::optimizer::break_condition;
use crate::{Error, Result};

/// Tells whether there was anything to lower.
pub fn lower(shader: &Shader<'_>) -> Result<bool> {
    let builder = shader.builder();
    let blocks = shader.module().get_functions().flat_map(|it| it.get_basic_blocks());
    let dead_ends = Vec::from_iter(blocks.filter(|&block| is_dead_end(block)));
    if dead_ends.is_empty() {
        return Ok(false);
    }
    for switch in shader.module().instructions().filter(|it| it.opcode() == Some(Opcode::Switch)) {
        let default = switch.as_instruction().and_then(|it| it.get_operand(1)?.block());
        if default.is_some_and(is_dead_end) {
            switch.default_to_last_case();
        }
    }
    for end in dead_ends.into_iter().filter_map(BasicBlock::get_terminator) {
        builder.position_before(&end);
        build_return(&builder)?;
        Value::from(end).erase();
    }
    Ok(true)
}

/// Gives a loop that a constant has made endless an exit that is never taken, since the shader
/// may never get there. One that cannot end at all is refused.
pub fn give_exits(shader: &Shader<'_>) -> Result<()> {
    let builder = shader.builder();
    for function in shader.module().get_functions().filter(|it| it.count_basic_blocks() > 1) {
        for endless in Loops::of(function).all().iter().filter(|it| it.exits.is_empty()) {
            // `DispatchMesh` must be on every path.
            let may_return = shader.calls_to(Op::DispatchMesh).next().is_none();
            if !may_return || llvm::returns(function).is_empty() {
                return Err(Error::Refused(
                    "a loop is left with no exit, which DXIL forbids".into(),
                ));
            }
            let exit = shader.context().append_basic_block(function, "");
            builder.position_at_end(exit);
            build_return(&builder)?;
            break_condition::add_edge(shader, endless.header, exit)?;
        }
    }
    Ok(())
}

fn build_return(builder: &Builder<'_>) -> Result<()> {
    let function = builder.get_insert_block().and_then(BasicBlock::get_parent);
    let result = function.and_then(|it| it.get_type().get_return_type()).map(|ty| ty.const_zero());
    builder.build_return(result.as_ref().map(|result| result as &dyn BasicValue<'_>))?;
    Ok(())
}

fn is_dead_end(block: BasicBlock<'_>) -> bool {
    block.get_terminator().is_some_and(|end| {
        let last = end.get_previous_instruction().map(Value::from).and_then(Call::of);
        end.get_opcode() == Opcode::Unreachable
            && !last.is_some_and(|it| matches!(it.op(), Op::IgnoreHit | Op::AcceptHitAndEndSearch))
    })
}
