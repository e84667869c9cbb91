//! Which values an instruction shows in a trace, with their types and their variables.

use inkwell::values::{FunctionValue, InstructionOpcode as Opcode};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::capture::log::NumberType;
use crate::dxil::{Call, Op};
use crate::llvm::{self, SourceVariable, TypeKind, Value};

pub struct Traced<'ctx> {
    pub instruction: Value<'ctx>,
    pub value: Value<'ctx>,
    /// That of the value, or of each of its components.
    pub ty: NumberType,
    pub variable: Option<String>,
}

/// What is known of one function's values.
pub struct Values<'ctx> {
    /// The first variable that takes each value, or that lives at each pointer.
    variables: FxHashMap<Value<'ctx>, SourceVariable>,
    unsigned: FxHashSet<Value<'ctx>>,
}

impl<'ctx> Values<'ctx> {
    pub fn of(function: FunctionValue<'ctx>) -> Self {
        let mut variables = FxHashMap::default();
        let own = llvm::instructions(function).filter(|it| !it.is_added());
        for (value, variable) in own.filter_map(Value::described_variable) {
            if value.as_instruction().is_some() {
                variables.entry(value).or_insert(variable);
            }
        }
        Self { variables, unsigned: FxHashSet::default() }
    }

    /// Its result, or else what it stores. Ask in the order of the code.
    pub fn of_instruction(&mut self, instruction: Value<'ctx>) -> Vec<Traced<'ctx>> {
        if instruction.is_added() || instruction.is_placeholder() || is_opaque(instruction) {
            return Vec::new();
        }
        let memory = |pointer| self.variables.get(&instruction.operand(pointer)?.base_pointer());
        let (values, variable): (Vec<_>, _) = match (instruction.opcode(), Call::of(instruction)) {
            (Some(Opcode::Store), _) => (instruction.operands().take(1).collect(), memory(1)),
            (_, Some(call)) if call.op().name().contains("Store") => {
                let stored = call.each_operand().filter(|it| it.name().starts_with("value"));
                (stored.map(|it| it.get()).take(stored_count(call)).collect(), None)
            }
            _ => (vec![instruction], self.variables.get(&instruction)),
        };
        let loaded = memory(0).filter(|_| instruction.opcode() == Some(Opcode::Load));
        let declared = variable.or(loaded).map(|variable| variable.is_unsigned);
        if declared.unwrap_or_else(|| self.seems_unsigned(instruction)) {
            self.unsigned.insert(instruction);
        }
        let traced = |value: Value<'ctx>| {
            let ty = number_type(value, declared.unwrap_or(self.unsigned.contains(&value)))?;
            Some(Traced { instruction, value, ty, variable: variable.map(|it| it.name.clone()) })
        };
        values.into_iter().filter(|value| !value.is_undef()).filter_map(traced).collect()
    }

    /// LLVM's integers have no sign, but operations hint at the source's.
    fn seems_unsigned(&self, instruction: Value<'ctx>) -> bool {
        use Op::*;
        use Opcode::{AShr, FPToSI, FPToUI, LShr, SDiv, SExt, SRem, UDiv, URem, ZExt};
        match (instruction.opcode(), Call::of(instruction).map(Call::op)) {
            (Some(UDiv | URem | LShr | ZExt | FPToUI), _) => true,
            (Some(SDiv | SRem | AShr | SExt | FPToSI), _) | (_, Some(IMax | IMin | IMad)) => false,
            (_, Some(UMax | UMin | UMad | Bfrev | DispatchRaysIndex | PrimitiveID)) => true,
            (_, Some(ThreadId | GroupId | ThreadIdInGroup | FlattenedThreadIdInGroup)) => true,
            _ if instruction.is_signed_arithmetic() => false,
            _ => instruction.operands().any(|operand| self.unsigned.contains(&operand)),
        }
    }
}

/// How many of its values a store uses.
fn stored_count(store: Call<'_>) -> usize {
    let mask = store.each_operand().find(|operand| operand.name() == "mask");
    mask.and_then(|mask| mask.get().as_u32()).map_or(1, |mask| mask.count_ones() as usize)
}

/// Whether this is an integer that stands for a ray query or a load's status, which no other code
/// may read.
fn is_opaque(value: Value<'_>) -> bool {
    let takes_as_token = |user: &Value<'_>| {
        Call::of(*user).and_then(|call| call.each_operand().next()).is_some_and(|first| {
            matches!(first.name(), "rayQueryHandle" | "status") && first.get() == value
        })
    };
    let op = Call::of(value).map(Call::op);
    matches!(op, Some(Op::AllocateRayQuery | Op::AllocateRayQuery2))
        || value.users().iter().any(takes_as_token)
}

fn number_type(value: Value<'_>, is_unsigned: bool) -> Option<NumberType> {
    use NumberType::*;
    let by_sign = |signed, unsigned| if is_unsigned { unsigned } else { signed };
    Some(match value.ty().scalar().kind() {
        TypeKind::Integer(1) => Bool,
        TypeKind::Integer(16) => by_sign(I16, U16),
        TypeKind::Integer(32) => by_sign(I32, U32),
        TypeKind::Integer(64) => by_sign(I64, U64),
        TypeKind::Float(64) => F64,
        TypeKind::Float(_) => F32,
        _ => return None,
    })
}
