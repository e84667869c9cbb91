//! An address as a variable and a sum of bytes.

use std::iter;

use inkwell::values::InstructionOpcode::*;
use inkwell::values::{IntValue, PointerValue};

use super::path::{self, Index};
use crate::dxil::Builder;
use crate::llvm::{self, Sizes, Type, Value};
use crate::{Error, Result};

/// Unreachable code may derive a value from itself.
pub const MAX_STEPS: usize = 256;

/// `root + offset + terms`, in bytes.
#[derive(Clone)]
pub struct Address<'ctx> {
    /// What the pointer is derived from by casts and indexing.
    pub root: Value<'ctx>,
    pub offset: i64,
    pub terms: Vec<Term<'ctx>>,
    sizes: Sizes<'ctx>,
    /// The `getelementptr` instruction that has marks, such as `!dx.nonuniform`.
    marked: Option<Value<'ctx>>,
}

/// `value * scale`.
#[derive(Clone, Copy)]
pub struct Term<'ctx> {
    pub value: Value<'ctx>,
    pub scale: i64,
    /// The offset before this term was added, which tells the array that it indexes.
    pub start: i64,
}

impl<'ctx> Address<'ctx> {
    pub fn of(pointer: Value<'ctx>, sizes: Sizes<'ctx>) -> Self {
        let source = |step: &Value<'ctx>| {
            matches!(step.opcode()?, AddrSpaceCast | BitCast | GetElementPtr)
                .then(|| step.operand(0))?
        };
        let mut steps = Vec::from_iter(iter::successors(Some(pointer), source).take(MAX_STEPS));
        let root = steps.pop().unwrap_or(pointer);
        let mut address = Self { root, offset: 0, terms: Vec::new(), sizes, marked: None };
        steps.into_iter().rev().for_each(|step| address.take(step));
        address
    }

    fn take(&mut self, step: Value<'ctx>) {
        let Some((mut ty, first)) = step.indexed_type().zip(step.operand(1)) else { return };
        if !step.attachments().is_empty() {
            self.marked = Some(step);
        }
        self.add(first, self.sizes.stride(ty));
        for index in step.operands().skip(2) {
            let field = || self.sizes.fields(ty).get(index.as_u32()? as usize).copied();
            if let Some((element, stride)) = self.sizes.elements(ty) {
                self.add(index, stride);
                ty = element;
            } else if let Some((field, offset)) = field() {
                self.offset = self.offset.wrapping_add(offset);
                ty = field;
            }
        }
    }

    /// Adds `value * scale`. A count of bytes is taken apart, to find the index behind it.
    fn add(&mut self, mut value: Value<'ctx>, mut scale: i64) {
        let (start, counts_bytes) = (self.offset, scale == 1);
        for _ in 0..MAX_STEPS {
            let Some(inner) = value.operand(0).filter(|_| !value.is_constant()) else { break };
            match (value.opcode(), value.operand(1).and_then(signed)) {
                (Some(SExt | ZExt), _) if inner.ty().integer_width() == Some(32) => {}
                (Some(Shl), Some(count @ 0..31)) if counts_bytes => {
                    scale = scale.wrapping_shl(count as u32)
                }
                (Some(Mul), Some(factor)) if counts_bytes => scale = scale.wrapping_mul(factor),
                (Some(Add), Some(addend)) if counts_bytes => {
                    self.offset = self.offset.wrapping_add(addend.wrapping_mul(scale));
                }
                _ => break,
            }
            value = inner;
        }
        match signed(value) {
            Some(number) => self.offset = self.offset.wrapping_add(number.wrapping_mul(scale)),
            None if value.is_undef() || scale == 0 => {}
            None => self.terms.push(Term { value, scale, start }),
        }
    }

    /// The address that is `bytes` further on.
    pub fn plus(&self, bytes: i64) -> Self {
        Self { offset: self.offset.wrapping_add(bytes), ..self.clone() }
    }

    /// The type of the number that starts here.
    pub fn number_type(&self) -> Option<Type<'ctx>> {
        Some(self.path(&|ty| ty.number_width().is_some())?.1)
    }

    fn path(
        &self,
        is_wanted: &dyn Fn(Type<'ctx>) -> bool,
    ) -> Option<(Vec<Index<'ctx>>, Type<'ctx>)> {
        path::find(self.sizes, self.root.ty().pointee()?, self.offset, &self.terms, is_wanted)
    }

    /// Builds a pointer to the `wanted` that starts here, or to a number as wide, if there is one.
    pub fn build(
        &self,
        builder: &Builder<'ctx>,
        wanted: Type<'ctx>,
    ) -> Result<Option<Value<'ctx>>> {
        let is_as_wide =
            |ty: Type<'_>| wanted.number_width().is_some_and(|it| ty.number_width() == Some(it));
        let found = self.path(&|ty| ty == wanted).or_else(|| self.path(&is_as_wide));
        let Some((path, _)) = found else { return Ok(None) };
        let mut pointer = self.root;
        if !path.is_empty() {
            let indices = path.iter().map(|it| it.build(builder)).collect::<Result<Vec<_>>>()?;
            pointer = llvm::build_path_pointer(builder, as_pointer(pointer)?, &indices)?.into();
            if let Some(old) = self.marked.filter(|_| !pointer.is_constant()) {
                for (kind, _) in old.attachments() {
                    pointer.set_attachment(kind, old.attachment(kind));
                }
            }
        }
        let space = self.root.address_space().unwrap_or(0);
        builder.cast_pointer(pointer, wanted.pointer(space).into()).map(Some)
    }

    /// Builds the count of elements of `stride` bytes, a power of two, that lie before here.
    pub fn build_index(&self, builder: &Builder<'ctx>, stride: i64) -> Result<IntValue<'ctx>> {
        Index::dividing(self.offset, &self.terms, stride).build(builder)
    }
}

fn signed(constant: Value<'_>) -> Option<i64> {
    let spare = 64_u32.checked_sub(constant.ty().integer_width()?)?;
    Some(constant.as_u64()?.cast_signed() << spare >> spare)
}

fn as_pointer(value: Value<'_>) -> Result<PointerValue<'_>> {
    let pointer = value.as_basic().and_then(|it| it.try_into().ok());
    pointer.ok_or_else(|| Error::Malformed(format!("`{value}` is no pointer")))
}

impl<'ctx> Builder<'ctx> {
    /// Casts a pointer to another type or address space, unless it has that already.
    pub(crate) fn cast_pointer(&self, pointer: Value<'ctx>, ty: Type<'ctx>) -> Result<Value<'ctx>> {
        let ty = as_pointer(ty.undef())?.get_type();
        Ok(self.build_pointer_cast(as_pointer(pointer)?, ty, "")?.into())
    }
}
