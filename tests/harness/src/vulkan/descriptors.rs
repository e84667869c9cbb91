//! The descriptor set that gives each shader the resources on its registers.

use anyhow::{Context, Result, bail};
use ash::vk::{self, DescriptorType, ImageViewType};
use dxil_spirv::binding::ResourceKind;

use super::Allocations;
use super::device::Gpu;
use super::memory::Object;
use crate::register::{Class, Register};
use crate::translate::{Program, Slot};

/// Descriptors in an unbounded array or a heap.
const UNBOUNDED_COUNT: u32 = 256;

pub struct Descriptors {
    pub layout: vk::PipelineLayout,
    pub set: vk::DescriptorSet,
}

/// The payload of one descriptor write.
enum Descriptor {
    Buffer(vk::DescriptorBufferInfo),
    Texels(vk::BufferView),
    Image(vk::DescriptorImageInfo),
    Scene(vk::AccelerationStructureKHR),
}

impl Descriptors {
    /// A single resource must be bound. Elements of arrays and heaps may be left out: they read as
    /// zero.
    pub fn new(gpu: &Gpu, program: &Program, bound: &Allocations, linear: bool) -> Result<Self> {
        let descriptors = Self::allocate(gpu, &program.slots)?;
        let sampler = create_sampler(gpu, linear)?;
        for (binding, slot) in (0..).zip(&program.slots) {
            for element in 0..slot.length() {
                let register = slot.first.with_index(slot.first.index() + element);
                let descriptor = match bound.get(&register) {
                    _ if slot.class == Class::Sampler => {
                        Descriptor::Image(vk::DescriptorImageInfo { sampler, ..Default::default() })
                    }
                    Some(allocation) if slot.accepts(allocation.object) => {
                        slot.describe(gpu, allocation.object)?
                    }
                    None if slot.length() > 1 => slot.null(),
                    // One heap holds every kind, but it has a slot for each.
                    Some(_) if matches!(register, Register::Heap(_)) => slot.null(),
                    _ => bail!("a shader needs a {:?} at {register}", slot.kind),
                };
                let write = vk::WriteDescriptorSet::default()
                    .dst_set(descriptors.set)
                    .dst_binding(binding)
                    .dst_array_element(element)
                    .descriptor_type(slot.descriptor_type());
                descriptor.write(gpu, write);
            }
        }
        Ok(descriptors)
    }

    fn allocate(gpu: &Gpu, slots: &[Slot]) -> Result<Self> {
        let mut bindings = Vec::new();
        // A pool may not be empty.
        let mut sizes = vec![vk::DescriptorPoolSize::default().descriptor_count(1)];
        for (binding, slot) in (0..).zip(slots) {
            let (ty, descriptor_count) = (slot.descriptor_type(), slot.length());
            sizes.push(vk::DescriptorPoolSize { ty, descriptor_count });
            bindings.push(
                vk::DescriptorSetLayoutBinding::default()
                    .binding(binding)
                    .descriptor_type(ty)
                    .descriptor_count(descriptor_count)
                    .stage_flags(vk::ShaderStageFlags::ALL),
            );
        }

        let set_info = vk::DescriptorSetLayoutCreateInfo::default().bindings(&bindings);
        let pool_info = vk::DescriptorPoolCreateInfo::default().max_sets(1).pool_sizes(&sizes);
        // SAFETY: binding numbers are distinct, and the pool has room for exactly this set.
        unsafe {
            let layouts = [gpu.device.create_descriptor_set_layout(&set_info, None)?];
            let layout_info = vk::PipelineLayoutCreateInfo::default().set_layouts(&layouts);
            let allocate_info = vk::DescriptorSetAllocateInfo::default()
                .descriptor_pool(gpu.device.create_descriptor_pool(&pool_info, None)?)
                .set_layouts(&layouts);
            Ok(Self {
                layout: gpu.device.create_pipeline_layout(&layout_info, None)?,
                set: gpu.device.allocate_descriptor_sets(&allocate_info)?[0],
            })
        }
    }
}

impl Descriptor {
    fn write(&self, gpu: &Gpu, place: vk::WriteDescriptorSet<'_>) {
        let mut scenes = vk::WriteDescriptorSetAccelerationStructureKHR::default();
        let write = match self {
            Self::Scene(scene) => {
                scenes = scenes.acceleration_structures(std::slice::from_ref(scene));
                place.descriptor_count(1).push_next(&mut scenes)
            }
            Self::Buffer(info) => place.buffer_info(std::slice::from_ref(info)),
            Self::Texels(view) => place.texel_buffer_view(std::slice::from_ref(view)),
            Self::Image(info) => place.image_info(std::slice::from_ref(info)),
        };
        // SAFETY: the slot that gave the descriptor its variant also gave `place` its type.
        unsafe { gpu.device.update_descriptor_sets(&[write], &[]) };
    }
}

impl Slot {
    fn length(&self) -> u32 {
        self.count.unwrap_or(UNBOUNDED_COUNT)
    }

    fn descriptor_type(&self) -> DescriptorType {
        use ResourceKind::{
            RawBuffer, RtAccelerationStructure, StructuredBuffer, TBuffer, TypedBuffer,
        };
        match (self.class, self.kind) {
            (Class::Sampler, _) => DescriptorType::SAMPLER,
            (Class::ConstantBuffer, _) => DescriptorType::UNIFORM_BUFFER,
            (_, RtAccelerationStructure) => DescriptorType::ACCELERATION_STRUCTURE_KHR,
            (_, RawBuffer | StructuredBuffer) => DescriptorType::STORAGE_BUFFER,
            (Class::Srv, TypedBuffer | TBuffer) => DescriptorType::UNIFORM_TEXEL_BUFFER,
            (_, TypedBuffer) => DescriptorType::STORAGE_TEXEL_BUFFER,
            (Class::Srv, _) => DescriptorType::SAMPLED_IMAGE,
            _ => DescriptorType::STORAGE_IMAGE,
        }
    }

    /// The view that a texture slot needs, and the dimensions of the textures that have one.
    fn view_type(&self) -> Option<(ImageViewType, usize)> {
        use ResourceKind as Kind;
        Some(match self.kind {
            Kind::Texture1D => (ImageViewType::TYPE_1D, 1),
            Kind::Texture1DArray => (ImageViewType::TYPE_1D_ARRAY, 1),
            Kind::Texture2D | Kind::Texture2DMs => (ImageViewType::TYPE_2D, 2),
            Kind::Texture2DArray | Kind::Texture2DMsArray => (ImageViewType::TYPE_2D_ARRAY, 2),
            Kind::TextureCube => (ImageViewType::CUBE, 2),
            Kind::TextureCubeArray => (ImageViewType::CUBE_ARRAY, 2),
            Kind::Texture3D => (ImageViewType::TYPE_3D, 3),
            _ => return None,
        })
    }

    fn accepts(&self, object: Object) -> bool {
        match (self.null(), object) {
            (Descriptor::Buffer(_), Object::Buffer { .. })
            | (Descriptor::Scene(_), Object::Scene(_)) => true,
            (Descriptor::Texels(_), Object::Buffer { format, .. }) => format.is_some(),
            (Descriptor::Image(_), Object::Image(image)) => self
                .view_type()
                .is_some_and(|(_, dimensions)| dimensions == image.shape.extent.dimensions),
            _ => false,
        }
    }

    fn null(&self) -> Descriptor {
        match self.descriptor_type() {
            DescriptorType::UNIFORM_BUFFER | DescriptorType::STORAGE_BUFFER => {
                Descriptor::Buffer(vk::DescriptorBufferInfo::default().range(vk::WHOLE_SIZE))
            }
            DescriptorType::UNIFORM_TEXEL_BUFFER | DescriptorType::STORAGE_TEXEL_BUFFER => {
                Descriptor::Texels(vk::BufferView::null())
            }
            DescriptorType::ACCELERATION_STRUCTURE_KHR => Descriptor::Scene(Default::default()),
            _ => Descriptor::Image(vk::DescriptorImageInfo::default()),
        }
    }

    /// The descriptor of an object that this slot accepts.
    fn describe(&self, gpu: &Gpu, object: Object) -> Result<Descriptor> {
        Ok(match (self.null(), object) {
            (Descriptor::Texels(_), Object::Buffer { buffer, size, format: Some(format) }) => {
                let info = vk::BufferViewCreateInfo::default()
                    .buffer(buffer)
                    .format(format.vulkan)
                    .range(size - size % u64::from(format.texel_size));
                // SAFETY: the range is whole texels inside the buffer.
                Descriptor::Texels(unsafe { gpu.device.create_buffer_view(&info, None) }?)
            }
            (_, Object::Buffer { buffer, size, .. }) => {
                // A constant buffer includes the padding of its last row.
                let range = if self.class == Class::ConstantBuffer { vk::WHOLE_SIZE } else { size };
                Descriptor::Buffer(vk::DescriptorBufferInfo { buffer, offset: 0, range })
            }
            (_, Object::Scene(scene)) => Descriptor::Scene(scene),
            (_, Object::Image(image)) => {
                let (view_type, _) = self.view_type().context("the slot takes no texture")?;
                Descriptor::Image(
                    vk::DescriptorImageInfo::default()
                        .image_view(image.view(gpu, view_type)?)
                        .image_layout(vk::ImageLayout::GENERAL),
                )
            }
        })
    }
}

fn create_sampler(gpu: &Gpu, linear: bool) -> Result<vk::Sampler> {
    let (filter, mip_filter) = if linear {
        (vk::Filter::LINEAR, vk::SamplerMipmapMode::LINEAR)
    } else {
        (vk::Filter::NEAREST, vk::SamplerMipmapMode::NEAREST)
    };
    let info = vk::SamplerCreateInfo::default()
        .mag_filter(filter)
        .min_filter(filter)
        .mipmap_mode(mip_filter)
        .max_lod(vk::LOD_CLAMP_NONE);
    // SAFETY: a plain sampler that needs no feature.
    Ok(unsafe { gpu.device.create_sampler(&info, None) }?)
}
