//! Decodes the counters, and lists the sites that have any.

use std::fmt;
use std::io::{self, Write};

use serde::Serialize;

use super::layout::{MARK, VERSION};
use super::{Class, Layout, Site};
use crate::capture::words::Words;
use crate::capture::{Error, JSON_VERSION, write_json};

/// What a buffer holds. Displays as the lines that `dxil-decode` prints.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Findings {
    /// How many instructions were checked.
    pub checked: usize,
    /// Those that produced a NaN or an infinity, in the shader's order.
    pub findings: Vec<Finding>,
}

/// An instruction that produced a NaN or an infinity.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// Its place in the shader's list of sites.
    pub number: u32,
    /// The instruction.
    #[serde(flatten)]
    pub site: Site,
    /// How often it produced a NaN from operands that were not NaN.
    pub nans: u32,
    /// How often it produced an infinity from finite operands.
    pub infinities: u32,
}

impl Findings {
    /// Reads the buffer of the shader that has `sites`. Zero padding may follow.
    pub fn decode(buffer: &[u8], sites: &[Site]) -> Result<Self, Error> {
        let words = Words::new(buffer)?;
        let layout = Layout::new(sites);
        check_header(words, layout)?;
        let size = layout.size_in_bytes() as usize;
        if buffer.len() < size {
            let cause = format!(
                "the buffer ends after {} bytes, but this shader needs {size}",
                buffer.len()
            );
            return Err(Error::at_word(words.len(), cause));
        }
        if let Some(stray) = words.next_written(size / 4) {
            let cause = format!(
                "data follows this shader's {size} bytes; the buffer must be zeroed before use"
            );
            return Err(Error::at_word(stray, cause));
        }

        let findings = (0..).zip(sites).filter_map(|(number, site)| {
            let count = |class| words.at(layout.counter_word(number, class) as usize);
            let (nans, infinities) = (count(Class::Nan), count(Class::Infinity));
            (nans != 0 || infinities != 0).then(|| Finding {
                number,
                site: site.clone(),
                nans,
                infinities,
            })
        });
        Ok(Self { checked: sites.len(), findings: findings.collect() })
    }

    /// Writes the findings as one JSON object.
    pub fn write_json(&self, out: impl Write) -> io::Result<()> {
        #[derive(Serialize)]
        struct Document<'a> {
            version: u32,
            #[serde(flatten)]
            findings: &'a Findings,
        }
        write_json(out, &Document { version: JSON_VERSION, findings: self })
    }
}

fn check_header(words: Words<'_>, layout: Layout) -> Result<(), Error> {
    let [tag, sites, fingerprint] = words
        .array(0)
        .ok_or_else(|| Error::at_word(words.len(), "the buffer ends inside its header"))?;
    let [_, expected_sites, expected_fingerprint] = layout.header();
    let (word, cause) = if tag == 0 {
        (0, "the header is blank: the shader never ran with this buffer bound".into())
    } else if tag >> 8 != MARK {
        (0, format!("{tag:#x} does not start a check-nan buffer"))
    } else if tag & 0xff != VERSION {
        (0, format!("the buffer has version {}; this release reads version {VERSION}", tag & 0xff))
    } else if sites != expected_sites {
        (
            1,
            format!(
                "the buffer is from a shader with {sites} checked instructions; this one has {expected_sites}"
            ),
        )
    } else if fingerprint != expected_fingerprint {
        (2, "the buffer is from a shader with other instructions than this one".into())
    } else {
        return Ok(());
    };
    Err(Error::at_word(word, cause))
}

impl fmt::Display for Findings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for Finding { number, site, nans, infinities } in &self.findings {
            if let Some(location) = &site.location {
                write!(f, "{location}: ")?;
            }
            let Site { operation, function, .. } = site;
            writeln!(
                f,
                "{operation} (#{number} in {function}): {nans} NaN, {infinities} infinite"
            )?;
        }
        writeln!(
            f,
            "{} of {} checked instructions produced a NaN or an infinity",
            self.findings.len(),
            self.checked
        )
    }
}
