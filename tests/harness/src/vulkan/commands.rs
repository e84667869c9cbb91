//! Records the draw or dispatch, submits it and waits.

use anyhow::{Context, Result};
use ash::{ext, khr, vk};
use dxil_spirv::ShaderStage;

use super::Allocations;
use super::descriptors::Descriptors;
use super::device::Gpu;
use super::memory::{Buffer, Image, Object};
use super::pipeline::{self, Attachments};
use super::rays::RayPipeline;
use crate::arguments::{Launch, Pair};
use crate::resource::Format;
use crate::translate::Program;

pub fn submit(
    gpu: &Gpu,
    program: &Program,
    descriptors: &Descriptors,
    allocations: &Allocations,
    launch: &Launch,
) -> Result<()> {
    gpu.submit(|commands| {
        let recorder = Recorder { gpu, program, descriptors, launch, commands };
        recorder.prepare_images(allocations);
        if program.has(ShaderStage::Compute) {
            recorder.dispatch()
        } else if program.has(ShaderStage::RayGeneration) {
            recorder.dispatch_rays()
        } else {
            recorder.draw(&Attachments::find(allocations)?)
        }
    })
}

/// A command buffer in the recording state, and what it is to run.
struct Recorder<'a> {
    gpu: &'a Gpu,
    program: &'a Program,
    descriptors: &'a Descriptors,
    launch: &'a Launch,
    commands: vk::CommandBuffer,
}

impl Recorder<'_> {
    fn prepare_images(&self, allocations: &Allocations) {
        let barriers: Vec<_> = allocations
            .values()
            .filter_map(|allocation| match allocation.object {
                Object::Image(image) => Some(image),
                Object::Buffer { .. } | Object::Scene(_) => None,
            })
            .map(|image| {
                vk::ImageMemoryBarrier2::default()
                    .image(image.handle)
                    .subresource_range(image.everything())
                    .dst_stage_mask(vk::PipelineStageFlags2::ALL_COMMANDS)
                    .old_layout(vk::ImageLayout::PREINITIALIZED)
                    .new_layout(vk::ImageLayout::GENERAL)
            })
            .collect();
        let info = vk::DependencyInfo::default().image_memory_barriers(&barriers);
        // SAFETY: each image is still in the layout that it was created in.
        unsafe { self.gpu.device.cmd_pipeline_barrier2(self.commands, &info) };
    }

    fn dispatch(&self) -> Result<()> {
        let pipeline =
            pipeline::compute(self.gpu, &self.program.shaders[0], self.descriptors.layout)?;
        self.bind(vk::PipelineBindPoint::COMPUTE, pipeline);
        let [x, y, z] = self.launch.dispatch.size;
        // SAFETY: a compute pipeline and its descriptors are bound.
        unsafe { self.gpu.device.cmd_dispatch(self.commands, x, y, z) };
        Ok(())
    }

    fn dispatch_rays(&self) -> Result<()> {
        let device = khr::ray_tracing_pipeline::Device::new(&self.gpu.instance, &self.gpu.device);
        let pipeline = RayPipeline::new(self.gpu, &device, self.program, self.descriptors.layout)?;
        self.bind(vk::PipelineBindPoint::RAY_TRACING_KHR, pipeline.handle);
        let ([generation, miss, hit, call], [x, y, z]) =
            (&pipeline.regions, self.launch.dispatch.size);
        // SAFETY: the regions hold the bound pipeline's handles.
        unsafe { device.cmd_trace_rays(self.commands, generation, miss, hit, call, x, y, z) };
        Ok(())
    }

    fn draw(&self, attachments: &Attachments) -> Result<()> {
        let Self { gpu, program, launch, commands, .. } = *self;
        let formats = self.bind_vertex_buffers()?;
        let layout = self.descriptors.layout;
        let pipeline = pipeline::graphics(gpu, program, layout, attachments, &formats, launch)?;
        self.bind(vk::PipelineBindPoint::GRAPHICS, pipeline);

        let attach = |image: &Image| {
            Ok(vk::RenderingAttachmentInfo::default()
                .image_view(image.view(gpu, vk::ImageViewType::TYPE_2D_ARRAY)?)
                .image_layout(vk::ImageLayout::GENERAL))
        };
        let targets = attachments.targets.iter().map(attach).collect::<Result<Vec<_>>>()?;
        let depth = attachments.depth.as_ref().map(attach).transpose()?.unwrap_or_default();
        let info = vk::RenderingInfo::default()
            .render_area(attachments.area())
            .layer_count(attachments.layers())
            .color_attachments(&targets)
            .depth_attachment(&depth);

        // SAFETY: the bound pipeline was made for these attachments and this kind of draw.
        unsafe {
            gpu.device.cmd_begin_rendering(commands, &info);
            if program.has(ShaderStage::Mesh) {
                let [x, y, z] = launch.dispatch.size;
                ext::mesh_shader::Device::new(&gpu.instance, &gpu.device)
                    .cmd_draw_mesh_tasks(commands, x, y, z);
            } else {
                gpu.device.cmd_draw(commands, launch.draw, launch.instances, 0, 0);
            }
            gpu.device.cmd_end_rendering(commands);
        }
        Ok(())
    }

    /// Binds one buffer for each vertex input, and returns their formats.
    fn bind_vertex_buffers(&self) -> Result<Vec<Format>> {
        let mut formats = Vec::new();
        for (binding, input) in (0..).zip(&self.program.vertex_inputs) {
            let given = self.launch.attributes.iter().find(|attribute| attribute.key == *input);
            let Pair { key: format, value: data } = &given
                .with_context(|| format!("no --attribute for {}{}", input.name, input.index))?
                .value;
            let buffer = Buffer::holding(self.gpu, &data.0)?.handle;
            // SAFETY: every buffer may hold vertices, and reads past its end give zero.
            unsafe {
                self.gpu.device.cmd_bind_vertex_buffers(self.commands, binding, &[buffer], &[0])
            };
            formats.push(*format);
        }
        Ok(formats)
    }

    fn bind(&self, point: vk::PipelineBindPoint, pipeline: vk::Pipeline) {
        let Descriptors { layout, set } = *self.descriptors;
        // SAFETY: the pipeline was made with this layout, and every descriptor has been written.
        unsafe {
            self.gpu.device.cmd_bind_pipeline(self.commands, point, pipeline);
            self.gpu.device.cmd_bind_descriptor_sets(self.commands, point, layout, 0, &[set], &[]);
        }
    }
}
