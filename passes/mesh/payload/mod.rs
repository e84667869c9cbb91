//! The three words that an amplification group hands to the mesh groups that it launches.
//!
//! The expanded payload is a structure whose first member is the shader's own payload. Each stage
//! finds the words from the declared size alone, so they agree whatever types they declare.

mod receive;
mod send;

use inkwell::types::{BasicType, BasicTypeEnum, StructType};
use inkwell::values::{IntValue, PointerValue};

pub use receive::receive;
pub use send::send;

use super::state;
use crate::analysis::memory::group_shared_in;
use crate::capture::mesh::PayloadExtension;
use crate::dxil::{Builder, EntryPoint, Shader, memory};
use crate::llvm::{self, Type, TypeKind, Value};
use crate::{Error, Result};

const TYPE_NAME: &str = "PIX_AS2MS_Expanded_Type";
const MAX_SIZE: u64 = 16 * 1024;

pub type Words<'ctx> = [IntValue<'ctx>; PayloadExtension::WORDS];

/// The type of an expanded payload.
#[derive(Clone, Copy)]
struct Expanded<'ctx> {
    ty: StructType<'ctx>,
    original: BasicTypeEnum<'ctx>,
    /// The member that is the first added word.
    first_word: u32,
    size: u32,
}

impl<'ctx> Expanded<'ctx> {
    /// Expands the payload of `entry`, and declares the new size. `original` is the payload's
    /// type, unless the shader never reads it or has opaque pointers.
    fn declare(
        shader: &mut Shader<'ctx>,
        entry: &EntryPoint<'ctx>,
        original: Option<Type<'ctx>>,
    ) -> Result<Self> {
        let (name, declared) = (&entry.name, state::payload_size(entry)?);
        if original.and_then(Type::struct_name).is_some_and(|name| name.starts_with(TYPE_NAME)) {
            return Err(Error::Refused(format!("the payload of `{name}` is already expanded")));
        }
        let PayloadExtension { offset, size } = PayloadExtension::after(declared.into());
        if size > MAX_SIZE {
            return Err(Error::Refused(format!(
                "the payload of `{name}` would grow from {declared} to {size} bytes, past the \
                 limit of {MAX_SIZE}; capture without amplification-id and expand-payload"
            )));
        }
        let (offset, size) = (offset as u32, size as u32);

        let word = shader.context().i32_type();
        let original = original.and_then(Type::as_basic);
        let original = original.unwrap_or(word.array_type(offset / 4).into());
        let used = memory::size_of(original.into(), shader.has_minimum_precision()?);
        if used > offset {
            return Err(Error::Malformed(format!(
                "the payload of `{name}` takes {used} bytes, but {declared} are declared"
            )));
        }
        let words_until = |end: u32| (end - used) / 4;
        let mut members = vec![original];
        members.resize(1 + words_until(size) as usize, word.as_basic_type_enum());
        // Permutations share a context, in which a second type would get another name. But two entry
        // points may send from different address spaces, and then need overloads of their own.
        let is_sent = shader.module().get_function(&format!("dx.op.dispatchMesh.{TYPE_NAME}"));
        let known = shader.context().get_struct_type(TYPE_NAME).filter(|_| is_sent.is_none());
        let ty = known.filter(|it| it.get_field_types() == members).unwrap_or_else(|| {
            let ty = shader.context().opaque_struct_type(TYPE_NAME);
            ty.set_body(&members, false);
            ty
        });

        state::set_payload_size(shader, entry, size)?;
        Ok(Self { ty, original, first_word: 1 + words_until(offset), size })
    }

    /// Direct3D counts a payload as group-shared memory, though the validator does not add the two.
    /// `replaced` is the group-shared variable that becomes the expanded payload, if one does.
    fn check_room(
        self,
        shader: &Shader<'ctx>,
        entry: &EntryPoint<'ctx>,
        replaced: Option<Value<'ctx>>,
    ) -> Result<()> {
        let mut variables = group_shared_in(shader, entry.body()?)?;
        variables.retain(|&(variable, _)| Some(variable) != replaced);
        let total: u64 =
            variables.iter().map(|&(_, size)| size).chain([self.size]).map(u64::from).sum();
        let limit = entry.group_shared_limit();
        if total > limit {
            return Err(Error::Refused(format!(
                "the expanded payload and the group-shared memory of `{}` would take {total} bytes, \
                 past the limit of {limit}; capture without amplification-id and expand-payload",
                entry.name
            )));
        }
        Ok(())
    }

    /// Makes all that uses `old` use the shader's own payload within `whole`.
    fn redirect(
        self,
        builder: &Builder<'ctx>,
        old: Value<'ctx>,
        whole: PointerValue<'ctx>,
    ) -> Result<()> {
        // An opaque pointer serves as it is, and LLVM 22 allows nothing else in a lifetime marker.
        if old.ty() == Value::from(whole).ty() {
            old.replace_all_uses_with(whole);
            return Ok(());
        }
        let original = llvm::build_member_pointer(builder, self.ty.into(), whole, &[0])?;
        old.replace_all_uses_with(original);
        // DXC reaches a member in one step, and Proton's translator crashes on two.
        llvm::merge_into_element_pointers(original)?;
        if let Some(unused) = original.as_instruction().filter(|_| !Value::from(original).is_used())
        {
            Value::from(unused).detach();
        }
        Ok(())
    }

    fn word_pointer(
        self,
        builder: &Builder<'ctx>,
        whole: PointerValue<'ctx>,
        word: u32,
    ) -> Result<PointerValue<'ctx>> {
        Ok(llvm::build_member_pointer(builder, self.ty.into(), whole, &[self.first_word + word])?)
    }
}

/// What a payload pointer points at, if that is known.
fn pointee(pointer: Value<'_>) -> Option<Type<'_>> {
    match pointer.ty().kind() {
        TypeKind::Pointer(Some(pointee)) => Some(pointee),
        _ => (pointer.global_type())
            .or_else(|| Some(pointer.as_instruction()?.get_allocated_type().ok()?.into())),
    }
}
