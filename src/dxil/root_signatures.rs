//! Every root signature that a shader embeds.

use super::fields::byte_array;
use super::{Property, Shader};
use crate::container::{RootSignature, RootSignatureSite};
use crate::llvm::Metadata;
use crate::{Diagnostic, Error, Result};

/// What becomes of a root signature that was offered for editing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It stays, with any edits.
    Keep,
    /// It goes, with a warning that gives this reason.
    Drop(String),
}

impl Shader<'_> {
    /// The name of the warning that follows a [`Verdict::Drop`].
    pub(crate) const ROOT_SIGNATURE_DROPPED: &'static str = "root-signature-dropped";

    /// Every root signature that it embeds, or that its pipeline state was given.
    pub(crate) fn root_signatures(&mut self) -> Result<Vec<RootSignature>> {
        let given = self.state_root_signature.as_deref().map(RootSignature::parse);
        let mut all = Vec::from_iter(given.transpose()?);
        self.edit_root_signatures(|_, signature| {
            all.push(signature.clone());
            Ok(Verdict::Keep)
        })?;
        Ok(all)
    }

    /// Offers `edit` the container's root signature, a library's root signature subobjects, and
    /// those attached to a library's entry points, which count as global and bear its name.
    pub fn edit_root_signatures(
        &mut self,
        mut edit: impl FnMut(RootSignatureSite<'_>, &mut RootSignature) -> Result<Verdict>,
    ) -> Result<()> {
        let mut warnings = Vec::new();
        let mut failure = None;
        let stands_alone = self.container().is_root_signature();
        let mut keeps = |site: RootSignatureSite<'_>, signature: &mut RootSignature| {
            match edit(site, signature) {
                Ok(Verdict::Keep) => {}
                Ok(Verdict::Drop(reason)) if stands_alone => {
                    failure = Some(Error::Refused(format!("cannot keep {site}: {reason}")));
                }
                Ok(Verdict::Drop(reason)) => {
                    let message = format!("dropped {site}: {reason}");
                    warnings.push(Diagnostic::warning(Self::ROOT_SIGNATURE_DROPPED, message));
                    return false;
                }
                Err(error) => drop(failure.get_or_insert(error)),
            }
            true
        };
        self.container_mut().edit_root_signatures(&mut keeps)?;
        if self.is_dxil() && self.model()?.is_library() {
            self.edit_entry_root_signatures(keeps)?;
        }
        warnings.into_iter().for_each(|warning| self.diagnose(warning));
        failure.map_or(Ok(()), Err)
    }

    fn edit_entry_root_signatures(
        &mut self,
        mut keeps: impl FnMut(RootSignatureSite<'_>, &mut RootSignature) -> bool,
    ) -> Result<()> {
        for mut entry in self.entry_points()? {
            let Some(property) = entry.property(Property::RootSignature) else { continue };
            let bytes = byte_array(property).ok_or_else(|| {
                Error::Malformed(format!(
                    "the root signature of `{}` is not an array of bytes",
                    entry.name
                ))
            })?;
            let mut signature = RootSignature::parse(&bytes)?;
            let edited = keeps(RootSignatureSite::Global(&entry.name), &mut signature).then(|| {
                let array =
                    Metadata::constant(self.context().const_string(&signature.to_bytes(), false));
                Metadata::tuple(self.context(), [array])
            });
            entry.set_property(Property::RootSignature, edited);
            self.update_entry_point(&entry);
        }
        Ok(())
    }
}
