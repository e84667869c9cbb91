//! Function bodies.

use super::attributes::AttributeLists;
use super::constants::Constants;
use super::dialect::{self, Dialect};
use super::instruction::{self, after_typed_value};
use super::kinds::Kinds;
use super::metadata;
use super::numbering::Numbering;
use super::types::{Type, Types};
use crate::bitcode::codes::function::*;
use crate::bitcode::codes::{block, symbol};
use crate::bitcode::stream::{Abbreviation, Entry, Reader, Record, Writer};
use crate::bitcode::{Error, Result};

/// What bodies need from the rest of the module.
pub struct Bodies<'a> {
    pub dialect: &'a Dialect,
    pub types: &'a Types<'a>,
    pub attributes: &'a AttributeLists,
    pub constants: &'a Constants<'a>,
    pub metadata: &'a Numbering,
    pub kinds: &'a mut Kinds,
}

impl Bodies<'_> {
    /// Passes the body that `reader` has entered, which has the function type `ty`.
    pub fn write(
        &mut self,
        reader: &mut Reader<'_>,
        writer: &mut Writer<'_>,
        ty: Option<u64>,
    ) -> Result<()> {
        let arguments = match ty.map(|ty| self.types.get(ty)) {
            Some(Type::Function { parameters, .. }) => parameters.len(),
            _ => 0,
        };
        // Operands count back from this number, in 32 bits.
        let mut next_value = (self.constants.module_values + arguments as u64) as u32;
        let mut record = Record::default();
        dialect::open(writer, block::FUNCTION);
        loop {
            match reader.advance(&mut record)? {
                Entry::Record => {
                    instruction::convert(&mut record)?;
                    let gives_value = self.renumber(&mut record, next_value)?;
                    next_value = next_value.wrapping_add(gives_value.into());
                    writer.record_as(self.choices(&record), record.code, &record.operands);
                }
                Entry::Block(block::CONSTANTS) => {
                    next_value =
                        next_value.wrapping_add(self.constants.write_local(reader, writer)?);
                }
                Entry::Block(block::METADATA) => {
                    metadata::write_local(reader, writer, self.metadata)?
                }
                Entry::Block(block::METADATA_ATTACHMENT) => {
                    self.kinds.write_attachments(reader, writer, self.metadata)?;
                }
                Entry::Block(block::VALUE_SYMTAB) => self.write_names(reader, writer)?,
                Entry::Block(block::USE_LIST) => reader.skip_block()?,
                Entry::Block(id) => return Err(Error::inexpressible(format!("block {id}"))),
                Entry::End => break,
            }
        }
        writer.end();
        Ok(())
    }

    /// Follows attributes and metadata to their new numbers. Returns whether the record is a value.
    #[inline]
    fn renumber(&self, record: &mut Record<'_>, next_value: u32) -> Result<bool> {
        match record.code {
            CALL => return self.renumber_call(record, next_value),
            DEBUG_LOC => {
                let mut scopes = record.operands.iter_mut().skip(2);
                scopes.try_for_each(|scope| self.metadata.renumber_optional(scope))?;
            }
            DECLARE_BLOCKS | DEBUG_LOC_AGAIN | RET | BR | SWITCH | UNREACHABLE => {}
            STORE | STORE_ATOMIC | FENCE => {}
            _ => return Ok(true),
        }
        Ok(false)
    }

    fn renumber_call(&self, record: &mut Record<'_>, next_value: u32) -> Result<bool> {
        let [_attributes, _convention, ty] = record.fields()?;
        self.attributes.renumber(&mut record.operands[0])?;
        let Type::Function { gives_value, takes_metadata, parameters } = self.types.get(ty) else {
            return Err(record.malformed());
        };
        if takes_metadata {
            let first = after_typed_value(record, 3)?;
            for (argument, &parameter) in record.operands.iter_mut().skip(first).zip(parameters) {
                if self.types.get(parameter) == Type::Metadata {
                    // Its number is written as if it were a value's.
                    let mut number = next_value.wrapping_sub(*argument as u32).into();
                    self.metadata.renumber(&mut number)?;
                    *argument = next_value.wrapping_sub(number as u32).into();
                }
            }
        }
        Ok(gives_value)
    }

    #[inline]
    fn choices(&self, record: &Record<'_>) -> &[Abbreviation] {
        match record.code {
            // With the type of a later value, it would be as long as one with flags.
            BINOP if after_typed_value(record, 0) == Ok(1) => &self.dialect.binary,
            LOAD => &self.dialect.load,
            CAST => &self.dialect.cast,
            GEP => &self.dialect.address,
            RET | UNREACHABLE => &self.dialect.exits,
            _ => &[],
        }
    }

    fn write_names(&self, reader: &mut Reader<'_>, writer: &mut Writer<'_>) -> Result<()> {
        let (mut record, mut names) = (Record::default(), Vec::new());
        while reader.next_record(&mut record)? {
            if !matches!(record.code, symbol::VALUE | symbol::BASIC_BLOCK) {
                return Err(record.unlisted("symbol"));
            }
            names.push((record.code, record.operands.clone()));
        }
        // LLVM lists them as its hash table has them, which depends on the module's history.
        names.sort_unstable();
        dialect::open(writer, block::VALUE_SYMTAB);
        for (code, operands) in &names {
            writer.record_as(&self.dialect.symbols, *code, operands);
        }
        writer.end();
        Ok(())
    }
}
