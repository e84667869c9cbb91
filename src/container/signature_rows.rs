//! Reading `ISG1`, `OSG1` and `PSG1`, to show a shader's signatures without parsing its module.

use std::ffi::CStr;

use super::bytes::Reader;
use super::{Container, FourCc, Result};

const ROW_SIZE: usize = 32;

/// The names of `D3D_REGISTER_COMPONENT_TYPE`'s values.
const COMPONENT_TYPES: [&str; 10] =
    ["unknown", "u32", "i32", "f32", "u16", "i16", "f16", "u64", "i64", "f64"];

/// One row of a signature element, as the runtime sees it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct SignatureRow<'a> {
    /// The semantic without its index, such as `TEXCOORD`.
    pub name: &'a str,
    /// The semantic index.
    pub index: u32,
    /// The geometry shader's stream.
    pub stream: u32,
    /// The row, unless the element is a system value that takes none.
    pub row: Option<u32>,
    /// The columns that it takes; bit 0 is x.
    pub mask: u8,
    /// The type of each component, such as `f32`.
    pub component_type: &'static str,
}

impl Container {
    /// The rows in the signature part `name`; none if the part is absent.
    pub fn signature_rows(&self, name: FourCc) -> Result<Vec<SignatureRow<'_>>> {
        let Some(data) = self.part(name) else { return Ok(Vec::new()) };
        let part = Reader::new(name, data);
        let [count, offset] = { part }.words("the header")?;
        part.at(offset).records(count, ROW_SIZE, "rows", |mut record| {
            let [stream, name, index, _, component_type, row, masks] = record.words("a row")?;
            Ok(SignatureRow {
                name: read_name(part.at(name))?,
                index,
                stream,
                row: (row != u32::MAX).then_some(row),
                mask: masks as u8 & 0xf,
                component_type: COMPONENT_TYPES.get(component_type as usize).unwrap_or(&"unknown"),
            })
        })
    }
}

fn read_name(reader: Reader<'_>) -> Result<&str> {
    // Every row may point at one name, so a bound on its length keeps the work linear.
    const MAX_LENGTH: usize = 4096;
    let rest = reader.rest();
    let name = CStr::from_bytes_until_nul(&rest[..rest.len().min(MAX_LENGTH)]).ok();
    name.and_then(|name| name.to_str().ok()).ok_or_else(|| reader.error("a semantic is not text"))
}
