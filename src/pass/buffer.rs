//! The buffer through which an instrumented shader talks to the application.
//!
//! A pass lists [`REGISTER`] and [`SPACE`] among its options, reads them into a [`BufferSlot`],
//! names its [`Buffer`] in [`Pass::buffers`](super::Pass::buffers), and calls
//! [`BufferSlot::add_raw_uav`] on each shader.

use inkwell::types::StructType;

use super::{OptionInfo, Options, PassInfo};
use crate::container::root_signature::{Descriptor, Flags, Parameter, ParameterKind, Visibility};
use crate::container::{RootSignature, RootSignatureSite};
use crate::dxil::resources::{Binding, Resource, ResourceClass, ResourceKind, ResourceType};
use crate::dxil::{Instrumentation, Shader, Stage, Verdict, root_bindings};
use crate::{Diagnostic, Error, Result};

/// The buffer's register.
pub const REGISTER: OptionInfo = OptionInfo::integer(
    "register",
    0,
    u32::MAX - 1,
    "The buffer's register, instead of the lowest that no earlier pass has",
)
.default("0");

/// The buffer's space. PIX expects 0xFFFFFFFE, which Direct3D does not let an application bind.
pub const SPACE: OptionInfo =
    OptionInfo::integer("space", 0, u32::MAX - 1, "The buffer's register space")
        .default("65000")
        .dxc_default("0xFFFFFFFE");

/// Where a pass binds its buffer.
#[derive(Clone, Copy, Debug)]
pub struct BufferSlot {
    pass: PassInfo,
    as_uav: Binding,
    as_constants: Binding,
}

impl BufferSlot {
    /// Reads [`REGISTER`] and [`SPACE`].
    pub fn new(options: &Options) -> Result<Self> {
        let (first, space) = (options.u32(&REGISTER)?, options.u32(&SPACE)?);
        let binding = |class| {
            let mut binding = Binding::single(first, space);
            while !options.is_given(&REGISTER) && options.taken.contains(&(class, binding)) {
                binding.lower_bound += 1;
            }
            binding
        };
        Ok(Self {
            pass: options.info(),
            as_uav: binding(ResourceClass::Uav),
            as_constants: binding(ResourceClass::CBuffer),
        })
    }

    /// A `RWByteAddressBuffer` of `size` bytes in this slot. Give 0 if each shader needs its own.
    pub fn raw_uav(&self, size: u32) -> Buffer {
        Buffer::new(self.pass, ResourceClass::Uav, self.as_uav, size)
    }

    /// A constant buffer of `size` bytes in this slot.
    pub fn constant_buffer(&self, size: u32) -> Buffer {
        Buffer::new(self.pass, ResourceClass::CBuffer, self.as_constants, size)
    }

    /// Declares a `RWByteAddressBuffer` of `size` bytes, appends it to each global root signature,
    /// and reports it. Fails if the binding is in use.
    pub fn add_raw_uav<'ctx>(
        &self,
        shader: &mut Shader<'ctx>,
        name: &str,
        size: u32,
    ) -> Result<Resource<'ctx>> {
        self.raw_uav(size).add_raw_uav(shader, name)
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
        self.constant_buffer(size).add(shader, name, ty, contents)
    }
}

/// A buffer that a pass binds. What it does to a root signature follows from the pipeline's text
/// alone, so shaders that shared one still do.
#[derive(Clone, Debug)]
pub struct Buffer {
    stages: &'static [Stage],
    class: ResourceClass,
    is_root_constant: bool,
    report: Instrumentation,
}

impl Buffer {
    pub(crate) fn new(pass: PassInfo, class: ResourceClass, binding: Binding, size: u32) -> Self {
        let report = Instrumentation {
            pass: pass.name.into(),
            binding: binding.to_hlsl(class),
            register: binding.lower_bound,
            space: binding.space,
            buffer_size: size,
            ..Instrumentation::default()
        };
        Self { stages: pass.stages, class, is_root_constant: false, report }
    }

    /// One word that the application sets in the root signature itself.
    pub(crate) fn root_constant(pass: PassInfo, binding: Binding) -> Self {
        Self { is_root_constant: true, ..Self::new(pass, ResourceClass::CBuffer, binding, 4) }
    }

    /// Adds a number that the report gives with the buffer, such as one that decoding needs.
    pub fn with_detail(mut self, name: &str, value: u32) -> Self {
        self.report.details.insert(name.into(), value);
        self
    }

    pub(crate) fn place(&self) -> (ResourceClass, Binding) {
        (self.class, Binding::single(self.report.register, self.report.space))
    }

    pub(crate) fn add_raw_uav<'ctx>(
        &self,
        shader: &mut Shader<'ctx>,
        name: &str,
    ) -> Result<Resource<'ctx>> {
        let hlsl_type = shader
            .builder()
            .named_struct("struct.RWByteAddressBuffer", &[shader.context().i32_type().into()]);
        let ty = ResourceType::new(ResourceClass::Uav, ResourceKind::RawBuffer);
        self.add(shader, name, ty, hlsl_type)
    }

    fn add<'ctx>(
        &self,
        shader: &mut Shader<'ctx>,
        name: &str,
        ty: ResourceType,
        hlsl_type: StructType<'ctx>,
    ) -> Result<Resource<'ctx>> {
        self.claim(shader)?;
        shader.add_resource(name, self.place().1, ty, hlsl_type)
    }

    /// Does all but declare the resource.
    pub(crate) fn claim(&self, shader: &mut Shader<'_>) -> Result<()> {
        let (class, binding) = self.place();
        let is_in_the_way = |resource: &Resource<'_>| {
            resource.ty.class == class && resource.binding.is_some_and(|it| it.overlaps(binding))
        };
        // Names cost a second module, so they are looked up only for the message.
        if let Some(index) = shader.resources()?.iter().position(is_in_the_way) {
            return Err(self.in_use(&shader.named_resources()?[index].to_string()));
        }
        let report = self.extend_root_signatures(shader)?;
        shader.notes().instrumentation.push(report);
        Ok(())
    }

    /// Adds the root parameter to a shader that was not given the buffer itself.
    pub(crate) fn reserve(&self, shader: &mut Shader<'_>) -> Result<()> {
        if shader.notes().instrumentation.iter().any(|added| added.binding == self.report.binding) {
            return Ok(());
        }
        let report = self.extend_root_signatures(shader)?;
        if report.root_parameter_index.is_some() {
            shader.notes().instrumentation.push(report);
        }
        Ok(())
    }

    fn extend_root_signatures(&self, shader: &mut Shader<'_>) -> Result<Instrumentation> {
        let (class, binding) = self.place();
        let (parameter, denials) = (self.parameter(), self.denials());
        let mut report = self.report.clone();
        let mut warnings = Vec::new();
        shader.edit_root_signatures(|site, signature| {
            if let Some(taken) = root_bindings(signature)
                .find(|bound| bound.overlaps(class, binding, parameter.visibility))
            {
                return Err(self.in_use(&format!("{} of {site}", taken.owner)));
            }
            if matches!(site, RootSignatureSite::Local(_)) {
                return Ok(Verdict::Keep);
            }
            if let Some(obstacle) = self.obstacle(signature, &parameter.kind) {
                return Ok(Verdict::Drop(obstacle));
            }
            let index = signature.parameters.len() as u32;
            signature.parameters.push(parameter.clone());
            report.root_parameter_index.get_or_insert(index);
            if let RootSignatureSite::Global(name) = site {
                report.root_parameter_indices.insert(name.into(), index);
            }
            for (flag, _) in signature.flags.intersection(denials).iter_names() {
                let message =
                    format!("cleared {flag} in {site}, so that the shader can reach the buffer");
                warnings.push(Diagnostic::warning("root-access-allowed", message));
            }
            signature.flags.remove(denials);
            Ok(Verdict::Keep)
        })?;
        warnings.into_iter().for_each(|warning| shader.diagnose(warning));
        Ok(report)
    }

    fn parameter(&self) -> Parameter {
        let visibility = if let [only] = self.stages { only.visibility() } else { Visibility::All };
        let Instrumentation { register, space, .. } = self.report;
        let descriptor = Descriptor { register, space, ..Descriptor::default() };
        let kind = match self.class {
            ResourceClass::Uav => ParameterKind::Uav(descriptor),
            _ if self.is_root_constant => ParameterKind::Constants { register, space, count: 1 },
            _ => ParameterKind::Cbv(descriptor),
        };
        Parameter { visibility, kind }
    }

    /// The flags that would keep a served stage from the buffer.
    fn denials(&self) -> Flags {
        let stages = (0..).map_while(Stage::from_repr);
        let served = stages.filter(|stage| self.stages.is_empty() || self.stages.contains(stage));
        served.map(|stage| stage.visibility().deny_flag()).collect()
    }

    /// Why `signature` cannot gain the parameter, if it cannot.
    fn obstacle(&self, signature: &RootSignature, parameter: &ParameterKind) -> Option<String> {
        let (space, used, needed) = (self.report.space, signature.dwords(), parameter.dwords());
        if space >= RootSignature::FIRST_RESERVED_SPACE {
            return Some(format!("it cannot bind the buffer in the reserved space {space:#X}"));
        }
        let limit = RootSignature::MAX_DWORDS;
        (used > limit - needed).then(|| {
            format!("it uses {used} of {limit} DWORDs, and the buffer needs {needed} more")
        })
    }

    fn in_use(&self, user: &str) -> Error {
        let binding = &self.report.binding;
        Error::Refused(format!(
            "{binding} is in use by {user}; choose another with the option `register` or `space`"
        ))
    }
}
