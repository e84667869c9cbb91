//! Buffers and images in memory that the host reads and writes directly.
//!
//! Vulkan has no way to copy single samples in or out of an image. Lavapipe stores a multisampled
//! image as one whole linear image for each sample, so the harness addresses them itself.

use std::ops::Range;

use anyhow::{Result, anyhow, bail, ensure};
use ash::vk;

use super::device::Gpu;
use super::scene;
use crate::resource::{Format, Kind, Resource, Shape};

/// A constant buffer is read in rows of this many bytes.
const BUFFER_ALIGNMENT: usize = 16;

pub struct Allocation {
    pub object: Object,
    kind: Kind,
    memory: &'static mut [u8],
    /// The parts of `memory` that hold the resource's bytes, in order.
    rows: Vec<Range<usize>>,
}

#[derive(Clone, Copy)]
pub enum Object {
    Buffer { buffer: vk::Buffer, size: u64, format: Option<Format> },
    Image(Image),
    Scene(vk::AccelerationStructureKHR),
}

/// A buffer that may be put to any use.
pub struct Buffer {
    pub handle: vk::Buffer,
    pub size: usize,
    memory: &'static mut [u8],
}

#[derive(Clone, Copy)]
pub struct Image {
    pub handle: vk::Image,
    pub shape: Shape,
}

impl Allocation {
    /// `is_opaque` is for the primitives of an acceleration structure.
    pub fn new(gpu: &Gpu, resource: &Resource, is_opaque: bool) -> Result<Self> {
        let Resource { kind, ref bytes } = *resource;
        if let Kind::Texture(shape) = kind {
            return Self::image(gpu, shape)?.filled(bytes);
        }
        let buffer = Buffer::holding(gpu, bytes)?;
        let view =
            |format| Object::Buffer { buffer: buffer.handle, size: buffer.size as u64, format };
        let object = match kind {
            Kind::Scene(primitive) => {
                Object::Scene(scene::build(gpu, primitive, &buffer, is_opaque)?)
            }
            Kind::TypedBuffer(format) => view(Some(format)),
            _ => view(None),
        };
        Ok(Self {
            object,
            kind,
            memory: buffer.memory,
            rows: std::iter::once(0..buffer.size).collect(),
        })
    }

    fn filled(self, bytes: &[u8]) -> Result<Self> {
        let size = bytes.len();
        let capacity: usize = self.rows.iter().map(Range::len).sum();
        ensure!(capacity.is_multiple_of(size), "{size} bytes do not fill a texture of {capacity}");

        let contents = bytes.repeat(capacity / size);
        let mut rest = &contents[..];
        for row in &self.rows {
            let bytes;
            (bytes, rest) = rest.split_at(row.len());
            self.memory[row.clone()].copy_from_slice(bytes);
        }
        Ok(self)
    }

    pub fn read(&self) -> Resource {
        let rows: Vec<_> = self.rows.iter().map(|row| &self.memory[row.clone()]).collect();
        Resource { kind: self.kind, bytes: rows.concat() }
    }

    fn image(gpu: &Gpu, shape: Shape) -> Result<Self> {
        let info = image_info(shape);
        check_support(gpu, &info)?;
        // SAFETY: the device supports `info`, and the new image is bound once, to memory made for it.
        let (handle, memory) = unsafe {
            let image = gpu.device.create_image(&info, None)?;
            let (memory, bytes) = allocate(gpu, gpu.device.get_image_memory_requirements(image))?;
            gpu.device.bind_image_memory(image, memory, 0)?;
            (image, bytes)
        };
        let image = Image { handle, shape };
        let rows = image.rows(gpu);
        Ok(Self { object: Object::Image(image), kind: Kind::Texture(shape), memory, rows })
    }
}

impl Buffer {
    pub fn holding(gpu: &Gpu, bytes: &[u8]) -> Result<Self> {
        use vk::BufferUsageFlags as Usage;
        let size = bytes.len();
        let info = vk::BufferCreateInfo::default()
            .size(size.next_multiple_of(BUFFER_ALIGNMENT) as u64)
            .usage(
                Usage::UNIFORM_BUFFER
                    | Usage::STORAGE_BUFFER
                    | Usage::UNIFORM_TEXEL_BUFFER
                    | Usage::STORAGE_TEXEL_BUFFER
                    | Usage::VERTEX_BUFFER
                    | Usage::SHADER_DEVICE_ADDRESS
                    | Usage::SHADER_BINDING_TABLE_KHR
                    | Usage::ACCELERATION_STRUCTURE_STORAGE_KHR
                    | Usage::ACCELERATION_STRUCTURE_BUILD_INPUT_READ_ONLY_KHR,
            );
        // SAFETY: the size is not zero, and the new buffer is bound once, to memory made for it.
        let (handle, memory) = unsafe {
            let buffer = gpu.device.create_buffer(&info, None)?;
            let (memory, bytes) = allocate(gpu, gpu.device.get_buffer_memory_requirements(buffer))?;
            gpu.device.bind_buffer_memory(buffer, memory, 0)?;
            (buffer, bytes)
        };
        memory[..size].copy_from_slice(bytes);
        memory[size..].fill(0);
        Ok(Self { handle, size, memory })
    }

    pub fn address(&self, gpu: &Gpu) -> vk::DeviceAddress {
        let info = vk::BufferDeviceAddressInfo::default().buffer(self.handle);
        // SAFETY: the buffer and its memory were made to have an address.
        unsafe { gpu.device.get_buffer_device_address(&info) }
    }
}

impl Image {
    pub fn everything(&self) -> vk::ImageSubresourceRange {
        let is_depth = self.shape.format == Format::D32;
        vk::ImageSubresourceRange::default()
            .aspect_mask(if is_depth {
                vk::ImageAspectFlags::DEPTH
            } else {
                vk::ImageAspectFlags::COLOR
            })
            .level_count(self.shape.mips)
            .layer_count(self.shape.layers)
    }

    pub fn view(&self, gpu: &Gpu, view_type: vk::ImageViewType) -> Result<vk::ImageView> {
        let info = vk::ImageViewCreateInfo::default()
            .image(self.handle)
            .view_type(view_type)
            .format(self.shape.format.vulkan)
            .subresource_range(self.everything());
        // SAFETY: the view has the image's own format and range.
        Ok(unsafe { gpu.device.create_image_view(&info, None) }?)
    }

    fn rows(&self, gpu: &Gpu) -> Vec<Range<usize>> {
        let Shape { format, layers, mips, samples, .. } = self.shape;
        let mut rows = Vec::new();
        for sample in 0..u64::from(samples) {
            for (mip, layer) in (0..mips).flat_map(|mip| (0..layers).map(move |n| (mip, n))) {
                let layout = self.layout(gpu, mip, layer);
                let sample_pitch = layout.array_pitch * u64::from(layers);
                let [width, height, depth] = self.shape.mip_size(mip).map(u64::from);
                for (z, y) in (0..depth).flat_map(|z| (0..height).map(move |y| (z, y))) {
                    let within = z * layout.depth_pitch + y * layout.row_pitch;
                    let start = sample * sample_pitch + layout.offset + within;
                    rows.push(
                        start as usize..(start + width * u64::from(format.texel_size)) as usize,
                    );
                }
            }
        }
        rows
    }

    fn layout(&self, gpu: &Gpu, mip_level: u32, array_layer: u32) -> vk::SubresourceLayout {
        let aspect_mask = self.everything().aspect_mask;
        let subresource = vk::ImageSubresource { aspect_mask, mip_level, array_layer };
        // SAFETY: the subresource exists, and lavapipe lays out every image linearly.
        unsafe { gpu.device.get_image_subresource_layout(self.handle, subresource) }
    }
}

fn image_info(shape: Shape) -> vk::ImageCreateInfo<'static> {
    use vk::ImageUsageFlags as Usage;
    let [width, height, depth] = shape.extent.size;
    let mut flags = vk::ImageCreateFlags::empty();
    if width == height && shape.layers.is_multiple_of(6) {
        flags |= vk::ImageCreateFlags::CUBE_COMPATIBLE;
    }
    vk::ImageCreateInfo::default()
        .flags(flags)
        .image_type(match shape.extent.dimensions {
            1 => vk::ImageType::TYPE_1D,
            2 => vk::ImageType::TYPE_2D,
            _ => vk::ImageType::TYPE_3D,
        })
        .format(shape.format.vulkan)
        .extent(vk::Extent3D { width, height, depth })
        .mip_levels(shape.mips)
        .array_layers(shape.layers)
        .samples(vk::SampleCountFlags::from_raw(shape.samples))
        .initial_layout(vk::ImageLayout::PREINITIALIZED)
        .usage(match shape.format {
            Format::D32 => Usage::SAMPLED | Usage::DEPTH_STENCIL_ATTACHMENT,
            _ => Usage::SAMPLED | Usage::STORAGE | Usage::COLOR_ATTACHMENT,
        })
}

fn check_support(gpu: &Gpu, info: &vk::ImageCreateInfo<'_>) -> Result<()> {
    // SAFETY: a query; what the device cannot make is an error.
    let limits = unsafe {
        gpu.instance.get_physical_device_image_format_properties(
            gpu.physical,
            info.format,
            info.image_type,
            info.tiling,
            info.usage,
            info.flags,
        )
    }
    .map_err(|_| anyhow!("lavapipe has no textures of this format"))?;

    let (size, most) = (info.extent, limits.max_extent);
    let samples = info.samples.as_raw();
    if !samples.is_power_of_two() || !limits.sample_counts.contains(info.samples) {
        bail!("lavapipe has no textures with {samples} samples");
    }
    ensure!(samples == 1 || info.mip_levels == 1, "a multisampled texture has one mip level");
    ensure!(
        size.width <= most.width
            && size.height <= most.height
            && size.depth <= most.depth
            && info.array_layers <= limits.max_array_layers
            && info.mip_levels <= size.width.max(size.height).max(size.depth).ilog2() + 1,
        "the texture is too large, or has too many mip levels"
    );
    Ok(())
}

fn allocate(
    gpu: &Gpu,
    needs: vk::MemoryRequirements,
) -> Result<(vk::DeviceMemory, &'static mut [u8])> {
    let mut flags =
        vk::MemoryAllocateFlagsInfo::default().flags(vk::MemoryAllocateFlags::DEVICE_ADDRESS);
    // Lavapipe's only memory type is host-visible and coherent.
    let info = vk::MemoryAllocateInfo::default()
        .allocation_size(needs.size)
        .memory_type_index(0)
        .push_next(&mut flags);
    // SAFETY: the mapping has `needs.size` bytes and lasts until the process ends. The device uses
    // it only inside `Gpu::submit`, which does not touch the slice and waits for the queue.
    unsafe {
        let memory = gpu.device.allocate_memory(&info, None)?;
        let start = gpu.device.map_memory(memory, 0, needs.size, vk::MemoryMapFlags::empty())?;
        Ok((memory, std::slice::from_raw_parts_mut(start.cast(), needs.size as usize)))
    }
}
