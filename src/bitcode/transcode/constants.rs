//! Constants. LLVM 16 packs sequences of `half` into one record, where 3.7 lists their elements.

use rustc_hash::FxHashMap;

use super::dialect::{self, Dialect};
use super::types::{Type, Types};
use crate::bitcode::codes::block;
use crate::bitcode::codes::constant::*;
use crate::bitcode::stream::{Reader, Record, Records, Writer};
use crate::bitcode::{Error, Result};

pub struct Constants<'a> {
    dialect: &'a Dialect,
    types: &'a Types<'a>,
    /// The value number of each module-level `half`, by its bits.
    halves: FxHashMap<u64, u64>,
    /// How many values the module has: its globals and its constants.
    pub module_values: u64,
}

impl<'a> Constants<'a> {
    /// Looks through the module's constants, since a sequence may precede its elements.
    pub fn new(
        dialect: &'a Dialect,
        types: &'a Types<'a>,
        records: &Records<'_>,
        globals: u64,
    ) -> Self {
        let mut constants =
            Self { dialect, types, halves: FxHashMap::default(), module_values: globals };
        let (needs_halves, mut is_half) = (types.has_halves(), false);
        for (code, operands) in records.iter() {
            let first = operands.first().copied().unwrap_or(0);
            match code {
                SET_TYPE => is_half = needs_halves && types.get(first) == Type::Half,
                NULL | FLOAT if is_half => {
                    _ = constants.halves.insert(first, constants.module_values)
                }
                _ => {}
            }
            constants.module_values += u64::from(code != SET_TYPE);
        }
        constants
    }

    pub fn write_module(&self, writer: &mut Writer<'_>, records: &Records<'_>) -> Result<()> {
        if records.len() == 0 {
            return Ok(());
        }
        let own @ [aggregate, string, ascii, short] = dialect::module_constants(self.module_values);
        let [ty, integer, cast] = self.dialect.constants;
        let choices = [integer, ty, cast, aggregate, string, short, ascii];
        dialect::open(writer, block::CONSTANTS);
        writer.define(&own);
        let (mut record, mut current_type) = (Record::default(), Type::Other);
        for index in 0..records.len() {
            records.load(index, &mut record);
            self.convert(&mut record, &mut current_type)?;
            writer.record_as(&choices, record.code, &record.operands);
        }
        writer.end();
        Ok(())
    }

    /// Passes a function's constants, and returns their count.
    pub fn write_local(&self, reader: &mut Reader<'_>, writer: &mut Writer<'_>) -> Result<u32> {
        let (mut record, mut current_type, mut count) = (Record::default(), Type::Other, 0_u32);
        dialect::open(writer, block::CONSTANTS);
        while reader.next_record(&mut record)? {
            self.convert(&mut record, &mut current_type)?;
            writer.record_as(&self.dialect.constants, record.code, &record.operands);
            count = count.wrapping_add((record.code != SET_TYPE).into());
        }
        writer.end();
        Ok(count)
    }

    fn convert(&self, record: &mut Record<'_>, current_type: &mut Type<'a>) -> Result<()> {
        match record.code {
            SET_TYPE => *current_type = self.types.get(record.fields::<1>()?[0]),
            DATA if *current_type == Type::Halves => self.unpack_halves(record)?,
            POISON => record.code = UNDEF,
            NULL | UNDEF | INTEGER | WIDE_INTEGER | FLOAT => {}
            AGGREGATE | STRING | C_STRING | DATA => {}
            BINOP | CAST | GEP | INBOUNDS_GEP | SELECT | CMP => {}
            EXTRACT_ELEMENT | INSERT_ELEMENT | SHUFFLE_VECTOR | SHUFFLE_VECTOR_EX => {}
            _ => return Err(record.unlisted("constant")),
        }
        Ok(())
    }

    fn unpack_halves(&self, record: &mut Record<'_>) -> Result<()> {
        record.code = AGGREGATE;
        for element in &mut record.operands {
            *element = *(self.halves.get(element))
                .ok_or_else(|| Error::inexpressible("packed `half` data"))?;
        }
        Ok(())
    }
}
