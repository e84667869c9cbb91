//! DXIL has `unreachable` only after an operation that ends the shader.

use inkwell::basic_block::BasicBlock;
use inkwell::values::{BasicValue, InstructionOpcode as Opcode};

use crate::Result;
use crate::dxil::{Call, Op, Shader};
use crate::llvm::Value;

pub fn lower(shader: &Shader<'_>) -> Result<()> {
    let builder = shader.builder();
    let blocks = shader.module().get_functions().flat_map(|it| it.get_basic_blocks());
    let dead_ends = Vec::from_iter(blocks.filter(|&block| is_dead_end(block)));
    if dead_ends.is_empty() {
        return Ok(());
    }
    for switch in shader.module().instructions().filter(|it| it.opcode() == Some(Opcode::Switch)) {
        let default = switch.as_instruction().and_then(|it| it.get_operand(1)?.block());
        if default.is_some_and(is_dead_end) {
            switch.default_to_last_case();
        }
    }
    for block in dead_ends {
        let Some((end, function)) = block.get_terminator().zip(block.get_parent()) else {
            continue;
        };
        builder.position_before(&end);
        let result = function.get_type().get_return_type().map(|ty| ty.const_zero());
        builder.build_return(result.as_ref().map(|result| result as &dyn BasicValue<'_>))?;
        end.erase_from_basic_block();
    }
    crate::llvm::optimizer::LlvmPass::MakeReducible.run(shader.module(), |_| false);
    Ok(())
}

fn is_dead_end(block: BasicBlock<'_>) -> bool {
    block.get_terminator().is_some_and(|end| {
        let last = end.get_previous_instruction().map(Value::from).and_then(Call::of);
        end.get_opcode() == Opcode::Unreachable
            && !last.is_some_and(|it| matches!(it.op(), Op::IgnoreHit | Op::AcceptHitAndEndSearch))
    })
}
