//! The type table, which passes unchanged.

use super::dialect::{self, Dialect};
use crate::bitcode::codes::block;
use crate::bitcode::codes::types::*;
use crate::bitcode::stream::{Records, Writer};
use crate::bitcode::{Error, Result};

/// As much of a type as constants and calls need.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Type<'a> {
    Void,
    Metadata,
    Half,
    /// An array or vector of `half`.
    Halves,
    Function {
        gives_value: bool,
        takes_metadata: bool,
        parameters: &'a [u64],
    },
    Other,
}

/// By type number.
pub struct Types<'a>(Vec<Type<'a>>);

impl<'a> Types<'a> {
    pub fn new(records: &'a Records<'_>) -> Result<Self> {
        let mut types = Self(Vec::with_capacity(records.len()));
        for (code, operands) in records.iter() {
            let defined = types.defined_by(code, operands)?;
            types.0.extend(defined);
        }
        Ok(types)
    }

    pub fn count(&self) -> u64 {
        self.0.len() as u64
    }

    pub fn has_halves(&self) -> bool {
        self.0.contains(&Type::Halves)
    }

    pub fn get(&self, number: u64) -> Type<'a> {
        let index = usize::try_from(number).ok();
        index.and_then(|index| self.0.get(index).copied()).unwrap_or(Type::Other)
    }

    fn defined_by(&self, code: u32, operands: &'a [u64]) -> Result<Option<Type<'a>>> {
        Ok(Some(match (code, operands) {
            (NUM_ENTRY | STRUCT_NAME, _) => return Ok(None),
            (VOID, _) => Type::Void,
            (METADATA, _) => Type::Metadata,
            (HALF, _) => Type::Half,
            (ARRAY | VECTOR, &[_, element]) if self.get(element) == Type::Half => Type::Halves,
            (FUNCTION, [_is_variadic, result, parameters @ ..]) => Type::Function {
                gives_value: self.get(*result) != Type::Void,
                takes_metadata: parameters.iter().any(|&each| self.get(each) == Type::Metadata),
                parameters,
            },
            (ARRAY | VECTOR, [_, _])
            | (FLOAT | DOUBLE | INTEGER | LABEL | POINTER, _)
            | (OPAQUE | STRUCT_ANON | STRUCT_NAMED, _) => Type::Other,
            (OPAQUE_POINTER, _) => return Err(Error::OpaquePointers),
            (VECTOR, _) => return Err(Error::inexpressible("a scalable vector")),
            (BFLOAT, _) => return Err(Error::inexpressible("the type `bfloat`")),
            (TARGET_TYPE, _) => return Err(Error::inexpressible("a `target(...)` type")),
            _ => return Err(Error::unlisted("type", code)),
        }))
    }
}

pub fn write(writer: &mut Writer<'_>, dialect: &Dialect, records: &Records<'_>) {
    dialect::open(writer, block::TYPES);
    writer.define(&dialect.types);
    for (code, operands) in records.iter() {
        writer.record_as(&dialect.types, code, operands);
    }
    writer.end();
}
