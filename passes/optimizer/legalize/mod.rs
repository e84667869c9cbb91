//! Lowers what LLVM produces and DXIL lacks. What is left over is an error.

mod aggregates;
mod check;
mod control_flow;
mod float_intrinsics;
mod halves;
mod ignored;
mod integers;
mod intrinsics;
mod merges;
mod operands;
mod pointers;
mod tables;
mod transfers;
mod unmerge;
mod vectors;

pub use halves::can_split;
use inkwell::module::Linkage;
use inkwell::values::{CallSiteValue, InstructionOpcode as Opcode};
pub use integers::can_widen;
pub use intrinsics::is_foreign;

use super::dialect::Dialect;
use super::emit::{Emitter, operand, width};
use super::guard;
use super::undefined::defined;
use crate::Result;
use crate::dxil::{Shader, addressing};
use crate::llvm::Value;
use crate::llvm::optimizer::{self, LlvmPass};

/// Undoes what stock LLVM does to addresses, handles and calls. It needs the module's own layout.
pub fn restore(shader: &Shader<'_>) -> Result<()> {
    let freezes = shader.module().instructions().filter(|it| it.opcode() == Some(Opcode::Freeze));
    for freeze in Vec::from_iter(freezes) {
        freeze.replace_by(defined(operand(freeze, 0)?));
    }
    pointers::merge_indices(shader)?;
    addressing::mend(shader)?;
    pointers::load_resources_whole(shader)?;
    if unmerge::lower(shader)? {
        pointers::type_merges(shader)?;
        addressing::mend(shader)?;
    }
    transfers::lower(shader)?;
    tables::widen(shader)?;
    merges::split_results(shader)?;
    aggregates::lower(shader)?;
    vectors::lower(shader)
}

/// Lowers what DXC itself leaves, before LLVM can build on it.
pub fn prepare(shader: &Shader<'_>, dialect: Dialect) -> Result<()> {
    if dialect.has_i64 { Ok(()) } else { halves::split(&Emitter::new(shader), shader) }
}

/// Lowers the instructions and types that DXIL lacks.
pub fn lower(shader: &Shader<'_>, dialect: Dialect) -> Result<()> {
    let run = |pass: LlvmPass| guard::run(pass, shader, dialect);
    run(LlvmPass::MakeReducible)?;
    vectors::scalarizer(shader, dialect).map(run).transpose()?;
    lower_arithmetic(shader, dialect, Vec::new())?;
    if control_flow::lower(shader)? {
        run(LlvmPass::MakeReducible)?;
    }
    lower_loops(shader, dialect)?;
    merges::lower(shader)
}

/// All the lowering that code needs if it has only lost instructions and branches.
pub fn lower_loops(shader: &Shader<'_>, dialect: Dialect) -> Result<()> {
    control_flow::give_exits(shader)?;
    // DXC's loops have this shape, and translators to structured code rely on it.
    guard::run(LlvmPass::ShapeLoops, shader, dialect).map(drop)
}

/// Lowers what `instcombine` makes. `narrowings` are 16-bit values that need exactly 16 bits.
pub fn lower_arithmetic<'ctx>(
    shader: &Shader<'ctx>,
    dialect: Dialect,
    narrowings: Vec<Value<'ctx>>,
) -> Result<()> {
    let emitter = Emitter::new(shader);
    for instruction in Vec::from_iter(shader.module().instructions()) {
        match instruction.opcode() {
            Some(Opcode::Freeze) => instruction.replace_by(defined(operand(instruction, 0)?)),
            Some(Opcode::FNeg) => negate(emitter.before(instruction), instruction)?,
            // Vulkan's drivers reject what translators make of it.
            Some(Opcode::Switch) if width(operand(instruction, 0)?.ty()) == 1 => {
                let (bit, word) = (operand(instruction, 0)?, shader.context().i32_type().into());
                instruction.widen_switch(emitter.before(instruction).cast(
                    Opcode::ZExt,
                    bit,
                    word,
                )?);
            }
            _ => {}
        }
    }
    intrinsics::lower(&emitter, shader)?;
    integers::widen(&emitter, shader, dialect, narrowings)
}

/// The last step, whose work LLVM would undo: mends operands, then checks the result.
pub fn finish(shader: &Shader<'_>, dialect: Dialect) -> Result<()> {
    operands::mend(shader)?;
    use_plain_calls(shader);
    optimizer::drop_foreign_attachments(shader.module());
    // A lookup table is `private`, which the validator takes for external.
    for table in shader.module().get_globals().filter(|it| it.get_linkage() == Linkage::Private) {
        table.set_linkage(Linkage::Internal);
    }
    check::all(shader, dialect)
}

/// LLVM marks tail calls, and gives internal functions a calling convention of their own.
fn use_plain_calls(shader: &Shader<'_>) {
    const C: u32 = 0;
    shader.module().get_functions().for_each(|function| function.set_call_conventions(C));
    let calls =
        shader.module().instructions().filter_map(|it| it.as_instruction()?.try_into().ok());
    calls.for_each(|call: CallSiteValue<'_>| {
        call.set_tail_call(false);
        call.set_call_convention(C);
    });
}

fn negate<'ctx>(emitter: &Emitter<'ctx>, negation: Value<'ctx>) -> Result<()> {
    let minus_zero = emitter.negative_zero(negation.ty())?;
    let difference = emitter.binary(Opcode::FSub, minus_zero, operand(negation, 0)?)?;
    if negation.is_fast() {
        difference.set_fast();
    }
    negation.replace_by(difference);
    Ok(())
}
