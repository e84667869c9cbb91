//! Everything about a run but its passes.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::container::Strip;

/// The form of the output.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Emit {
    /// A signed container.
    #[default]
    Container,
    /// `.ll` text, from which the whole container can be rebuilt.
    Text,
    /// The module alone, as DXIL's bitcode.
    Bitcode,
    /// No bytes, only the report.
    Nothing,
    /// A signed container that holds only the root signature.
    #[serde(rename = "root-signature")]
    RootSignature,
}

/// Everything about a run but its passes. Start from [`Settings::default`] and set fields.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Settings {
    /// The form of the output.
    pub emit: Emit,
    /// Rebuild the container even if no pass changes anything.
    pub rewrite: bool,
    /// What to remove from the container.
    pub strip: Strip,
    /// A root signature for the result, as [`RootSignature::from_file`] takes it. Text gets the
    /// version of the one that it replaces.
    ///
    /// [`RootSignature::from_file`]: crate::container::RootSignature::from_file
    pub root_signature: Option<Vec<u8>>,
    /// Write the checksum of a container even if nothing else changes.
    pub sign: bool,
    /// Whether to [validate](crate::validate) the result; `None` does so for text and bare bitcode.
    pub validate: Option<bool>,
    /// Validate the module after each pass; with `validate` turned off, by LLVM's rules alone.
    pub verify_each: bool,
    /// Add the module before each pass to [`Report::printed`](crate::Report::printed).
    pub print_before_all: bool,
    /// Add the module after each pass to it.
    pub print_after_all: bool,
    /// Add each pass's time to it.
    pub time_passes: bool,
    /// Add a table of the output's resources to it.
    pub resource_table: bool,
    /// Fill in [`Report::resources`](crate::Report::resources), and the report's counts of
    /// instructions.
    pub describe_resources: bool,
    /// Fill in [`Report::reflection`](crate::Report::reflection).
    pub reflect: bool,
    /// The input is one of many, so it is no error if no pass applies: it comes through, and
    /// [`Report::skipped_because`](crate::Report::skipped_because) says why.
    pub batch: bool,
    /// What [`Report::manifest`](crate::Report::manifest) calls the shader, such as its path.
    pub name: String,
    /// PDBs, and folders of them, from which checks and observers take source lines.
    pub pdb: Vec<PathBuf>,
    /// How many threads make [permutations](crate::Pipeline::permute); `None` for one a core.
    pub threads: Option<NonZeroUsize>,
}
