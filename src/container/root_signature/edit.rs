//! Editing every root signature that a container holds.

use std::fmt;

use rustc_hash::FxHashSet;

use super::RootSignature;
use crate::container::{Container, FourCc, Result, SubobjectKind};

/// Where a container holds a root signature. It prints as a phrase for a message.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum RootSignatureSite<'a> {
    /// The `RTS0` part.
    Part,
    /// A library's global root signature subobject, with its name.
    Global(&'a str),
    /// A library's local root signature subobject, with its name.
    Local(&'a str),
}

impl<'a> RootSignatureSite<'a> {
    /// A subobject's name.
    pub fn name(self) -> Option<&'a str> {
        match self {
            Self::Part => None,
            Self::Global(name) | Self::Local(name) => Some(name),
        }
    }
}

impl fmt::Display for RootSignatureSite<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Part => write!(f, "the root signature (RTS0)"),
            Self::Global(name) => write!(f, "the global root signature `{name}` (RDAT)"),
            Self::Local(name) => write!(f, "the local root signature `{name}` (RDAT)"),
        }
    }
}

impl Container {
    /// Whether it holds a root signature and no shader.
    pub fn is_root_signature(&self) -> bool {
        self.part(FourCc::RTS0).is_some() && self.part(FourCc::DXIL).is_none()
    }

    /// Shows `visit` each root signature.
    pub fn visit_root_signatures(
        &self,
        mut visit: impl FnMut(RootSignatureSite<'_>, &RootSignature),
    ) -> Result<()> {
        let holders =
            self.parts().iter().filter(|it| matches!(it.name, FourCc::RTS0 | FourCc::RDAT));
        Self::from_iter(holders.cloned()).edit_root_signatures(|site, signature| {
            visit(site, signature);
            true
        })
    }

    /// Lets `edit` change each root signature, and drops those for which it returns `false`,
    /// with the associations that name them. One that is not changed keeps its bytes.
    ///
    /// A dropped subobject's name stays among the strings of `RDAT`, which the validator objects
    /// to, until the pipeline writes that part again.
    pub fn edit_root_signatures(
        &mut self,
        mut edit: impl FnMut(RootSignatureSite<'_>, &mut RootSignature) -> bool,
    ) -> Result<()> {
        if let Some(mut data) = self.part(FourCc::RTS0).map(<[u8]>::to_vec) {
            if edit_bytes(&mut data, FourCc::RTS0, |signature| {
                edit(RootSignatureSite::Part, signature)
            })? {
                self.set_part(FourCc::RTS0, data);
            } else {
                self.remove_part(FourCc::RTS0);
            }
        }

        let original = self.subobjects()?;
        let mut subobjects = original.clone();
        let mut dropped = FxHashSet::default();
        for subobject in &mut subobjects {
            let name = subobject.name.as_str();
            let (site, data) = match &mut subobject.kind {
                SubobjectKind::GlobalRootSignature(data) => (RootSignatureSite::Global(name), data),
                SubobjectKind::LocalRootSignature(data) => (RootSignatureSite::Local(name), data),
                _ => continue,
            };
            if !edit_bytes(data, FourCc::RDAT, |signature| edit(site, signature))? {
                dropped.insert(name.to_owned());
            }
        }
        subobjects.retain(|subobject| match &subobject.kind {
            SubobjectKind::Association { subobject: target, .. } => !dropped.contains(target),
            _ => !dropped.contains(&subobject.name),
        });
        if subobjects != original {
            self.set_subobjects(&subobjects)?;
        }
        Ok(())
    }
}

/// Returns whether the root signature is kept.
fn edit_bytes(
    data: &mut Vec<u8>,
    part: FourCc,
    edit: impl FnOnce(&mut RootSignature) -> bool,
) -> Result<bool> {
    let original = RootSignature::parse_in(part, data)?;
    let mut edited = original.clone();
    let keep = edit(&mut edited);
    if edited != original {
        *data = edited.to_bytes();
    }
    Ok(keep)
}
