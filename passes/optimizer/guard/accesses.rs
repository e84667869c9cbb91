//! Makes loads and stores volatile for a while, so that LLVM leaves them as they are.

use inkwell::values::InstructionOpcode::{Load, Store};
use rustc_hash::FxHashSet;

use crate::llvm::optimizer::LlvmPass;
use crate::llvm::{ModuleRef, Type, TypeKind, Value};

pub struct HeldAccesses<'ctx> {
    /// Those that were volatile already; `None` if nothing is held.
    own: Option<FxHashSet<Value<'ctx>>>,
}

impl<'ctx> HeldAccesses<'ctx> {
    pub fn against(pass: LlvmPass, module: &ModuleRef<'ctx>) -> Self {
        let needs_holding = match pass {
            LlvmPass::InstCombine | LlvmPass::Sroa => moves_an_aggregate,
            LlvmPass::Gvn => reads_part_of_a_vector,
            _ => return Self { own: None },
        };
        let held = Vec::from_iter(module.instructions().filter(|&it| needs_holding(it)));
        let own = (!held.is_empty()).then(|| module.instructions().filter(is_volatile).collect());
        held.into_iter().for_each(|access| set_volatile(access, true));
        Self { own }
    }

    pub fn release(&self, module: &ModuleRef<'ctx>) {
        let Some(own) = &self.own else { return };
        let held = module.instructions().filter(|it| is_volatile(it) && !own.contains(it));
        held.for_each(|access| set_volatile(access, false));
    }
}

/// LLVM would take it apart, be it a library's resource, and DXIL cannot put one together.
fn moves_an_aggregate(access: Value<'_>) -> bool {
    let moved = match access.opcode() {
        Some(Load) => Some(access),
        Some(Store) => access.operand(0),
        _ => None,
    };
    moved.is_some_and(|it| matches!(it.ty().kind(), TypeKind::Struct(_) | TypeKind::Array(..)))
}

/// LLVM would cut the part out of one integer as wide as the vector.
fn reads_part_of_a_vector(access: Value<'_>) -> bool {
    let pointer = access.operand(0).filter(|_| access.opcode() == Some(Load));
    pointer.is_some_and(|pointer| match pointer.base_pointer().ty().kind() {
        TypeKind::Pointer(Some(whole)) => has_vector_other_than(whole, access.ty()),
        _ => false,
    })
}

fn has_vector_other_than<'ctx>(whole: Type<'ctx>, loaded: Type<'ctx>) -> bool {
    match whole.kind() {
        TypeKind::Vector(..) => whole != loaded,
        TypeKind::Array(element, _) => has_vector_other_than(element, loaded),
        TypeKind::Struct(fields) => fields.into_iter().any(|it| has_vector_other_than(it, loaded)),
        _ => false,
    }
}

fn is_volatile(value: &Value<'_>) -> bool {
    matches!(value.opcode(), Some(Load | Store))
        && value.as_instruction().is_some_and(|it| it.get_volatile() == Ok(true))
}

fn set_volatile(access: Value<'_>, is_volatile: bool) {
    // It fails only for other instructions.
    _ = access.as_instruction().map(|it| it.set_volatile(is_volatile));
}
