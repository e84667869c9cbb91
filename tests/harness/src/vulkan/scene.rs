//! Acceleration structures: one instance of one geometry, where it was given.

use anyhow::{Result, ensure};
use ash::khr::acceleration_structure::Device;
use ash::vk::{self, AccelerationStructureTypeKHR as Level};

use super::device::Gpu;
use super::memory::Buffer;
use crate::resource::Primitive;

const CORNER_BYTES: usize = 12;

/// Builds the top-level structure over the primitives in `buffer`.
pub fn build(
    gpu: &Gpu,
    primitive: Primitive,
    buffer: &Buffer,
    is_opaque: bool,
) -> Result<vk::AccelerationStructureKHR> {
    let corners = match primitive {
        Primitive::Triangle => 3,
        Primitive::Box => 2,
    };
    let stride = corners * CORNER_BYTES;
    ensure!(buffer.size.is_multiple_of(stride), "each primitive takes {} floats", stride / 4);
    let count = (buffer.size / stride) as u32;

    let data = vk::DeviceOrHostAddressConstKHR { device_address: buffer.address(gpu) };
    let geometry = vk::AccelerationStructureGeometryKHR::default().flags(if is_opaque {
        vk::GeometryFlagsKHR::OPAQUE
    } else {
        vk::GeometryFlagsKHR::NO_DUPLICATE_ANY_HIT_INVOCATION
    });
    let geometry = match primitive {
        Primitive::Triangle => {
            let triangles = vk::AccelerationStructureGeometryTrianglesDataKHR::default()
                .vertex_format(vk::Format::R32G32B32_SFLOAT)
                .vertex_data(data)
                .vertex_stride(CORNER_BYTES as u64)
                .max_vertex(3 * count - 1)
                .index_type(vk::IndexType::NONE_KHR);
            geometry
                .geometry_type(vk::GeometryTypeKHR::TRIANGLES)
                .geometry(vk::AccelerationStructureGeometryDataKHR { triangles })
        }
        Primitive::Box => {
            let aabbs = vk::AccelerationStructureGeometryAabbsDataKHR::default()
                .data(data)
                .stride(stride as u64);
            geometry
                .geometry_type(vk::GeometryTypeKHR::AABBS)
                .geometry(vk::AccelerationStructureGeometryDataKHR { aabbs })
        }
    };
    let device = Device::new(&gpu.instance, &gpu.device);
    let bottom = build_level(gpu, &device, Level::BOTTOM_LEVEL, geometry, count)?;
    build_level(gpu, &device, Level::TOP_LEVEL, instance_of(gpu, &device, bottom)?, 1)
}

fn instance_of(
    gpu: &Gpu,
    device: &Device,
    bottom: vk::AccelerationStructureKHR,
) -> Result<vk::AccelerationStructureGeometryKHR<'static>> {
    let info =
        vk::AccelerationStructureDeviceAddressInfoKHR::default().acceleration_structure(bottom);
    // SAFETY: a query of a structure whose buffer has an address.
    let address = unsafe { device.get_acceleration_structure_device_address(&info) };
    // A `VkAccelerationStructureInstanceKHR`, with the id 0, every mask bit, and hit group 0.
    let identity: [f32; 12] = std::array::from_fn(|at| f32::from(at % 5 == 0));
    let (id_and_mask, group_and_flags) = (0xff00_0000u32.to_le_bytes(), [0; 4]);
    let instance = [
        bytemuck::cast_slice(&identity),
        &id_and_mask,
        &group_and_flags,
        &address.to_le_bytes()[..],
    ];
    let device_address = Buffer::holding(gpu, &instance.concat())?.address(gpu);
    let instances = vk::AccelerationStructureGeometryInstancesDataKHR::default()
        .data(vk::DeviceOrHostAddressConstKHR { device_address });
    Ok(vk::AccelerationStructureGeometryKHR::default()
        .geometry_type(vk::GeometryTypeKHR::INSTANCES)
        .geometry(vk::AccelerationStructureGeometryDataKHR { instances }))
}

fn build_level(
    gpu: &Gpu,
    device: &Device,
    level: Level,
    geometry: vk::AccelerationStructureGeometryKHR<'_>,
    count: u32,
) -> Result<vk::AccelerationStructureKHR> {
    let geometries = [geometry];
    let info =
        vk::AccelerationStructureBuildGeometryInfoKHR::default().ty(level).geometries(&geometries);
    let mut sizes = vk::AccelerationStructureBuildSizesInfoKHR::default();
    let on_device = vk::AccelerationStructureBuildTypeKHR::DEVICE;
    // SAFETY: there is one count for the one geometry.
    unsafe {
        device.get_acceleration_structure_build_sizes(on_device, &info, &[count], &mut sizes)
    };

    let zeroed = |size: u64| Buffer::holding(gpu, &vec![0; size.max(1) as usize]);
    let create_info = vk::AccelerationStructureCreateInfoKHR::default()
        .buffer(zeroed(sizes.acceleration_structure_size)?.handle)
        .size(sizes.acceleration_structure_size)
        .ty(level);
    // SAFETY: the buffer has the size that the driver asked for.
    let structure = unsafe { device.create_acceleration_structure(&create_info, None) }?;
    let device_address = zeroed(sizes.build_scratch_size)?.address(gpu);
    let info = info
        .dst_acceleration_structure(structure)
        .scratch_data(vk::DeviceOrHostAddressKHR { device_address });
    let range = vk::AccelerationStructureBuildRangeInfoKHR::default().primitive_count(count);
    gpu.submit(|commands| {
        // SAFETY: the geometry's buffer holds `count` primitives, and the others have their sizes.
        unsafe { device.cmd_build_acceleration_structures(commands, &[info], &[&[range]]) };
        Ok(())
    })?;
    Ok(structure)
}
