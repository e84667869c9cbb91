//! Arrays in memory: local, static, group-shared, or in a payload or a record.

use super::checker::{Checker, UNDEFINED, verb};
use crate::Result;
use crate::dxil::{Call, Op, memory};
use crate::llvm::{Type, TypeKind, Value};
use crate::probe::{escape, variable_name};

pub fn check<'ctx>(checker: &mut Checker<'_, '_, 'ctx>, access: Value<'ctx>) -> Result<()> {
    let pointer = memory::accessed(access).filter(|_| !loads_resource(access));
    let Some(pointer) = pointer else { return Ok(()) };
    let mut faults = Vec::new();
    for step in memory::steps(pointer) {
        let Some(TypeKind::Array(_, length @ 1..) | TypeKind::Vector(_, length)) =
            step.within.map(Type::kind)
        else {
            continue;
        };
        let Some(index) = step.index.as_int() else { continue };
        faults.push(checker.check_index(UNDEFINED, index, length, || {
            format!("{} at index %d of {}", verb(access), describe(pointer.base_pointer(), length))
        })?);
    }
    checker.skip_if(checker.builder.any(faults)?)
}

/// That is how a library picks from an array of descriptors.
fn loads_resource(load: Value<'_>) -> bool {
    let makes_handle = |user| Call::of(user).is_some_and(|it| it.op() == Op::CreateHandleForLib);
    matches!(load.ty().kind(), TypeKind::Struct(_)) && load.users().into_iter().any(makes_handle)
}

fn describe(array: Value<'_>, length: u32) -> String {
    let is_flat = array.name().contains(".1dim");
    let kind = if memory::is_group_shared(array) { "group-shared array" } else { "array" };
    let subject = match variable_name(array) {
        None => format!("{} {kind}", if kind == "array" { "an" } else { "a" }),
        Some(name) => format!("the {kind} `{}`", escape(&name)),
    };
    format!("{subject}, which has {length} {}", if is_flat { "scalars in all" } else { "elements" })
}
