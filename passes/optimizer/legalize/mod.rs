//! Lowers what LLVM 16 produces and DXIL lacks. What is left over is an error.

mod check;
mod control_flow;
mod integers;
mod intrinsics;
mod merges;
mod operands;

use inkwell::module::Linkage;
use inkwell::values::InstructionOpcode as Opcode;

use super::emit::{Emitter, operand, width};
use super::guard;
use crate::Result;
use crate::dxil::{Shader, Stage, Version};
use crate::llvm::optimizer::{self, LlvmPass};
use crate::llvm::{Type, TypeKind, Value};

/// What one shader's DXIL may hold.
#[derive(Clone, Copy)]
pub struct Dialect {
    pub has_minimum_precision: bool,
    /// 16-bit and 64-bit integers are optional features, which optimising must not come to need.
    has_i16: bool,
    has_i64: bool,
    has_vector_arithmetic: bool,
    /// Payloads are loaded and stored as vectors.
    has_vector_memory: bool,
}

impl Dialect {
    pub fn of(shader: &Shader<'_>) -> Result<Self> {
        let model = shader.model()?;
        let (mut has_i16, mut has_i64) = (false, false);
        for instruction in shader.module().instructions() {
            for value in instruction.operands().chain([instruction]) {
                let width = width(value.ty());
                has_i16 |= width == 16;
                has_i64 |= width == 64 && !value.is_constant();
            }
        }
        let has_vector_arithmetic = model.version >= Version::new(6, 9);
        let has_payloads =
            matches!(model.stage, Stage::Library | Stage::Mesh | Stage::Amplification);
        Ok(Self {
            has_minimum_precision: shader.has_minimum_precision()?,
            has_i16,
            has_i64,
            has_vector_arithmetic,
            has_vector_memory: has_vector_arithmetic || has_payloads,
        })
    }

    /// Whether it has integers of this many bits. 0 stands for any other type.
    fn has_width(self, width: u32) -> bool {
        matches!((width, self.has_i16), (0 | 1 | 32 | 64, _) | (16, true))
    }
}

/// Lowers the instructions and types that DXIL lacks.
pub fn lower(shader: &Shader<'_>, dialect: Dialect) -> Result<()> {
    let run = |pass: LlvmPass| guard::run(pass, shader, dialect);
    run(LlvmPass::MakeReducible)?;
    if shader.module().instructions().any(|it| has_forbidden_vector(it, dialect)) {
        use LlvmPass::{Scalarize, ScalarizeWithMemory};
        run(if dialect.has_vector_memory { Scalarize } else { ScalarizeWithMemory })?;
    }
    lower_arithmetic(shader, dialect, Vec::new())?;
    control_flow::lower(shader)?;
    merges::lower(shader)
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
            _ => {}
        }
    }
    intrinsics::lower(&emitter, shader)?;
    integers::widen(&emitter, shader, dialect, narrowings)
}

/// The last step, whose work LLVM would undo: mends operands, then checks the result.
pub fn finish(shader: &Shader<'_>, dialect: Dialect) -> Result<()> {
    operands::mend(shader)?;
    optimizer::drop_foreign_attachments(shader.module());
    // A lookup table is `private`, which the validator takes for external.
    for table in shader.module().get_globals().filter(|it| it.get_linkage() == Linkage::Private) {
        table.set_linkage(Linkage::Internal);
    }
    check::all(shader, dialect)
}

/// Zero in place of a value that was never set.
fn defined(value: Value<'_>) -> Value<'_> {
    if value.is_undef() { value.ty().zero() } else { value }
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

fn is_vector(ty: Type<'_>) -> bool {
    matches!(ty.kind(), TypeKind::Vector(..))
}

fn has_forbidden_vector(instruction: Value<'_>, dialect: Dialect) -> bool {
    use Opcode::{Call, ExtractElement, InsertElement, Load, Phi, Return, ShuffleVector, Store};
    let only_moves = matches!(
        instruction.opcode(),
        Some(Load | Store | Call | Return | Phi | ExtractElement | InsertElement | ShuffleVector)
    );
    !(dialect.has_vector_arithmetic || dialect.has_vector_memory && only_moves)
        && [Some(instruction), instruction.operand(0)]
            .into_iter()
            .flatten()
            .any(|it| is_vector(it.ty()))
}
