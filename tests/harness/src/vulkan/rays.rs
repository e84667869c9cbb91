//! The ray-tracing pipeline and its shader table.

use anyhow::{Context, Result};
use ash::khr::ray_tracing_pipeline::Device;
use ash::vk;
use dxil_spirv::ShaderStage;

use super::device::Gpu;
use super::memory::Buffer;
use super::pipeline::stage;
use crate::shader_table::Record;
use crate::translate::Program;

/// How deep `TraceRay` may nest.
const RECURSION_DEPTH: u32 = 8;
/// Vulkan fixes the size of a handle, and no device aligns a table to more than this stride.
const HANDLE_BYTES: usize = 32;
const RECORD_BYTES: usize = 64;

pub struct RayPipeline {
    pub handle: vk::Pipeline,
    /// The records for ray generation, misses, hits and calls.
    pub regions: [vk::StridedDeviceAddressRegionKHR; 4],
}

impl RayPipeline {
    pub fn new(
        gpu: &Gpu,
        device: &Device,
        program: &Program,
        layout: vk::PipelineLayout,
    ) -> Result<Self> {
        let stages = program.shaders.iter().map(|it| stage(gpu, it)).collect::<Result<Vec<_>>>()?;
        let groups = Vec::from_iter(program.table.0.iter().flatten().map(|it| group(program, it)));
        let info = vk::RayTracingPipelineCreateInfoKHR::default()
            .stages(&stages)
            .groups(&groups)
            .max_pipeline_ray_recursion_depth(RECURSION_DEPTH)
            .layout(layout);
        let (now, no_cache, count) = (Default::default(), Default::default(), groups.len());
        // SAFETY: each group names stages of its kind, and the layout has all of their bindings.
        let made = unsafe { device.create_ray_tracing_pipelines(now, no_cache, &[info], None) };
        let handle = made.map_err(|(_, error)| error).context("cannot create the pipeline")?[0];
        // SAFETY: the pipeline has `count` groups.
        let handles = unsafe {
            device.get_ray_tracing_shader_group_handles(
                handle,
                0,
                count as u32,
                count * HANDLE_BYTES,
            )
        }?;

        let padding = [0; RECORD_BYTES - HANDLE_BYTES];
        let records = handles.chunks(HANDLE_BYTES).flat_map(|it| [it, &padding].concat());
        let mut next = Buffer::holding(gpu, &Vec::from_iter(records))?.address(gpu);
        let regions = program.table.0.each_ref().map(|records| {
            let (stride, size) = (RECORD_BYTES as u64, (records.len() * RECORD_BYTES) as u64);
            // Without a table, a ray that misses or hits runs nothing.
            let device_address = if size == 0 { 0 } else { next };
            next += size;
            vk::StridedDeviceAddressRegionKHR { device_address, stride, size }
        });
        Ok(Self { handle, regions })
    }
}

fn group(program: &Program, record: &Record) -> vk::RayTracingShaderGroupCreateInfoKHR<'static> {
    use ShaderStage::{AnyHit, Callable, ClosestHit, Intersection, Miss, RayGeneration};
    use vk::RayTracingShaderGroupTypeKHR as Type;
    let find = |stages: &[ShaderStage]| {
        let found = record.iter().find(|&&shader| stages.contains(&program.shaders[shader].stage));
        found.map_or(vk::SHADER_UNUSED_KHR, |&shader| shader as u32)
    };
    let (general, intersection) = (find(&[RayGeneration, Miss, Callable]), find(&[Intersection]));
    vk::RayTracingShaderGroupCreateInfoKHR::default()
        .ty(match (general, intersection) {
            (vk::SHADER_UNUSED_KHR, vk::SHADER_UNUSED_KHR) => Type::TRIANGLES_HIT_GROUP,
            (vk::SHADER_UNUSED_KHR, _) => Type::PROCEDURAL_HIT_GROUP,
            _ => Type::GENERAL,
        })
        .general_shader(general)
        .closest_hit_shader(find(&[ClosestHit]))
        .any_hit_shader(find(&[AnyHit]))
        .intersection_shader(intersection)
}
