//! The counts as CSV and JSON.

use std::io::{self, Write};

use serde::Serialize;

use super::{Hits, Summary};
use crate::capture::{JSON_VERSION, write_json};

#[derive(Serialize)]
struct Document<'a> {
    version: u32,
    width: u32,
    height: u32,
    summary: Summary,
    hits: Vec<&'a [u32]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    costs: Option<Vec<&'a [u32]>>,
}

impl Hits {
    /// Writes a header and one line for each pixel: `x,y,hits`, and `cost` if decoded.
    pub fn write_csv(&self, mut out: impl Write) -> io::Result<()> {
        writeln!(out, "x,y,hits{}", if self.cost.is_some() { ",cost" } else { "" })?;
        let width = self.width as usize;
        for (pixel, count) in self.counts.iter().enumerate() {
            write!(out, "{},{},{count}", pixel % width, pixel / width)?;
            match self.costs() {
                Some(costs) => writeln!(out, ",{}", costs[pixel])?,
                None => writeln!(out)?,
            }
        }
        Ok(())
    }

    /// Writes the size, the summary, and the hits and costs as arrays of rows.
    pub fn write_json(&self, out: impl Write) -> io::Result<()> {
        let width = self.width as usize;
        let document = Document {
            version: JSON_VERSION,
            width: self.width,
            height: self.height,
            summary: self.summary(),
            hits: self.counts.chunks(width).collect(),
            costs: self.costs().map(|costs| costs.chunks(width).collect()),
        };
        write_json(out, &document)
    }
}
