//! Removing what a shipped shader does not need.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{Container, FourCc};

bitflags::bitflags! {
    /// What to remove from a container. It parses from, and prints as, a list such as
    /// `debug,root-signature`.
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
    pub struct Strip: u8 {
        /// Embedded debug info and sources. The name of a separate PDB stays.
        const DEBUG = 1;
        /// Resource names and constant-buffer layouts.
        const REFLECTION = 2;
        /// The embedded root signature. A library's subobjects stay.
        const ROOT_SIGNATURE = 4;
        /// The application's private data.
        const PRIVATE = 8;
    }
}

const KINDS: [(Strip, &str, &[FourCc]); 4] = [
    (Strip::DEBUG, "debug", &[FourCc::ILDB, FourCc::SRCI, FourCc::PDBI]),
    (Strip::REFLECTION, "reflection", &[FourCc::STAT, FourCc::RDEF]),
    (Strip::ROOT_SIGNATURE, "root-signature", &[FourCc::RTS0]),
    (Strip::PRIVATE, "private", &[FourCc::PRIV]),
];

/// A word that names nothing in [`Strip`].
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("cannot strip `{0}`: the choices are {choices}", choices = Strip::all())]
pub struct UnknownStrip(String);

impl FromStr for Strip {
    type Err = UnknownStrip;

    fn from_str(list: &str) -> Result<Self, UnknownStrip> {
        let words = list.split(',').map(str::trim).filter(|word| !word.is_empty());
        words
            .map(|word| {
                let kind = KINDS.iter().find(|(_, name, _)| name.eq_ignore_ascii_case(word));
                kind.map(|&(strip, ..)| strip).ok_or_else(|| UnknownStrip(word.to_owned()))
            })
            .collect()
    }
}

impl fmt::Display for Strip {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kinds = KINDS.iter().filter(|(strip, ..)| self.contains(*strip));
        f.pad(&kinds.map(|&(_, name, _)| name).collect::<Vec<_>>().join(","))
    }
}

impl Serialize for Strip {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Strip {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}

impl Container {
    /// Removes the parts that `strip` names, and tells whether there were any.
    ///
    /// A module that holds its own reflection keeps it: the pipeline removes that too.
    pub fn strip(&mut self, strip: Strip) -> bool {
        let count = self.parts().len();
        for (_, _, names) in KINDS.iter().filter(|(kind, ..)| strip.contains(*kind)) {
            for &name in *names {
                while self.remove_part(name).is_some() {}
            }
        }
        self.parts().len() < count
    }
}
