//! The type table, which passes unchanged.

use super::{Transcoder, blocks, unknown};
use crate::bitcode::codes::types::*;
use crate::bitcode::{Error, Result};

/// As much of a type as constants need.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Type {
    Half,
    /// An array or vector of `half`.
    Halves,
    Other,
}

impl Transcoder<'_> {
    pub(super) fn type_table(&mut self) -> Result<()> {
        self.writer.enter(blocks::TYPES);
        while self.next_record()? {
            let defined = self.defined_type()?;
            self.types.extend(defined);
            self.emit();
        }
        self.writer.end();
        Ok(())
    }

    pub(super) fn type_numbered(&self, number: u64) -> Type {
        let index = usize::try_from(number).ok();
        index.and_then(|index| self.types.get(index).copied()).unwrap_or(Type::Other)
    }

    fn defined_type(&self) -> Result<Option<Type>> {
        Ok(Some(match (self.record.code, self.record.operands.as_slice()) {
            (NUM_ENTRY | STRUCT_NAME, _) => return Ok(None),
            (HALF, _) => Type::Half,
            (ARRAY | VECTOR, &[_, element]) if self.type_numbered(element) == Type::Half => {
                Type::Halves
            }
            (ARRAY | VECTOR, [_, _])
            | (VOID | FLOAT | DOUBLE | INTEGER | LABEL | METADATA | POINTER | FUNCTION, _)
            | (OPAQUE | STRUCT_ANON | STRUCT_NAMED, _) => Type::Other,
            (OPAQUE_POINTER, _) => return Err(Error::OpaquePointers),
            (VECTOR, _) => return Err(Error::inexpressible("a scalable vector")),
            (BFLOAT, _) => return Err(Error::inexpressible("the type `bfloat`")),
            (TARGET_TYPE, _) => return Err(Error::inexpressible("a `target(...)` type")),
            _ => return Err(unknown("type", &self.record)),
        }))
    }
}
