//! Compute and graphics pipelines, with Direct3D's conventions for the fixed-function state.

use anyhow::{Context, Result, bail, ensure};
use ash::vk;
use dxil_spirv::ShaderStage;

use super::Allocations;
use super::device::Gpu;
use super::memory::{Image, Object};
use crate::arguments::{Launch, Topology};
use crate::register::Register;
use crate::resource::Format;
use crate::translate::{Program, Shader};

/// The images that a draw renders to. They agree in size and sample count.
pub struct Attachments {
    /// Never empty.
    pub targets: Vec<Image>,
    pub depth: Option<Image>,
}

impl Attachments {
    pub fn find(allocations: &Allocations) -> Result<Self> {
        let mut attachments = Self { targets: Vec::new(), depth: None };
        for (&register, allocation) in allocations.range(Register::Target(0)..) {
            let Object::Image(image) = allocation.object else {
                bail!("{register} must be a texture");
            };
            let (shape, first) = (image.shape, attachments.targets.first().unwrap_or(&image).shape);
            ensure!(
                shape.extent.dimensions == 2
                    && (shape.extent.size, shape.samples) == (first.extent.size, first.samples),
                "{register} must have two dimensions, and the size and samples of target0"
            );
            let is_depth = register == Register::Depth;
            ensure!(is_depth == (shape.format == Format::D32), "{register} has the wrong format");
            if is_depth {
                attachments.depth = Some(image);
            } else {
                let next = Register::Target(attachments.targets.len() as u32);
                ensure!(register == next, "{register} is bound, but {next} is not");
                attachments.targets.push(image);
            }
        }
        Ok(attachments)
    }

    pub fn area(&self) -> vk::Rect2D {
        let [width, height, _] = self.targets[0].shape.extent.size;
        vk::Extent2D { width, height }.into()
    }

    /// The layers that every attachment has.
    pub fn layers(&self) -> u32 {
        self.targets.iter().chain(&self.depth).map(|image| image.shape.layers).min().unwrap_or(1)
    }

    /// Upside down, since Direct3D's y points up in clip space and Vulkan's down.
    fn viewport(&self) -> vk::Viewport {
        let size = self.area().extent;
        let (width, height) = (size.width as f32, size.height as f32);
        vk::Viewport { x: 0.0, y: height, width, height: -height, min_depth: 0.0, max_depth: 1.0 }
    }
}

pub fn compute(gpu: &Gpu, shader: &Shader, layout: vk::PipelineLayout) -> Result<vk::Pipeline> {
    let info = vk::ComputePipelineCreateInfo::default().stage(stage(gpu, shader)?).layout(layout);
    // SAFETY: the layout has a binding for each that the translator gave the shader.
    let made = unsafe { gpu.device.create_compute_pipelines(Default::default(), &[info], None) };
    Ok(made.map_err(|(_, error)| error).context("cannot create the pipeline")?[0])
}

/// Vertex input `n` comes from vertex buffer `n`, in `vertex_formats[n]`.
pub fn graphics(
    gpu: &Gpu,
    program: &Program,
    layout: vk::PipelineLayout,
    attachments: &Attachments,
    vertex_formats: &[Format],
    launch: &Launch,
) -> Result<vk::Pipeline> {
    let stages =
        program.shaders.iter().map(|shader| stage(gpu, shader)).collect::<Result<Vec<_>>>()?;

    let (buffers, attributes): (Vec<_>, Vec<_>) = (0..).zip(vertex_formats).map(input).unzip();
    let vertex_input = vk::PipelineVertexInputStateCreateInfo::default()
        .vertex_binding_descriptions(&buffers)
        .vertex_attribute_descriptions(&attributes);
    let assembly =
        vk::PipelineInputAssemblyStateCreateInfo::default().topology(match launch.topology {
            _ if program.has(ShaderStage::Hull) => vk::PrimitiveTopology::PATCH_LIST,
            Topology::Points => vk::PrimitiveTopology::POINT_LIST,
            Topology::Lines => vk::PrimitiveTopology::LINE_LIST,
            Topology::Triangles => vk::PrimitiveTopology::TRIANGLE_LIST,
            Topology::TriangleStrip => vk::PrimitiveTopology::TRIANGLE_STRIP,
        });
    let tessellation =
        vk::PipelineTessellationStateCreateInfo::default().patch_control_points(program.patch_size);

    let (viewports, scissors) = ([attachments.viewport()], [attachments.area()]);
    let viewport =
        vk::PipelineViewportStateCreateInfo::default().viewports(&viewports).scissors(&scissors);
    let rasterization = vk::PipelineRasterizationStateCreateInfo::default()
        .front_face(vk::FrontFace::CLOCKWISE)
        .line_width(1.0);
    let multisample = vk::PipelineMultisampleStateCreateInfo::default().rasterization_samples(
        vk::SampleCountFlags::from_raw(attachments.targets[0].shape.samples),
    );
    let depth = vk::PipelineDepthStencilStateCreateInfo::default()
        .depth_test_enable(attachments.depth.is_some())
        .depth_write_enable(true)
        .depth_compare_op(vk::CompareOp::LESS);

    let format = |image: &Image| image.shape.format.vulkan;
    let formats: Vec<_> = attachments.targets.iter().map(format).collect();
    let mut rendering = vk::PipelineRenderingCreateInfo::default()
        .color_attachment_formats(&formats)
        .depth_attachment_format(attachments.depth.as_ref().map(format).unwrap_or_default());
    let overwrite = vk::PipelineColorBlendAttachmentState::default()
        .color_write_mask(vk::ColorComponentFlags::RGBA);
    let blends = vec![overwrite; formats.len()];
    let blend = vk::PipelineColorBlendStateCreateInfo::default().attachments(&blends);

    let info = vk::GraphicsPipelineCreateInfo::default()
        .stages(&stages)
        .vertex_input_state(&vertex_input)
        .input_assembly_state(&assembly)
        .tessellation_state(&tessellation)
        .viewport_state(&viewport)
        .rasterization_state(&rasterization)
        .multisample_state(&multisample)
        .depth_stencil_state(&depth)
        .color_blend_state(&blend)
        .layout(layout)
        .push_next(&mut rendering);
    // SAFETY: the stages form a pipeline, and the layout has a binding for each that they use.
    let made = unsafe { gpu.device.create_graphics_pipelines(Default::default(), &[info], None) };
    Ok(made.map_err(|(_, error)| error).context("cannot create the pipeline")?[0])
}

fn input(
    (location, format): (u32, &Format),
) -> (vk::VertexInputBindingDescription, vk::VertexInputAttributeDescription) {
    let binding = location;
    (
        vk::VertexInputBindingDescription::default().binding(binding).stride(format.texel_size),
        vk::VertexInputAttributeDescription { location, binding, format: format.vulkan, offset: 0 },
    )
}

pub fn stage(gpu: &Gpu, shader: &Shader) -> Result<vk::PipelineShaderStageCreateInfo<'static>> {
    let stage = match shader.stage {
        ShaderStage::Compute => vk::ShaderStageFlags::COMPUTE,
        ShaderStage::Amplification => vk::ShaderStageFlags::TASK_EXT,
        ShaderStage::Mesh => vk::ShaderStageFlags::MESH_EXT,
        ShaderStage::Vertex => vk::ShaderStageFlags::VERTEX,
        ShaderStage::Hull => vk::ShaderStageFlags::TESSELLATION_CONTROL,
        ShaderStage::Domain => vk::ShaderStageFlags::TESSELLATION_EVALUATION,
        ShaderStage::Geometry => vk::ShaderStageFlags::GEOMETRY,
        ShaderStage::Pixel => vk::ShaderStageFlags::FRAGMENT,
        ShaderStage::RayGeneration => vk::ShaderStageFlags::RAYGEN_KHR,
        ShaderStage::Miss => vk::ShaderStageFlags::MISS_KHR,
        ShaderStage::ClosestHit => vk::ShaderStageFlags::CLOSEST_HIT_KHR,
        ShaderStage::AnyHit => vk::ShaderStageFlags::ANY_HIT_KHR,
        ShaderStage::Intersection => vk::ShaderStageFlags::INTERSECTION_KHR,
        ShaderStage::Callable => vk::ShaderStageFlags::CALLABLE_KHR,
        other => bail!("the harness cannot run {other:?} shaders"),
    };
    let info = vk::ShaderModuleCreateInfo::default().code(&shader.spirv);
    // SAFETY: the code is the translator's output.
    let module = unsafe { gpu.device.create_shader_module(&info, None) }?;
    Ok(vk::PipelineShaderStageCreateInfo::default().stage(stage).module(module).name(c"main"))
}
