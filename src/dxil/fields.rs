//! Reading metadata tuples, with errors that say which field of what is wrong.

use inkwell::context::ContextRef;

use crate::llvm::Metadata;
use crate::{Error, Result};

/// The operands of a tuple that describes `subject`.
pub(crate) struct Fields<'ctx> {
    subject: &'static str,
    operands: Vec<Option<Metadata<'ctx>>>,
}

/// A list of alternating tags and values.
pub(crate) type Tagged<'ctx> = Vec<(u32, Option<Metadata<'ctx>>)>;

impl<'ctx> Fields<'ctx> {
    /// `null` counts as an empty tuple.
    pub fn of(subject: &'static str, node: impl Into<Option<Metadata<'ctx>>>) -> Result<Self> {
        let operands = node.into().map_or(Some(Vec::new()), Metadata::as_tuple);
        let operands = operands
            .ok_or_else(|| Error::Malformed(format!("{subject} is not a metadata tuple")))?;
        Ok(Self { subject, operands })
    }

    pub fn get(&self, index: usize) -> Option<Metadata<'ctx>> {
        self.operands.get(index).copied().flatten()
    }

    /// Reads a field with `convert`; `expected` says what it should have been.
    pub fn read<T>(
        &self,
        index: usize,
        expected: &str,
        convert: impl FnOnce(Metadata<'ctx>) -> Option<T>,
    ) -> Result<T> {
        let wrong =
            || Error::Malformed(format!("field {index} of {} is not {expected}", self.subject));
        self.get(index).and_then(convert).ok_or_else(wrong)
    }

    pub fn u32(&self, index: usize) -> Result<u32> {
        self.read(index, "an integer", Metadata::as_u32)
    }

    pub fn u8(&self, index: usize) -> Result<u8> {
        self.read(index, "a byte", |field| field.as_u32()?.try_into().ok())
    }

    pub fn bool(&self, index: usize) -> Result<bool> {
        Ok(self.u32(index)? != 0)
    }

    pub fn string(&self, index: usize) -> Result<String> {
        self.read(index, "a string", Metadata::as_string)
    }

    /// Reads every field with `read`, which is given its index.
    pub fn map<T>(&self, read: impl FnMut(usize) -> Result<T>) -> Result<Vec<T>> {
        (0..self.operands.len()).map(read).collect()
    }

    pub fn tagged(&self) -> Result<Tagged<'ctx>> {
        (0..self.operands.len())
            .step_by(2)
            .map(|index| Ok((self.u32(index)?, self.get(index + 1))))
            .collect()
    }

    /// The integer that follows `tag` in a tagged list.
    pub fn tagged_u32(&self, tag: u32) -> Result<Option<u32>> {
        let mut tags = (0..self.operands.len()).step_by(2);
        let found = tags.find(|&index| self.get(index).and_then(Metadata::as_u32) == Some(tag));
        found.map(|index| self.u32(index + 1)).transpose()
    }
}

/// The bytes of `!{[N x i8] …}`.
pub(crate) fn byte_array(tuple: Metadata<'_>) -> Option<Vec<u8>> {
    let integers = (*tuple.as_tuple()?.first()?)?.as_value()?.as_integers()?;
    integers.into_iter().map(|integer| integer.try_into().ok()).collect()
}

/// A tuple, or `null` where DXIL has that for an empty one.
pub(crate) fn tuple_or_null<'ctx>(
    context: ContextRef<'ctx>,
    operands: Vec<Option<Metadata<'ctx>>>,
) -> Option<Metadata<'ctx>> {
    operands.iter().any(Option::is_some).then(|| Metadata::tuple(context, operands))
}

pub(crate) fn tagged_tuple<'ctx>(
    context: ContextRef<'ctx>,
    pairs: impl IntoIterator<Item = (u32, Option<Metadata<'ctx>>)>,
) -> Option<Metadata<'ctx>> {
    let operands =
        pairs.into_iter().flat_map(|(tag, value)| [Some(Metadata::u32(context, tag)), value]);
    tuple_or_null(context, operands.collect())
}
