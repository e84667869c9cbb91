//! The module's own records. LLVM 16 keeps names in a string table; 3.7 in a symbol table.

use super::attributes::AttributeLists;
use super::dialect::{self, Dialect};
use crate::bitcode::codes::{block, module::*, symbol};
use crate::bitcode::stream::{Record, Writer};
use crate::bitcode::{Error, Result, data_layout};

const VERSION_OF_16: u64 = 2;

const SHORT_VARIABLE_FIELDS: usize = 6;
const VARIABLE_FIELDS: usize = 12;
const VARIABLE_ALIGNMENT: usize = 4;
const VARIABLE_UNNAMED_ADDRESS: usize = 8;
const FUNCTION_FIELDS: usize = 15;
const FUNCTION_ALIGNMENT: usize = 5;
const FUNCTION_UNNAMED_ADDRESS: usize = 9;

/// The module's variables and functions.
pub struct Globals<'a> {
    string_table: &'a [u8],
    /// By value number.
    names: Vec<&'a [u8]>,
    /// The type of each function that has a body, in the order of the bodies.
    pub body_types: Vec<u64>,
}

impl<'a> Globals<'a> {
    pub fn write(
        writer: &mut Writer<'_>,
        mut records: Vec<Record<'_>>,
        string_table: &'a [u8],
        attributes: &AttributeLists,
    ) -> Result<Self> {
        let mut globals = Self { string_table, names: Vec::new(), body_types: Vec::new() };
        records.iter_mut().try_for_each(|record| globals.convert(record, attributes))?;

        let of_kind = |code| records.iter().filter(move |record| record.code == code);
        let largest = |code, field: usize| {
            of_kind(code)
                .filter_map(|record| record.operands.get(field).copied())
                .max()
                .unwrap_or(0)
        };
        let variable = [dialect::variable(
            largest(GLOBAL_VAR, 0),
            largest(GLOBAL_VAR, VARIABLE_ALIGNMENT).max(largest(FUNCTION, FUNCTION_ALIGNMENT)),
            of_kind(SECTION_NAME).count() as u64,
        )];
        let mut choices = &variable[..0];
        for record in records.iter().filter(|record| record.code != VERSION) {
            if record.code == GLOBAL_VAR && choices.is_empty() {
                choices = &variable;
                writer.define(choices);
            }
            writer.record_as(choices, record.code, &record.operands);
        }
        Ok(globals)
    }

    pub fn count(&self) -> u64 {
        self.names.len() as u64
    }

    /// Writes the module's symbol table, which DXC sorts by name.
    pub fn write_names(&self, writer: &mut Writer<'_>, dialect: &Dialect) {
        let mut named: Vec<_> =
            self.names.iter().zip(0..).filter(|(name, _)| !name.is_empty()).collect();
        if named.is_empty() {
            return;
        }
        named.sort_unstable();
        dialect::open(writer, block::VALUE_SYMTAB);
        let mut record = Record::default();
        for (name, number) in named {
            record.operands.clear();
            record.operands.push(number);
            record.push_bytes(name);
            writer.record_as(&dialect.symbols, symbol::VALUE, &record.operands);
        }
        writer.end();
    }

    fn convert(&mut self, record: &mut Record<'_>, attributes: &AttributeLists) -> Result<()> {
        match record.code {
            VERSION if record.operands == [VERSION_OF_16] => {}
            VERSION => return Err(Error::inexpressible("a module that LLVM 16 did not write")),
            TRIPLE | SECTION_NAME => {}
            DATA_LAYOUT => {
                let layout: String =
                    record.operands.drain(..).map(|byte| byte as u8 as char).collect();
                record.push_bytes(data_layout::for_dxil(&layout).as_bytes());
            }
            COMDAT => {
                let name = self.take_name(record)?;
                record.operands.truncate(1);
                record.operands.push(name.len() as u64);
                record.push_bytes(name);
            }
            GLOBAL_VAR => {
                self.names.push(self.take_name(record)?);
                keep_fields(record, VARIABLE_FIELDS, VARIABLE_UNNAMED_ADDRESS);
                if record.operands.iter().skip(SHORT_VARIABLE_FIELDS).all(|&field| field == 0) {
                    record.operands.truncate(SHORT_VARIABLE_FIELDS);
                }
            }
            FUNCTION => {
                self.names.push(function_name(self.take_name(record)?)?);
                keep_fields(record, FUNCTION_FIELDS, FUNCTION_UNNAMED_ADDRESS);
                let [ty, _convention, is_declaration, _linkage, _attributes] = record.fields()?;
                attributes.renumber(&mut record.operands[4])?;
                self.body_types.extend((is_declaration == 0).then_some(ty));
            }
            ALIAS => return Err(Error::inexpressible("an alias")),
            _ => return Err(record.unlisted("module")),
        }
        Ok(())
    }

    /// Removes the two leading operands, which locate a name in the string table.
    fn take_name(&self, record: &mut Record<'_>) -> Result<&'a [u8]> {
        let [offset, size] = record.fields()?.map(|field| field as usize);
        let name = self.string_table.get(offset..).and_then(|rest| rest.get(..size));
        record.operands.drain(..2);
        name.ok_or_else(|| record.malformed())
    }
}

fn keep_fields(record: &mut Record<'_>, count: usize, unnamed_address: usize) {
    record.operands.truncate(count);
    // 3.7 would take `local_unnamed_addr`, which is 2, for the stronger `unnamed_addr`.
    if let Some(field) = record.operands.get_mut(unnamed_address) {
        *field = u64::from(*field == 1);
    }
}

/// The name that 3.7 knows a function by.
fn function_name(name: &[u8]) -> Result<&[u8]> {
    match name {
        b"llvm.lifetime.start.p0i8" => Ok(b"llvm.lifetime.start"),
        b"llvm.lifetime.end.p0i8" => Ok(b"llvm.lifetime.end"),
        // These had another operand in 3.7, and no valid shader calls them.
        _ if name.starts_with(b"llvm.mem") => {
            Err(Error::inexpressible(format!("a call to `{}`", name.escape_ascii())))
        }
        _ => Ok(name),
    }
}
