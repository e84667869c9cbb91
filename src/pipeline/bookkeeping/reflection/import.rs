//! Copies metadata and types into a module of another context.

use inkwell::types::{BasicType, BasicTypeEnum};

use crate::dxil::Shader;
use crate::llvm::{Metadata, Type, TypeKind, Value};
use crate::{Error, Result};

/// Entry points nest five deep. A limit also stops a node or a type that contains itself.
const MAX_DEPTH: u32 = 16;

#[derive(Clone, Copy)]
pub struct Importer<'a, 'ctx> {
    target: &'a Shader<'ctx>,
    depth: u32,
}

impl<'a, 'ctx> Importer<'a, 'ctx> {
    pub fn new(target: &'a Shader<'ctx>) -> Self {
        Self { target, depth: 0 }
    }

    /// Copies what describes an entry point: tuples, strings, numbers, arrays and functions.
    pub fn metadata(self, node: Metadata<'_>) -> Result<Metadata<'ctx>> {
        let context = self.target.context();
        if let Some(value) = node.as_value() {
            let copy = self.constant(value).ok_or_else(|| cannot_copy(value))?;
            Ok(Metadata::constant(copy))
        } else if let Some(text) = node.as_string() {
            Ok(Metadata::string(context, &text))
        } else {
            let unusual = || cannot_copy("a node of an entry point");
            let (operands, inner) = node.as_tuple().zip(self.deeper()).ok_or_else(unusual)?;
            let copies =
                operands.into_iter().map(|node| node.map(|node| inner.metadata(node)).transpose());
            Ok(Metadata::tuple(context, copies.collect::<Result<Vec<_>>>()?))
        }
    }

    /// `undef` of the same type, which is all that a resource's symbol needs to be.
    pub fn undef(self, ty: Type<'_>) -> Result<Value<'ctx>> {
        match self.ty(ty) {
            Some(BasicTypeEnum::PointerType(pointer)) => Ok(pointer.get_undef().into()),
            _ => Err(cannot_copy(ty)),
        }
    }

    fn constant(self, value: Value<'_>) -> Option<Value<'ctx>> {
        if value.as_function().is_some() {
            let (module, name) = (self.target.module(), value.name());
            let declare = || {
                module.add_function(
                    &name,
                    self.target.context().void_type().fn_type(&[], false),
                    None,
                )
            };
            return Some(module.get_function(&name).unwrap_or_else(declare).into());
        }
        Some(match self.ty(value.ty())? {
            BasicTypeEnum::IntType(ty) => ty.const_int(value.as_u64()?, false).into(),
            BasicTypeEnum::FloatType(ty) => ty.const_float(value.as_f64()?).into(),
            BasicTypeEnum::ArrayType(ty) => {
                let BasicTypeEnum::IntType(element) = ty.get_element_type() else { return None };
                let integers = value.as_integers()?.into_iter();
                let elements: Vec<_> =
                    integers.map(|word| element.const_int(word.into(), false)).collect();
                element.const_array(&elements).into()
            }
            _ => return None,
        })
    }

    fn ty(self, ty: Type<'_>) -> Option<BasicTypeEnum<'ctx>> {
        let (context, inner) = (self.target.context(), self.deeper()?);
        Some(match ty.kind() {
            TypeKind::Integer(1) => context.bool_type().into(),
            TypeKind::Integer(8) => context.i8_type().into(),
            TypeKind::Integer(16) => context.i16_type().into(),
            TypeKind::Integer(32) => context.i32_type().into(),
            TypeKind::Integer(64) => context.i64_type().into(),
            TypeKind::Float(16) => context.f16_type().into(),
            TypeKind::Float(32) => context.f32_type().into(),
            TypeKind::Float(64) => context.f64_type().into(),
            TypeKind::Pointer(pointee) => Type::from(inner.ty(pointee?)?).pointer(0).into(),
            TypeKind::Array(element, length) => inner.ty(element)?.array_type(length).into(),
            TypeKind::Vector(element, length) => match inner.ty(element)? {
                BasicTypeEnum::IntType(element) => element.vec_type(length).into(),
                BasicTypeEnum::FloatType(element) => element.vec_type(length).into(),
                _ => return None,
            },
            TypeKind::Struct(fields) => {
                let fields: Vec<_> =
                    fields.into_iter().map(|f| inner.ty(f)).collect::<Option<_>>()?;
                match ty.struct_name() {
                    Some(name) => self.target.builder().named_struct(&name, &fields).into(),
                    None => context.struct_type(&fields, false).into(),
                }
            }
            _ => return None,
        })
    }

    fn deeper(self) -> Option<Self> {
        (self.depth < MAX_DEPTH).then_some(Self { depth: self.depth + 1, ..self })
    }
}

fn cannot_copy(what: impl std::fmt::Display) -> Error {
    Error::Refused(format!("cannot copy {what} into it"))
}
