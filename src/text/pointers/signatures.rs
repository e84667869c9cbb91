//! Decides what the opaque pointers that functions take and return point at.

use std::collections::BTreeMap;

use inkwell::types::BasicType;
use inkwell::values::FunctionValue;
use inkwell::values::InstructionOpcode::{Load, Store};

use crate::dxil::addressing::Address;
use crate::dxil::pointees::{Pointees, slots};
use crate::llvm::{ModuleRef, Sizes, Type, TypeKind, Value};

/// No payload or record that is worth guessing at is larger.
const MAX_BYTES: i64 = 1 << 16;

/// The pointee of a function's result and of each parameter, as text. `None` stands for `i8`.
pub type Signature = Vec<Option<String>>;

/// The signature of each function in order. What `known` lacks is deduced, and added to it.
pub fn complete<'ctx>(module: &ModuleRef<'ctx>, known: &mut Pointees<'ctx>) -> Vec<Signature> {
    let print = |ty: Type<'ctx>| {
        let text = module.print_values([ty.undef()]).pop()?;
        Some(text.strip_suffix(" undef")?.to_owned())
    };
    let signature = |function: FunctionValue<'ctx>| {
        let (name, slots) = (Value::from(function).name().into_owned(), slots(function));
        // LLVM's passes may have dropped parameters.
        let carried = known.functions.remove(&name).filter(|it| it.len() == slots.len());
        let pointee = |(slot, ty): (usize, Option<Type<'ctx>>)| {
            if ty?.kind() != TypeKind::Pointer(None) || name.starts_with("llvm.") {
                return None;
            }
            carried.as_ref().and_then(|it| it[slot]).or_else(|| deduce(module, function, slot))
        };
        let types = Vec::from_iter(slots.into_iter().enumerate().map(pointee));
        let texts = Vec::from_iter(types.iter().map(|ty| ty.and_then(print)));
        if types.iter().any(Option::is_some) {
            known.functions.insert(name, types);
        }
        texts
    };
    module.get_functions().map(signature).collect()
}

fn deduce<'ctx>(
    module: &ModuleRef<'ctx>,
    function: FunctionValue<'ctx>,
    slot: usize,
) -> Option<Type<'ctx>> {
    let callee = Value::from(function);
    let calls = module.instructions().filter(|it| it.callee() == Some(function));
    let pointers: Vec<_> = match slot.checked_sub(1).map(|it| it as u32) {
        None => calls.collect(),
        Some(index) => {
            calls.filter_map(|it| it.operand(index)).chain(callee.parameter(index)).collect()
        }
    };
    let name = callee.name();
    let overload = name.strip_prefix("dx.op.").and_then(|it| Some(it.split_once('.')?.1));
    (overload.and_then(|it| module.get_context().get_struct_type(it)).map(Type::from))
        .or_else(|| pointers.iter().find_map(|&pointer| declared_type(pointer)))
        .or_else(|| accessed_type(module, overload, &pointers))
}

/// The type of a variable, or the structure or array that the code indexes.
fn declared_type(pointer: Value<'_>) -> Option<Type<'_>> {
    let allocated = || Some(pointer.as_instruction()?.get_allocated_type().ok()?.into());
    pointer.global_type().or_else(allocated).or_else(|| {
        let steps = pointer.users().into_iter().filter(|it| it.operand_count() > 2);
        steps.filter_map(Value::indexed_type).max_by_key(|ty| (ty.struct_name(), ty.to_string()))
    })
}

/// A structure that has a field for each access, and words between them.
fn accessed_type<'ctx>(
    module: &ModuleRef<'ctx>,
    name: Option<&str>,
    pointers: &[Value<'ctx>],
) -> Option<Type<'ctx>> {
    let (context, sizes) = (module.get_context(), Sizes::of(module));
    let mut accesses = BTreeMap::new();
    for access in module.instructions() {
        let (pointer, value) = match access.opcode() {
            Some(Load) => (access.operand(0)?, access),
            Some(Store) => (access.operand(1)?, access.operand(0)?),
            _ => continue,
        };
        let address = Address::of(pointer, sizes);
        if pointers.contains(&address.root) {
            let is_fixed = address.terms.is_empty() && (0..MAX_BYTES).contains(&address.offset);
            accesses.entry(is_fixed.then_some(address.offset)?).or_insert(value.ty());
        }
    }
    let (word, mut fields, mut end) = (context.i32_type().as_basic_type_enum(), Vec::new(), 0);
    for (offset, ty) in accesses {
        if offset >= end {
            fields.extend((0..(offset - end) / 4).map(|_| word));
            fields.push(ty.as_basic()?);
            end = offset + sizes.stride(ty);
        }
    }
    fields.extend(fields.is_empty().then_some(word));
    let structure = context.opaque_struct_type(name.unwrap_or("struct.Parameter"));
    structure.set_body(&fields, false);
    Some(structure.into())
}
