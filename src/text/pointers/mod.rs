//! Gives compiled DXIL its pointer types back, after a tool has made them opaque.
//!
//! A context has pointers of only one kind, so the module crosses to a typed one as text. There
//! every pointer has the type that its definition shows, and is cast wherever a use needs another.
//! Rebuilding the addresses then removes the casts.

mod scope;
mod signatures;
mod syntax;
mod translate;

use inkwell::context::Context;
use inkwell::module::Module;

use crate::container::Container;
use crate::dxil::pointees::Pointees;
use crate::dxil::{Shader, addressing};
use crate::llvm::{ModuleRef, io};
use crate::{Error, Result};

/// Makes of a verified module with opaque pointers one with typed pointers, in a fresh context.
pub fn recover<'ctx>(
    context: &'ctx Context,
    opaque: &Module<'_>,
    warnings: &mut Vec<String>,
) -> Result<Module<'ctx>> {
    let opaque = ModuleRef::new(opaque);
    let mut pointees = Pointees::take(&opaque)?;
    let signatures = signatures::complete(&opaque, &mut pointees);
    // Only a type that the module names is printed.
    pointees.put(&opaque);
    let text = translate::to_typed(&opaque.to_string(), &signatures);

    let typed = io::read_assembly(context, &text, false, warnings).map_err(|error| {
        let line = text.bytes().take(error.offset).filter(|&byte| byte == b'\n').count();
        let line = text.lines().nth(line).unwrap_or_default().trim();
        Error::Refused(format!("cannot recover the pointer types of `{line}`: {}", error.message))
    })?;
    io::verify(&typed)?;
    let shader = Shader::new(&typed, Container::default());
    shader.module().erasing(|| {
        translate::tidy(shader.module());
        addressing::mend(&shader)
    })?;
    drop(shader);
    Ok(typed)
}
