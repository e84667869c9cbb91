//! Constants. LLVM 16 packs sequences of `half` into one record, where 3.7 lists their elements.

use super::types::Type;
use super::{Transcoder, blocks, unknown};
use crate::bitcode::codes::constant::*;
use crate::bitcode::stream::Record;
use crate::bitcode::{Error, Result};

impl Transcoder<'_> {
    pub(super) fn module_constants(&mut self) -> Result<()> {
        if self.types.contains(&Type::Halves) {
            self.number_half_constants()?;
        }
        self.constants()
    }

    pub(super) fn constants(&mut self) -> Result<()> {
        self.writer.enter(blocks::CONSTANTS);
        let mut current_type = Type::Other;
        while self.next_record()? {
            match self.record.code {
                SET_TYPE => current_type = self.type_numbered(self.record.fields::<1>()?[0]),
                DATA if current_type == Type::Halves => self.unpack_halves()?,
                POISON => self.record.code = UNDEF,
                NULL | UNDEF | INTEGER | WIDE_INTEGER | FLOAT => {}
                AGGREGATE | STRING | C_STRING | DATA => {}
                BINOP | CAST | GEP | INBOUNDS_GEP | SELECT | CMP => {}
                EXTRACT_ELEMENT | INSERT_ELEMENT | SHUFFLE_VECTOR | SHUFFLE_VECTOR_EX => {}
                _ => return Err(unknown("constant", &self.record)),
            }
            self.emit();
        }
        self.writer.end();
        Ok(())
    }

    /// Looks ahead through the block, since a sequence may precede its elements.
    fn number_half_constants(&mut self) -> Result<()> {
        let (mut reader, mut record) = (self.reader.clone(), Record::default());
        let mut number = self.global_names.len() as u64;
        let mut current_type = Type::Other;
        while reader.next_record(&mut record)? {
            match (record.code, record.operands.first().copied()) {
                (SET_TYPE, Some(type_number)) => {
                    current_type = self.type_numbered(type_number);
                    continue;
                }
                (NULL | FLOAT, bits) if current_type == Type::Half => {
                    self.half_constants.insert(bits.unwrap_or(0), number);
                }
                _ => {}
            }
            number += 1;
        }
        Ok(())
    }

    fn unpack_halves(&mut self) -> Result<()> {
        self.record.code = AGGREGATE;
        for element in &mut self.record.operands {
            *element = *(self.half_constants.get(element))
                .ok_or_else(|| Error::inexpressible("packed `half` data"))?;
        }
        Ok(())
    }
}
