//! Records the draw or dispatch, submits it and waits.

use anyhow::{Context, Result};
use ash::{ext, vk};
use dxil_spirv::ShaderStage;

use super::Allocations;
use super::descriptors::Descriptors;
use super::device::{Gpu, QUEUE_FAMILY};
use super::memory::{Allocation, Image, Object};
use super::pipeline::{self, Attachments};
use crate::arguments::{Launch, Pair};
use crate::resource::{Format, Kind, Resource};
use crate::translate::Program;

pub fn submit(
    gpu: &Gpu,
    program: &Program,
    descriptors: &Descriptors,
    allocations: &Allocations,
    launch: &Launch,
) -> Result<()> {
    let recorder = Recorder::begin(gpu, program, descriptors, launch)?;
    recorder.prepare_images(allocations);
    if program.has(ShaderStage::Compute) {
        recorder.dispatch()?;
    } else {
        recorder.draw(&Attachments::find(allocations)?)?;
    }
    recorder.finish()
}

/// A command buffer in the recording state, and what it is to run.
struct Recorder<'a> {
    gpu: &'a Gpu,
    program: &'a Program,
    descriptors: &'a Descriptors,
    launch: &'a Launch,
    commands: vk::CommandBuffer,
}

impl<'a> Recorder<'a> {
    fn begin(
        gpu: &'a Gpu,
        program: &'a Program,
        descriptors: &'a Descriptors,
        launch: &'a Launch,
    ) -> Result<Self> {
        let pool_info = vk::CommandPoolCreateInfo::default().queue_family_index(QUEUE_FAMILY);
        // SAFETY: a new buffer from a new pool is ready to begin.
        let commands = unsafe {
            let info = vk::CommandBufferAllocateInfo::default()
                .command_pool(gpu.device.create_command_pool(&pool_info, None)?)
                .command_buffer_count(1);
            let commands = gpu.device.allocate_command_buffers(&info)?[0];
            gpu.device.begin_command_buffer(commands, &Default::default())?;
            commands
        };
        Ok(Self { gpu, program, descriptors, launch, commands })
    }

    fn prepare_images(&self, allocations: &Allocations) {
        let barriers: Vec<_> = allocations
            .values()
            .filter_map(|allocation| match allocation.object {
                Object::Image(image) => Some(image),
                Object::Buffer { .. } => None,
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
            let resource = Resource { kind: Kind::Buffer, bytes: data.0.clone() };
            if let Object::Buffer { buffer, .. } = Allocation::new(self.gpu, &resource)?.object {
                // SAFETY: every buffer may hold vertices, and reads past its end give zero.
                unsafe {
                    self.gpu.device.cmd_bind_vertex_buffers(
                        self.commands,
                        binding,
                        &[buffer],
                        &[0],
                    );
                }
            }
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

    fn finish(self) -> Result<()> {
        let (device, commands) = (&self.gpu.device, [self.commands]);
        let submission = vk::SubmitInfo::default().command_buffers(&commands);
        // SAFETY: no rendering is under way, and nothing else uses the queue.
        unsafe {
            device.end_command_buffer(self.commands)?;
            let queue = device.get_device_queue(QUEUE_FAMILY, 0);
            device.queue_submit(queue, &[submission], vk::Fence::null())?;
            Ok(device.queue_wait_idle(queue)?)
        }
    }
}
