//! The manifest: JSON Lines, with all that decoding needs to know of each shader.

use std::collections::BTreeMap;
use std::io::{self, Write};

use serde::{Deserialize, Serialize};

use super::layout::VERSION;
use super::site::{Location, Site};
use crate::capture::write_json;

/// One line of a manifest.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ShaderEntry {
    /// The version of the line and of the log's layout.
    pub version: u32,
    /// What the shader calls itself in the log. It is never 0.
    pub id: u32,
    /// What to call the shader: the input's path.
    pub shader: String,
    /// Such as `pixel` or `library`.
    pub stage: String,
    /// The passes that it went through.
    pub passes: String,
    /// The log's register.
    pub register: u32,
    /// The log's register space.
    pub space: u32,
    /// The log's size in bytes.
    pub size: u32,
    /// Whether the shader reads a tag from a root constant.
    pub tagged: bool,
    /// Why the sites have no source lines, if they have none, and how to get them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub no_lines: Option<String>,
    /// Why the invocation is always (0, 0, 0), if it is.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub no_invocation: Option<String>,
    /// The sites, which the log names by their index.
    pub sites: Vec<Site>,
    /// The text of each file that a site is in.
    #[serde(default)]
    pub sources: BTreeMap<String, String>,
}

impl ShaderEntry {
    /// Writes the line.
    pub fn write_line(&self, out: impl Write) -> io::Result<()> {
        write_json(out, self)
    }

    /// The text of a source line.
    pub fn source_line(&self, location: &Location) -> Option<&str> {
        self.line_text(&location.file, location.line)
    }

    pub(super) fn line_text(&self, file: &str, line: u32) -> Option<&str> {
        self.sources.get(file)?.lines().nth(line.checked_sub(1)? as usize)
    }

    pub(super) fn site(&self, number: u32) -> Result<&Site, String> {
        self.sites
            .get(number as usize)
            .ok_or_else(|| format!("{} has no site {number}", self.shader))
    }

    pub(crate) fn parse(line: &str) -> Result<Self, String> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        let version = serde_json::from_str::<Versioned>(line).map(|line| line.version);
        match version {
            Ok(version) if version != VERSION => {
                Err(format!("it has version {version}; this release reads version {VERSION}"))
            }
            _ => serde_json::from_str(line)
                .map_err(|error| format!("it is not a line of a manifest: {error}")),
        }
    }
}

/// The shaders that may have written a log.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Manifest {
    shaders: Vec<ShaderEntry>,
}

impl Manifest {
    /// What to say of a manifest with no line.
    pub const EMPTY: &str = "the manifest lists no shader; `dxil-opt --manifest` lists those that checks and observers served";

    /// Adds the lines of a file. If it had to leave any out, returns what is wrong with them.
    #[must_use]
    pub fn read(&mut self, file: &[u8]) -> Option<String> {
        let (text, ..) = encoding_rs::UTF_8.decode(file);
        // Each file that was joined to this one may have brought a byte-order mark.
        let lines = text.lines().map(|line| line.trim_start_matches('\u{feff}').trim());
        let (mut first, mut count) = (None, 0);
        for (number, line) in (1..).zip(lines).filter(|(_, line)| !line.is_empty()) {
            match ShaderEntry::parse(line) {
                Ok(entry) => self.shaders.push(entry),
                Err(cause) => {
                    first.get_or_insert_with(|| format!("line {number}: {cause}"));
                    count += 1;
                }
            }
        }
        first.map(|it| if count > 1 { format!("{it} ({count} lines are left out)") } else { it })
    }

    /// The entries, in the order that they were added.
    pub fn shaders(&self) -> &[ShaderEntry] {
        &self.shaders
    }
}

impl FromIterator<ShaderEntry> for Manifest {
    fn from_iter<I: IntoIterator<Item = ShaderEntry>>(entries: I) -> Self {
        Self { shaders: entries.into_iter().collect() }
    }
}
