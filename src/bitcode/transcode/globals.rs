//! The module's own records. LLVM 16 keeps names in a string table; 3.7 in a symbol table.

use super::{Transcoder, blocks, unknown};
use crate::bitcode::codes::{module::*, symbol};
use crate::bitcode::{Error, Result, data_layout};

/// The module version with relative value numbers and no string table.
const VERSION_OF_3_7: u64 = 1;
const VERSION_OF_16: u64 = 2;

const SHORT_VARIABLE_FIELDS: usize = 6;
const VARIABLE_FIELDS: usize = 12;
const VARIABLE_UNNAMED_ADDRESS: usize = 8;
const FUNCTION_FIELDS: usize = 15;
const FUNCTION_UNNAMED_ADDRESS: usize = 9;

impl<'a> Transcoder<'a> {
    pub(super) fn module_record(&mut self) -> Result<()> {
        match self.record.code {
            VERSION if self.record.operands == [VERSION_OF_16] => {
                self.record.operands[0] = VERSION_OF_3_7;
            }
            VERSION => return Err(Error::inexpressible("a module that LLVM 16 did not write")),
            TRIPLE | SECTION_NAME => {}
            DATA_LAYOUT => self.data_layout(),
            COMDAT => self.comdat()?,
            GLOBAL_VAR => self.variable()?,
            FUNCTION => self.function_header()?,
            ALIAS => return Err(Error::inexpressible("an alias")),
            _ => return self.trailing_module_record(),
        }
        self.emit();
        Ok(())
    }

    /// Passes over the records that 3.7 has no use for, the only ones that may follow a body.
    pub(super) fn trailing_module_record(&self) -> Result<()> {
        match self.record.code {
            VST_OFFSET | SOURCE_FILENAME | HASH => Ok(()),
            _ => Err(unknown("module", &self.record)),
        }
    }

    /// Writes the module's symbol table, and returns the offset after it.
    pub(super) fn write_global_names(&mut self) -> usize {
        self.writer.enter(blocks::SYMBOLS);
        for (number, name) in (0..).zip(&self.global_names).filter(|(_, name)| !name.is_empty()) {
            self.record.operands.clear();
            self.record.operands.push(number);
            self.record.push_bytes(name);
            self.writer.record(symbol::VALUE, &self.record.operands);
        }
        self.writer.end();
        self.writer.offset()
    }

    fn data_layout(&mut self) {
        let layout: String =
            self.record.operands.drain(..).map(|byte| byte as u8 as char).collect();
        self.record.push_bytes(data_layout::for_dxil(&layout).as_bytes());
    }

    fn comdat(&mut self) -> Result<()> {
        let name = self.take_name()?;
        self.record.operands.truncate(1);
        self.record.operands.push(name.len() as u64);
        self.record.push_bytes(name);
        Ok(())
    }

    fn variable(&mut self) -> Result<()> {
        let name = self.take_name()?;
        self.global_names.push(name);
        self.keep_fields(VARIABLE_FIELDS, VARIABLE_UNNAMED_ADDRESS);
        if self.record.operands.iter().skip(SHORT_VARIABLE_FIELDS).all(|&field| field == 0) {
            self.record.operands.truncate(SHORT_VARIABLE_FIELDS);
        }
        Ok(())
    }

    fn function_header(&mut self) -> Result<()> {
        let name = self.take_name()?;
        self.global_names.push(function_name(name)?);
        self.keep_fields(FUNCTION_FIELDS, FUNCTION_UNNAMED_ADDRESS);
        Ok(())
    }

    fn keep_fields(&mut self, count: usize, unnamed_address: usize) {
        self.record.operands.truncate(count);
        // 3.7 would take `local_unnamed_addr`, which is 2, for the stronger `unnamed_addr`.
        if let Some(field) = self.record.operands.get_mut(unnamed_address) {
            *field = u64::from(*field == 1);
        }
    }

    /// Removes the two leading operands, which locate a name in the string table.
    fn take_name(&mut self) -> Result<&'a [u8]> {
        let [offset, size] = self.record.fields()?.map(|field| field as usize);
        let name = self.string_table.get(offset..).and_then(|rest| rest.get(..size));
        self.record.operands.drain(..2);
        name.ok_or_else(|| self.record.malformed())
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
