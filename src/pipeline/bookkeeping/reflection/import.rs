//! Copies metadata and types from the shader's module into the bitcode of its reflection.

use rustc_hash::FxHashMap;

use crate::bitcode::graft::{Graft, Node, Shape, TypeNumber};
use crate::llvm::{Metadata, Type, TypeKind, Value};
use crate::{Error, Result};

/// Entry points nest five deep. A limit also stops a node or a type that contains itself.
const MAX_DEPTH: u32 = 16;

pub struct Importer<'a, 'ctx> {
    pub target: Graft<'a>,
    /// Functions that were named, but that the target does not declare.
    pub missing_functions: Vec<String>,
    copies: FxHashMap<Metadata<'ctx>, Option<Node>>,
}

impl<'a, 'ctx> Importer<'a, 'ctx> {
    pub fn new(target: Graft<'a>) -> Self {
        Self { target, missing_functions: Vec::new(), copies: FxHashMap::default() }
    }

    /// Copies what describes an entry point: tuples, strings, numbers, arrays and functions.
    pub fn metadata(&mut self, node: Option<Metadata<'ctx>>) -> Result<Option<Node>> {
        self.node(node, MAX_DEPTH)
    }

    /// `undef` of the same type, which is all that a resource's symbol needs to be.
    pub fn undef(&mut self, ty: Type<'_>) -> Result<Node> {
        let copy = self.ty(ty, MAX_DEPTH).ok_or_else(|| cannot_copy(ty))?;
        Ok(self.target.undef(copy))
    }

    fn node(&mut self, node: Option<Metadata<'ctx>>, depth: u32) -> Result<Option<Node>> {
        let Some(node) = node else { return Ok(None) };
        if let Some(&copy) = self.copies.get(&node) {
            return Ok(copy);
        }
        let copy = match (node.as_value(), node.as_string()) {
            (Some(value), _) if value.as_function().is_some() => self.function(&value.name()),
            (Some(value), _) => Some(self.constant(value).ok_or_else(|| cannot_copy(value))?),
            (_, Some(text)) => Some(self.target.string(&text)),
            _ => {
                let unusual = || cannot_copy("a node of an entry point");
                let (operands, depth) =
                    node.as_tuple().zip(depth.checked_sub(1)).ok_or_else(unusual)?;
                let copies = operands.into_iter().map(|operand| self.node(operand, depth));
                let copies = copies.collect::<Result<Vec<_>>>()?;
                Some(self.target.tuple(&copies))
            }
        };
        self.copies.insert(node, copy);
        Ok(copy)
    }

    fn function(&mut self, name: &str) -> Option<Node> {
        let function = self.target.function(name);
        if function.is_none() {
            self.missing_functions.push(name.to_owned());
        }
        function
    }

    fn constant(&mut self, value: Value<'_>) -> Option<Node> {
        let ty = self.ty(value.ty(), MAX_DEPTH)?;
        Some(match value.ty().kind() {
            TypeKind::Integer(width @ 1..=64) => {
                let unused = u64::BITS - width;
                self.target.integer(ty, (value.as_u64()? << unused).cast_signed() >> unused)
            }
            TypeKind::Float(32) => self.target.float(value.as_f64()? as f32),
            TypeKind::Array(..) => {
                let elements = Vec::from_iter(value.as_integers()?.into_iter().map(u64::from));
                self.target.data(ty, &elements)
            }
            _ => return None,
        })
    }

    fn ty(&mut self, ty: Type<'_>, depth: u32) -> Option<TypeNumber> {
        let depth = depth.checked_sub(1)?;
        let shape = match ty.kind() {
            TypeKind::Integer(width) => Shape::Integer(width),
            TypeKind::Float(16) => Shape::Half,
            TypeKind::Float(32) => Shape::Float,
            TypeKind::Float(64) => Shape::Double,
            TypeKind::Pointer(pointee) => Shape::Pointer(self.ty(pointee?, depth)?),
            TypeKind::Array(element, length) => Shape::Array(self.ty(element, depth)?, length),
            TypeKind::Vector(element, length) => Shape::Vector(self.ty(element, depth)?, length),
            TypeKind::Struct(fields) => {
                let name = ty.struct_name();
                if let Some(known) = name.as_ref().and_then(|name| self.target.named_struct(name)) {
                    return Some(known);
                }
                let fields: Vec<_> =
                    fields.into_iter().map(|field| self.ty(field, depth)).collect::<Option<_>>()?;
                return Some(
                    self.target.ty(Shape::Struct { name: name.as_deref(), fields: &fields }),
                );
            }
            _ => return None,
        };
        Some(self.target.ty(shape))
    }
}

fn cannot_copy(what: impl std::fmt::Display) -> Error {
    Error::Refused(format!("cannot copy {what} into it"))
}
