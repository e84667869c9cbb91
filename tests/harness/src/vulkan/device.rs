//! The lavapipe device, with every feature that it offers turned on.

use anyhow::{Context, Result};
use ash::{Device, Entry, Instance, ext, khr, vk};

pub struct Gpu {
    /// Keeps the loader in memory.
    _entry: Entry,
    pub instance: Instance,
    pub physical: vk::PhysicalDevice,
    pub device: Device,
}

/// Lavapipe has one queue family, which does everything.
const QUEUE_FAMILY: u32 = 0;

impl Gpu {
    pub fn open() -> Result<Self> {
        // SAFETY: the system's Vulkan loader is safe to load, and `Gpu` keeps it loaded.
        let entry = unsafe { Entry::load() }.context("cannot load libvulkan")?;
        let application = vk::ApplicationInfo::default().api_version(vk::API_VERSION_1_3);
        let info = vk::InstanceCreateInfo::default().application_info(&application);
        // SAFETY: `info` asks for no layer or extension.
        let instance = unsafe { entry.create_instance(&info, None) }
            .context("no Vulkan driver: run the harness through scripts/execute")?;

        // SAFETY: a query with no precondition.
        let physical = unsafe { instance.enumerate_physical_devices() }?
            .into_iter()
            .find(|&physical| is_lavapipe(&instance, physical))
            .context("no lavapipe device: run the harness through scripts/execute")?;
        let device = create_device(&instance, physical)
            .context("this lavapipe lacks an extension that the harness needs")?;
        Ok(Self { _entry: entry, instance, physical, device })
    }

    /// Runs the commands that `record` adds to a new buffer, and waits for them.
    pub fn submit(&self, record: impl FnOnce(vk::CommandBuffer) -> Result<()>) -> Result<()> {
        let device = &self.device;
        let pool_info = vk::CommandPoolCreateInfo::default().queue_family_index(QUEUE_FAMILY);
        // SAFETY: a new buffer from a new pool is ready to begin.
        let commands = unsafe {
            let info = vk::CommandBufferAllocateInfo::default()
                .command_pool(device.create_command_pool(&pool_info, None)?)
                .command_buffer_count(1);
            let commands = device.allocate_command_buffers(&info)?;
            device.begin_command_buffer(commands[0], &Default::default())?;
            commands
        };
        record(commands[0])?;
        let submission = vk::SubmitInfo::default().command_buffers(&commands);
        // SAFETY: no rendering is under way, and nothing else uses the queue.
        unsafe {
            device.end_command_buffer(commands[0])?;
            let queue = device.get_device_queue(QUEUE_FAMILY, 0);
            device.queue_submit(queue, &[submission], vk::Fence::null())?;
            Ok(device.queue_wait_idle(queue)?)
        }
    }
}

fn is_lavapipe(instance: &Instance, physical: vk::PhysicalDevice) -> bool {
    let mut driver = vk::PhysicalDeviceDriverProperties::default();
    let mut properties = vk::PhysicalDeviceProperties2::default().push_next(&mut driver);
    // SAFETY: the chain holds core structures only.
    unsafe { instance.get_physical_device_properties2(physical, &mut properties) };
    driver.driver_id == vk::DriverId::MESA_LLVMPIPE
}

fn create_device(instance: &Instance, physical: vk::PhysicalDevice) -> Result<Device> {
    let extensions = [
        ext::mesh_shader::NAME,
        // Direct3D's rules for unbound descriptors and for access out of bounds.
        ext::robustness2::NAME,
        // Rasterizer-ordered views.
        ext::fragment_shader_interlock::NAME,
        // A geometry shader's streams.
        ext::transform_feedback::NAME,
        khr::acceleration_structure::NAME,
        khr::deferred_host_operations::NAME,
        khr::ray_query::NAME,
        khr::ray_tracing_pipeline::NAME,
    ]
    .map(|name| name.as_ptr());
    let mut core_1_1 = vk::PhysicalDeviceVulkan11Features::default();
    let mut core_1_2 = vk::PhysicalDeviceVulkan12Features::default();
    let mut core_1_3 = vk::PhysicalDeviceVulkan13Features::default();
    let mut mesh = vk::PhysicalDeviceMeshShaderFeaturesEXT::default();
    let mut robustness = vk::PhysicalDeviceRobustness2FeaturesEXT::default();
    let mut interlock = vk::PhysicalDeviceFragmentShaderInterlockFeaturesEXT::default();
    let mut streams = vk::PhysicalDeviceTransformFeedbackFeaturesEXT::default();
    let mut structures = vk::PhysicalDeviceAccelerationStructureFeaturesKHR::default();
    let mut queries = vk::PhysicalDeviceRayQueryFeaturesKHR::default();
    let mut rays = vk::PhysicalDeviceRayTracingPipelineFeaturesKHR::default();
    let mut features = vk::PhysicalDeviceFeatures2::default()
        .push_next(&mut core_1_1)
        .push_next(&mut core_1_2)
        .push_next(&mut core_1_3)
        .push_next(&mut mesh)
        .push_next(&mut robustness)
        .push_next(&mut interlock)
        .push_next(&mut streams)
        .push_next(&mut structures)
        .push_next(&mut queries)
        .push_next(&mut rays);
    // SAFETY: a driver skips the structures in the chain that it does not know.
    unsafe { instance.get_physical_device_features2(physical, &mut features) };

    let queues = [vk::DeviceQueueCreateInfo::default()
        .queue_family_index(QUEUE_FAMILY)
        .queue_priorities(&[1.0])];
    let info = vk::DeviceCreateInfo::default()
        .queue_create_infos(&queues)
        .enabled_extension_names(&extensions)
        .push_next(&mut features);
    // SAFETY: the features are those that the device reported; a missing extension is an error.
    Ok(unsafe { instance.create_device(physical, &info, None) }?)
}
