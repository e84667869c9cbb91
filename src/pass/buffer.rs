//! The buffer through which an instrumented shader talks to the application.
//!
//! A pass lists [`REGISTER`] and [`SPACE`] among its options, reads them into a [`BufferSlot`],
//! and calls [`BufferSlot::add_raw_uav`] on each shader.

use inkwell::types::StructType;

use super::{OptionInfo, Options, PassInfo};
use crate::container::root_signature::{Descriptor, Flags, Parameter, ParameterKind};
use crate::container::{RootSignature, RootSignatureSite};
use crate::dxil::resources::{Binding, Resource, ResourceClass, ResourceKind, ResourceType};
use crate::dxil::{Instrumentation, Shader, Verdict, root_bindings};
use crate::{Error, Result};

/// The buffer's register.
pub const REGISTER: OptionInfo =
    OptionInfo::integer("register", 0, u32::MAX - 1, "The buffer's register").default("0");

/// The buffer's space. PIX expects 0xFFFFFFFE, which Direct3D does not let an application bind.
pub const SPACE: OptionInfo =
    OptionInfo::integer("space", 0, u32::MAX - 1, "The buffer's register space")
        .default("65000")
        .dxc_default("0xFFFFFFFE");

/// Where a pass binds its buffer.
#[derive(Clone, Copy, Debug)]
pub struct BufferSlot {
    pass: PassInfo,
    binding: Binding,
}

impl BufferSlot {
    /// Reads [`REGISTER`] and [`SPACE`].
    pub fn new(options: &Options) -> Result<Self> {
        Ok(Self {
            pass: options.info(),
            binding: Binding::single(options.u32(&REGISTER)?, options.u32(&SPACE)?),
        })
    }

    /// Declares a `RWByteAddressBuffer` of `size` bytes, appends it to each global root signature,
    /// and reports it. Fails if the binding is in use.
    pub fn add_raw_uav<'ctx>(
        &self,
        shader: &mut Shader<'ctx>,
        name: &str,
        size: u32,
    ) -> Result<Resource<'ctx>> {
        let hlsl_type = shader
            .builder()
            .named_struct("struct.RWByteAddressBuffer", &[shader.context().i32_type().into()]);
        self.add(
            shader,
            name,
            ResourceType::new(ResourceClass::Uav, ResourceKind::RawBuffer),
            hlsl_type,
            size,
        )
    }

    /// Does as [`Self::add_raw_uav`] for a constant buffer that holds `contents` in `size` bytes.
    pub fn add_constant_buffer<'ctx>(
        &self,
        shader: &mut Shader<'ctx>,
        name: &str,
        contents: StructType<'ctx>,
        size: u32,
    ) -> Result<Resource<'ctx>> {
        let mut ty = ResourceType::new(ResourceClass::CBuffer, ResourceKind::CBuffer);
        ty.cbuffer_size = size;
        self.add(shader, name, ty, contents, size)
    }

    fn add<'ctx>(
        &self,
        shader: &mut Shader<'ctx>,
        name: &str,
        ty: ResourceType,
        hlsl_type: StructType<'ctx>,
        size: u32,
    ) -> Result<Resource<'ctx>> {
        let is_in_the_way = |resource: &Resource<'_>| {
            resource.ty.class == ty.class
                && resource.binding.is_some_and(|binding| binding.overlaps(self.binding))
        };
        // Names cost a second module, so they are looked up only for the message.
        if let Some(index) = shader.resources()?.iter().position(is_in_the_way) {
            return Err(self.in_use(ty.class, &shader.named_resources()?[index].to_string()));
        }
        let mut report = Instrumentation {
            pass: self.pass.name.into(),
            binding: self.binding.to_hlsl(ty.class),
            register: self.binding.lower_bound,
            space: self.binding.space,
            buffer_size: size,
            ..Instrumentation::default()
        };
        self.extend_root_signatures(shader, ty.class, &mut report)?;
        shader.notes().instrumentation.push(report);
        shader.add_resource(name, self.binding, ty, hlsl_type)
    }

    fn extend_root_signatures(
        &self,
        shader: &mut Shader<'_>,
        class: ResourceClass,
        report: &mut Instrumentation,
    ) -> Result<()> {
        let visibility = shader.model()?.stage.visibility();
        let served =
            shader.entry_points()?.into_iter().filter(|entry| self.pass.serves(entry.stage));
        let denials: Flags = served.map(|entry| entry.stage.visibility().deny_flag()).collect();
        let descriptor =
            Descriptor { register: report.register, space: report.space, ..Descriptor::default() };
        let kind = if class == ResourceClass::Uav {
            ParameterKind::Uav(descriptor)
        } else {
            ParameterKind::Cbv(descriptor)
        };

        let mut warnings = Vec::new();
        shader.edit_root_signatures(|site, signature| {
            if let Some(taken) = root_bindings(signature)
                .find(|bound| bound.overlaps(class, self.binding, visibility))
            {
                return Err(self.in_use(class, &format!("{} of {site}", taken.owner)));
            }
            if matches!(site, RootSignatureSite::Local(_)) {
                return Ok(Verdict::Keep);
            }
            if let Some(obstacle) = self.obstacle(signature, &kind) {
                return Ok(Verdict::Drop(obstacle));
            }
            let index = signature.parameters.len() as u32;
            signature.parameters.push(Parameter { visibility, kind: kind.clone() });
            report.root_parameter_index.get_or_insert(index);
            if let RootSignatureSite::Global(name) = site {
                report.root_parameter_indices.insert(name.into(), index);
            }
            for (flag, _) in signature.flags.intersection(denials).iter_names() {
                warnings.push(format!(
                    "cleared {flag} in {site}, so that the shader can reach the buffer"
                ));
            }
            signature.flags.remove(denials);
            Ok(Verdict::Keep)
        })?;
        warnings.into_iter().for_each(|warning| shader.warn(warning));
        Ok(())
    }

    /// Why `signature` cannot gain the parameter, if it cannot.
    fn obstacle(&self, signature: &RootSignature, parameter: &ParameterKind) -> Option<String> {
        let (space, used, needed) = (self.binding.space, signature.dwords(), parameter.dwords());
        if space >= RootSignature::FIRST_RESERVED_SPACE {
            return Some(format!("it cannot bind the buffer in the reserved space {space:#X}"));
        }
        let limit = RootSignature::MAX_DWORDS;
        (used > limit - needed).then(|| {
            format!("it uses {used} of {limit} DWORDs, and the buffer needs {needed} more")
        })
    }

    fn in_use(&self, class: ResourceClass, user: &str) -> Error {
        let binding = self.binding.to_hlsl(class);
        Error::Refused(format!(
            "{binding} is in use by {user}; choose another with the option `register` or `space`"
        ))
    }
}
