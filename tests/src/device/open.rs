//! Finds the software device, and opens it with all of its features.

use std::ffi::CStr;
use std::sync::{Mutex, OnceLock};

use ash::{ext, khr, vk};

use crate::Result;

/// The extensions that are enabled where the device has them, each with the SPIR-V extension that it allows.
const EXTENSIONS: &[(&CStr, &str)] = &[
    (ext::mesh_shader::NAME, "SPV_EXT_mesh_shader"),
    (ext::shader_atomic_float::NAME, "SPV_EXT_shader_atomic_float_add"),
    (ext::shader_image_atomic_int64::NAME, "SPV_EXT_shader_image_int64"),
    (ext::shader_stencil_export::NAME, "SPV_EXT_shader_stencil_export"),
    (ext::shader_viewport_index_layer::NAME, "SPV_EXT_shader_viewport_index_layer"),
    (ext::fragment_shader_interlock::NAME, "SPV_EXT_fragment_shader_interlock"),
    (khr::acceleration_structure::NAME, "SPV_KHR_ray_query"),
    (khr::deferred_host_operations::NAME, "SPV_KHR_ray_query"),
    (khr::ray_query::NAME, "SPV_KHR_ray_query"),
    (khr::shader_maximal_reconvergence::NAME, "SPV_KHR_maximal_reconvergence"),
    (khr::shader_quad_control::NAME, "SPV_KHR_quad_control"),
    (c"VK_KHR_compute_shader_derivatives", "SPV_KHR_compute_shader_derivatives"),
];

/// How a device gives the addresses of buffers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Addresses {
    None,
    Extension,
    Core,
}

/// The software device.
pub struct Device {
    pub(super) vk: ash::Device,
    pub(super) mesh: ext::mesh_shader::Device,
    pub(super) scenes: khr::acceleration_structure::Device,
    pub(super) address_extension: khr::buffer_device_address::Device,
    pub(super) addresses: Addresses,
    pub(super) has_scenes: bool,
    pub(super) queue: Mutex<vk::Queue>,
    name: String,
    wave_size: u32,
    /// The SPIR-V extensions and capabilities that it lacks.
    missing: Vec<&'static str>,
    /// Keeps the loader in memory.
    _entry: ash::Entry,
}

impl Device {
    /// The device with all of its features, which the tests of one process share. It is opened on first use.
    ///
    /// # Errors
    /// If there is no Vulkan 1.3 device that runs on the CPU.
    pub fn shared() -> Result<&'static Self> {
        static DEVICE: OnceLock<Result<Device>> = OnceLock::new();
        let device = DEVICE.get_or_init(Self::open).as_ref();
        device.map_err(|why| format!("cannot open lavapipe, which `tests/run` installs: {why}").into())
    }

    /// Its name and its driver's version.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The lanes of its waves.
    pub fn wave_size(&self) -> u32 {
        self.wave_size
    }

    /// Whether it is known to lack this SPIR-V capability or extension. Older releases of lavapipe lack several.
    pub fn lacks(&self, name: &str) -> bool {
        self.missing.contains(&name)
    }

    fn open() -> Result<Self> {
        // SAFETY: the system's loader is trusted, and every structure outlives the call that reads it.
        unsafe {
            let entry = ash::Entry::load()?;
            let application = vk::ApplicationInfo::default().api_version(vk::API_VERSION_1_3);
            let instance =
                entry.create_instance(&vk::InstanceCreateInfo::default().application_info(&application), None)?;
            let physical = software_device(&instance)?;

            let mut driver = vk::PhysicalDeviceDriverProperties::default();
            let mut waves = vk::PhysicalDeviceSubgroupProperties::default();
            let mut properties = vk::PhysicalDeviceProperties2::default().push_next(&mut driver).push_next(&mut waves);
            instance.get_physical_device_properties2(physical, &mut properties);
            let text = |name: &CStr| name.to_string_lossy().into_owned();
            let name = format!("{} ({})", text(driver.driver_name_as_c_str()?), text(driver.driver_info_as_c_str()?));

            let (device, missing) = create_device(&instance, physical)?;
            let has_addresses = !missing.contains(&"PhysicalStorageBufferAddresses");
            let addresses = if has_addresses { Addresses::Core } else { Addresses::None };
            let has_scenes = !missing.contains(&"SPV_KHR_ray_query");
            Ok(Self {
                name,
                wave_size: waves.subgroup_size,
                missing,
                ..Self::new(&entry, &instance, device, addresses, has_scenes)
            })
        }
    }

    /// Wraps a device that has one queue. It can run jobs, and does not know its own name or properties.
    pub(super) fn new(
        entry: &ash::Entry,
        instance: &ash::Instance,
        device: ash::Device,
        addresses: Addresses,
        has_scenes: bool,
    ) -> Self {
        Self {
            mesh: ext::mesh_shader::Device::new(instance, &device),
            scenes: khr::acceleration_structure::Device::new(instance, &device),
            address_extension: khr::buffer_device_address::Device::new(instance, &device),
            addresses,
            has_scenes,
            // SAFETY: it was made with that queue.
            queue: Mutex::new(unsafe { device.get_device_queue(0, 0) }),
            vk: device,
            name: String::new(),
            wave_size: 0,
            missing: Vec::new(),
            _entry: entry.clone(),
        }
    }
}

/// The first device that runs on the CPU and has Vulkan 1.3.
pub(super) fn software_device(instance: &ash::Instance) -> Result<vk::PhysicalDevice> {
    // SAFETY: the devices belong to `instance`.
    unsafe {
        let is_suitable = |device: &vk::PhysicalDevice| {
            let properties = instance.get_physical_device_properties(*device);
            properties.device_type == vk::PhysicalDeviceType::CPU && properties.api_version >= vk::API_VERSION_1_3
        };
        let physical = instance.enumerate_physical_devices()?.into_iter().find(is_suitable);
        Ok(physical.ok_or("no Vulkan 1.3 device runs on the CPU")?)
    }
}

/// The device with every feature that it offers, and the SPIR-V names of what it does not offer.
fn create_device(instance: &ash::Instance, physical: vk::PhysicalDevice) -> Result<(ash::Device, Vec<&'static str>)> {
    // SAFETY: `physical` belongs to `instance`.
    let offered = unsafe { instance.enumerate_device_extension_properties(physical)? };
    let has = |name: &CStr| offered.iter().any(|extension| extension.extension_name_as_c_str() == Ok(name));
    let (present, absent): (Vec<_>, Vec<_>) = EXTENSIONS.iter().copied().partition(|(name, _)| has(name));

    let mut vulkan11 = vk::PhysicalDeviceVulkan11Features::default();
    let mut vulkan12 = vk::PhysicalDeviceVulkan12Features::default();
    let mut vulkan13 = vk::PhysicalDeviceVulkan13Features::default();
    let mut mesh = vk::PhysicalDeviceMeshShaderFeaturesEXT::default();
    let mut float_atomics = vk::PhysicalDeviceShaderAtomicFloatFeaturesEXT::default();
    let mut image_atomics = vk::PhysicalDeviceShaderImageAtomicInt64FeaturesEXT::default();
    let mut interlock = vk::PhysicalDeviceFragmentShaderInterlockFeaturesEXT::default();
    let mut reconvergence = vk::PhysicalDeviceShaderMaximalReconvergenceFeaturesKHR::default();
    let mut quads = vk::PhysicalDeviceShaderQuadControlFeaturesKHR::default();
    let mut scenes = vk::PhysicalDeviceAccelerationStructureFeaturesKHR::default();
    let mut ray_queries = vk::PhysicalDeviceRayQueryFeaturesKHR::default();
    // The Khronos extension took this structure over unchanged.
    let mut derivatives = vk::PhysicalDeviceComputeShaderDerivativesFeaturesNV::default();
    let mut features = vk::PhysicalDeviceFeatures2::default()
        .push_next(&mut vulkan11)
        .push_next(&mut vulkan12)
        .push_next(&mut vulkan13)
        .push_next(&mut mesh)
        .push_next(&mut float_atomics)
        .push_next(&mut image_atomics)
        .push_next(&mut interlock)
        .push_next(&mut reconvergence)
        .push_next(&mut quads)
        .push_next(&mut scenes)
        .push_next(&mut ray_queries)
        .push_next(&mut derivatives);
    // SAFETY: a driver leaves alone the structures that it does not know, so their features stay off.
    unsafe { instance.get_physical_device_features2(physical, &mut features) };
    let core = features.features;

    let queues = [vk::DeviceQueueCreateInfo::default().queue_priorities(&[1.0])];
    let names: Vec<_> = present.iter().map(|(name, _)| name.as_ptr()).collect();
    let info = vk::DeviceCreateInfo::default().queue_create_infos(&queues).enabled_extension_names(&names);
    // SAFETY: only offered extensions and features are asked for, and lavapipe's one queue family does everything.
    let device = unsafe { instance.create_device(physical, &info.push_next(&mut features), None)? };

    let capabilities = [
        ("Float16", vulkan12.shader_float16),
        ("Float64", core.shader_float64),
        ("Int64Atomics", vulkan12.shader_buffer_int64_atomics),
        ("InterpolationFunction", core.sample_rate_shading),
        ("MinLod", core.shader_resource_min_lod),
        ("PhysicalStorageBufferAddresses", vulkan12.buffer_device_address),
        ("RuntimeDescriptorArray", vulkan12.runtime_descriptor_array),
        ("ShaderNonUniform", vulkan12.descriptor_indexing),
        // lavapipe 26 has the feature, but crashes when a shader asks whether a plain image is resident.
        ("SparseResidency", vk::FALSE),
        ("StorageImageMultisample", core.shader_storage_image_multisample),
        ("StorageImageReadWithoutFormat", core.shader_storage_image_read_without_format),
    ];
    let lacking = capabilities.into_iter().filter(|&(_, offered)| offered == vk::FALSE).map(|(name, _)| name);
    Ok((device, absent.into_iter().map(|(_, name)| name).chain(lacking).collect()))
}
