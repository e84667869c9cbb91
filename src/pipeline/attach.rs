//! Attaches the root signature that the settings give.

use crate::container::root_signature::{Owner, Version};
use crate::container::{FourCc, RootSignature, is_container};
use crate::dxil::Shader;
use crate::dxil::resources::ResourceClass;
use crate::pass::Member;
use crate::{Diagnostic, Error, Result};

pub struct Attachment(RootSignature);

impl Attachment {
    /// Reads the new root signature, and takes out the old ones, which passes need not follow.
    pub fn prepare(file: &[u8], members: &mut [Member<'_>]) -> Result<Self> {
        let wrong =
            |cause: String| Error::Refused(format!("the root signature to attach: {cause}"));
        let mut signature = RootSignature::from_file(file).map_err(|it| wrong(it.to_string()))?;
        signature.check().map_err(|it| wrong(it.to_string()))?;
        // Text has no version, and 1.1 would promise of descriptors what 1.0 does not.
        let mut old = members.iter().filter_map(|it| it.shader.container().part(FourCc::RTS0));
        if let Some(old) =
            old.find_map(|it| RootSignature::parse(it).ok()).filter(|_| !is_container(file))
        {
            signature.version = old.version.max(signature.least_version());
        }
        for member in members.iter_mut().filter(|it| !it.is_root_signature()) {
            member.shader.container_mut().remove_part(FourCc::RTS0);
        }
        Ok(Self(signature))
    }

    pub fn apply(&self, member: &mut Member<'_>) -> Result<()> {
        let has_code = !member.is_root_signature();
        member.work(|shader| {
            if has_code {
                self.check_coverage(shader)?;
            }
            self.warn_of_limits(shader);
            self.report_parameters(shader);
            shader.container_mut().set_part(FourCc::RTS0, self.0.to_bytes());
            Ok(())
        })
    }

    fn check_coverage(&self, shader: &mut Shader<'_>) -> Result<()> {
        if shader.model()?.is_library() {
            let cause = "a library takes no root signature: it declares them as subobjects";
            return Err(Error::Refused(cause.into()));
        }
        if shader.root_signature_gaps(&self.0, &shader.resources()?)?.is_empty() {
            return Ok(());
        }
        let named = shader.named_resources()?;
        let gaps = shader.root_signature_gaps(&self.0, &named)?.into_iter();
        Err(Error::Refused(Vec::from_iter(gaps.map(|(_, sentence)| sentence)).join("; ")))
    }

    fn warn_of_limits(&self, shader: &mut Shader<'_>) {
        let (size, limit) = (self.0.dwords(), RootSignature::MAX_DWORDS);
        if size > limit {
            let message =
                format!("the root signature takes {size} DWORDs, and a device takes {limit}");
            shader.diagnose(Diagnostic::warning("large-root-signature", message));
        }
        if self.0.version > Version::V1_1 {
            let message = "Microsoft's validator knows no root signature after version 1.1";
            shader.diagnose(Diagnostic::warning("root-signature-version", message));
        }
    }

    /// Tells where the buffers that passes added are bound.
    fn report_parameters(&self, shader: &mut Shader<'_>) {
        for buffer in &mut shader.notes().instrumentation {
            let slot = self.0.slots().find(|it| {
                buffer.binding.starts_with(ResourceClass::from(it.kind).letter())
                    && it.space == buffer.space
                    && (it.register.into()..it.end()).contains(&u64::from(buffer.register))
            });
            buffer.root_parameter_index = match slot.map(|it| it.owner) {
                Some(Owner::Parameter(index)) => Some(index as u32),
                _ => None,
            };
        }
    }
}
