//! The types and constants that grafted metadata refers to.

use super::{Graft, Node, spell};
use crate::bitcode::codes::{constant, metadata, types};

#[derive(Clone, Copy)]
pub struct TypeNumber(u64);

/// A type, in terms of those inside it.
pub enum Shape<'a> {
    Integer(u32),
    Half,
    Float,
    Double,
    Pointer(TypeNumber),
    Array(TypeNumber, u32),
    Vector(TypeNumber, u32),
    Struct { name: Option<&'a str>, fields: &'a [TypeNumber] },
}

impl Graft<'_> {
    /// The named structure, if the module has it.
    pub fn named_struct(&self, name: &str) -> Option<TypeNumber> {
        self.types.find(0, types::STRUCT_NAME, &spell(name)).map(TypeNumber)
    }

    pub fn ty(&mut self, shape: Shape<'_>) -> TypeNumber {
        const NOT_PACKED: u64 = 0;
        let (code, operands) = match shape {
            Shape::Integer(width) => (types::INTEGER, vec![width.into()]),
            Shape::Half => (types::HALF, Vec::new()),
            Shape::Float => (types::FLOAT, Vec::new()),
            Shape::Double => (types::DOUBLE, Vec::new()),
            Shape::Pointer(pointee) => (types::POINTER, vec![pointee.0, 0]),
            Shape::Array(element, length) => (types::ARRAY, vec![length.into(), element.0]),
            Shape::Vector(element, length) => (types::VECTOR, vec![length.into(), element.0]),
            Shape::Struct { name, fields } => {
                let operands = [NOT_PACKED].into_iter().chain(fields.iter().map(|it| it.0));
                match name {
                    Some(name) => return self.define_struct(name, &Vec::from_iter(operands)),
                    None => (types::STRUCT_ANON, operands.collect()),
                }
            }
        };
        TypeNumber(self.types.intern(code, &operands))
    }

    /// `value` is sign-extended from the width of `ty`.
    pub fn integer(&mut self, ty: TypeNumber, value: i64) -> Node {
        let sign_last = value.unsigned_abs() << 1 | u64::from(value < 0);
        self.constant_or_null(ty, constant::INTEGER, &[sign_last])
    }

    pub fn float(&mut self, value: f32) -> Node {
        let ty = self.ty(Shape::Float);
        self.constant_or_null(ty, constant::FLOAT, &[value.to_bits().into()])
    }

    /// An array of integers.
    pub fn data(&mut self, ty: TypeNumber, elements: &[u64]) -> Node {
        self.constant_or_null(ty, constant::DATA, elements)
    }

    pub fn undef(&mut self, ty: TypeNumber) -> Node {
        self.constant(ty, constant::UNDEF, &[])
    }

    /// The function, if the module declares it.
    pub fn function(&mut self, name: &str) -> Option<Node> {
        let number = *self.symbols.get(&spell(name))?;
        let ty = *self.globals.get(usize::try_from(number).ok()?)?;
        let pointer = self.ty(Shape::Pointer(TypeNumber(ty)));
        Some(Node(self.nodes.intern(metadata::VALUE, &[pointer.0, number])))
    }

    fn define_struct(&mut self, name: &str, body: &[u64]) -> TypeNumber {
        self.named_struct(name).unwrap_or_else(|| {
            let record = self.types.push(types::STRUCT_NAME, &spell(name));
            self.types.push(types::STRUCT_NAMED, body);
            TypeNumber(self.types.enrol(0, record))
        })
    }

    fn constant_or_null(&mut self, ty: TypeNumber, code: u32, operands: &[u64]) -> Node {
        if operands.iter().all(|&operand| operand == 0) {
            self.constant(ty, constant::NULL, &[])
        } else {
            self.constant(ty, code, operands)
        }
    }

    fn constant(&mut self, TypeNumber(ty): TypeNumber, code: u32, operands: &[u64]) -> Node {
        let number = self.constants.find(ty, code, operands).unwrap_or_else(|| {
            if self.constant_type.replace(ty) != Some(ty) {
                self.constants.push(constant::SET_TYPE, &[ty]);
            }
            let record = self.constants.push(code, operands);
            self.constants.enrol(ty, record)
        });
        Node(self.nodes.intern(metadata::VALUE, &[ty, number]))
    }
}
