//! Opens the software device under Vulkan's validation layers, with nothing but what some modules say they need.

use std::collections::BTreeSet;
use std::ffi::{CString, c_void};
use std::sync::{Mutex, PoisonError};

use ash::{ext, khr, vk};
use hlsl_core::Target;
use hlsl_core::reflect::Reflection;

use super::Device;
use super::open::{Addresses, software_device};
use crate::Result;

/// A version of Vulkan, and what is to be enabled in it, by Vulkan's names.
#[derive(Clone, Debug)]
pub struct Needs {
    version: u32,
    /// The members of the `VkPhysicalDevice…Features` structs.
    pub features: BTreeSet<String>,
    /// The device extensions.
    pub extensions: BTreeSet<String>,
}

impl Needs {
    /// What reflection lists for these modules, in the oldest Vulkan that takes modules for `target`.
    pub fn of<'a>(target: Target, modules: impl IntoIterator<Item = &'a Reflection>) -> Self {
        let version = match target {
            Target::Vulkan1_0 => vk::API_VERSION_1_0,
            Target::Vulkan1_1 | Target::Vulkan1_1Spirv1_4 => vk::API_VERSION_1_1,
            Target::Vulkan1_2 | Target::Universal1_5 => vk::API_VERSION_1_2,
            _ => vk::API_VERSION_1_3,
        };
        let mut needs = Self { version, features: BTreeSet::new(), extensions: BTreeSet::new() };
        for module in modules {
            needs.features.extend(module.vulkan_features.iter().cloned());
            needs.extensions.extend(module.vulkan_extensions.iter().cloned());
        }
        needs
    }

    /// Whether the tests are to run in this way. `tests/platforms/validation-layers` asks for it.
    pub fn are_enforced() -> bool {
        std::env::var_os("HLSL_VALIDATION_LAYERS").is_some()
    }

    /// Has `work` use a new device that has only these. `None` if the driver lacks one of them.
    ///
    /// # Errors
    /// With the layers' errors and warnings, if there are any, or with the error of `work`.
    pub fn enforce<T>(&self, work: impl FnOnce(&Device) -> Result<T>) -> Result<Option<T>> {
        let messages = Messages::default();
        let layers = Layers::new(self.version, &messages)?;
        let Some(device) = self.open(&layers)? else { return Ok(None) };
        let result = work(&device);
        // SAFETY: a job leaves the queue idle, and destroys all that it has made.
        unsafe { device.vk.destroy_device(None) };
        drop(layers);
        let messages = messages.into_inner().unwrap_or_else(PoisonError::into_inner);
        if !messages.is_empty() {
            return Err(format!("with {self:?}, the validation layers say:\n{}", messages.join("\n")).into());
        }
        result.map(Some)
    }

    fn open(&self, layers: &Layers) -> Result<Option<Device>> {
        let mut features = self.features.clone();
        let mut extensions = self.extensions.clone();
        // Only the struct of all of Vulkan 1.2 has these, and it cannot stand beside the others. The extension
        // turns on these two and nothing else.
        if features.remove("shaderOutputLayer") | features.remove("shaderOutputViewportIndex") {
            extensions.insert("VK_EXT_shader_viewport_index_layer".to_owned());
        }
        let has_scenes = features.contains("accelerationStructure");
        if has_scenes {
            // The host's need: it builds a scene from addresses.
            features.insert("bufferDeviceAddress".to_owned());
        }
        let addresses = if !features.contains("bufferDeviceAddress") {
            Addresses::None
        } else if self.version < vk::API_VERSION_1_2 {
            Addresses::Extension
        } else {
            Addresses::Core
        };
        let Some(device) = create_device(&layers.instance, &features, &extensions)? else { return Ok(None) };
        Ok(Some(Device::new(&layers.entry, &layers.instance, device, addresses, has_scenes)))
    }
}

type Messages = Mutex<Vec<String>>;

/// An instance with the validation layers.
struct Layers<'m> {
    entry: ash::Entry,
    instance: ash::Instance,
    messenger: vk::DebugUtilsMessengerEXT,
    _messages: &'m Messages,
}

impl<'m> Layers<'m> {
    fn new(version: u32, messages: &'m Messages) -> Result<Self> {
        use vk::{DebugUtilsMessageSeverityFlagsEXT as Severity, DebugUtilsMessageTypeFlagsEXT as Kind};
        let application = vk::ApplicationInfo::default().api_version(version);
        let layers = [c"VK_LAYER_KHRONOS_validation".as_ptr()];
        // In Vulkan 1.0, device extensions need the last two.
        let extensions =
            [ext::debug_utils::NAME, khr::get_physical_device_properties2::NAME, khr::device_group_creation::NAME];
        let extensions = extensions.map(|name| name.as_ptr());
        let info = vk::InstanceCreateInfo::default().application_info(&application);
        let info = info.enabled_layer_names(&layers).enabled_extension_names(&extensions);
        let listener = vk::DebugUtilsMessengerCreateInfoEXT::default()
            .message_severity(Severity::ERROR | Severity::WARNING)
            .message_type(Kind::GENERAL | Kind::VALIDATION)
            .pfn_user_callback(Some(record))
            .user_data(std::ptr::from_ref(messages).cast_mut().cast());
        // SAFETY: the system's loader is trusted, and `messages` outlives the messenger.
        unsafe {
            let entry = ash::Entry::load()?;
            let instance = entry.create_instance(&info, None).map_err(|why| format!("no validation layers: {why}"))?;
            let debug = ext::debug_utils::Instance::new(&entry, &instance);
            let messenger = debug.create_debug_utils_messenger(&listener, None)?;
            Ok(Self { entry, instance, messenger, _messages: messages })
        }
    }
}

impl Drop for Layers<'_> {
    fn drop(&mut self) {
        let debug = ext::debug_utils::Instance::new(&self.entry, &self.instance);
        // SAFETY: the instance's device is gone.
        unsafe {
            debug.destroy_debug_utils_messenger(self.messenger, None);
            self.instance.destroy_instance(None);
        }
    }
}

unsafe extern "system" fn record(
    _: vk::DebugUtilsMessageSeverityFlagsEXT,
    _: vk::DebugUtilsMessageTypeFlagsEXT,
    data: *const vk::DebugUtilsMessengerCallbackDataEXT<'_>,
    messages: *mut c_void,
) -> vk::Bool32 {
    // SAFETY: the layers pass valid data, and the pointer that `Layers::new` has given them.
    unsafe {
        let rule = (*data).message_id_name_as_c_str().unwrap_or_default().to_string_lossy();
        let text = (*data).message_as_c_str().unwrap_or_default().to_string_lossy();
        let messages = &*messages.cast::<Messages>();
        messages.lock().unwrap_or_else(PoisonError::into_inner).push(format!("[{rule}] {text}"));
    }
    vk::FALSE
}

/// Takes from `$wanted` the features that a struct has, and turns them on there.
macro_rules! turn_on {
    ($wanted:ident, $structure:ident, $($feature:ident)+) => {
        $($structure.$feature = $wanted.remove(&stringify!($feature).replace('_', "")).into();)+
    };
}

/// Adds to `$info` each of these structs that has a wanted feature.
macro_rules! chain {
    ($wanted:ident, $info:ident, $($name:ident: $($feature:ident)+;)+) => {$(
        let mut structure = vk::$name::default();
        let before = $wanted.len();
        turn_on!($wanted, structure, $($feature)+);
        if $wanted.len() < before {
            $info = $info.push_next(&mut structure);
        }
    )+};
}

/// `None` if the driver lacks a feature or an extension.
fn create_device(
    instance: &ash::Instance,
    features: &BTreeSet<String>,
    extensions: &BTreeSet<String>,
) -> Result<Option<ash::Device>> {
    let mut wanted: BTreeSet<_> = features.iter().map(|name| name.to_lowercase()).collect();
    let mut core = vk::PhysicalDeviceFeatures::default();
    turn_on!(wanted, core,
        geometry_shader tessellation_shader shader_tessellation_and_geometry_point_size shader_float64 shader_int16
        shader_int64 shader_clip_distance shader_cull_distance sample_rate_shading shader_image_gather_extended
        image_cube_array shader_storage_image_multisample shader_storage_image_read_without_format
        shader_storage_image_write_without_format shader_resource_residency shader_resource_min_lod multi_viewport
        vertex_pipeline_stores_and_atomics fragment_stores_and_atomics shader_uniform_buffer_array_dynamic_indexing
        shader_sampled_image_array_dynamic_indexing shader_storage_buffer_array_dynamic_indexing
        shader_storage_image_array_dynamic_indexing
    );
    let names: Vec<_> = extensions.iter().map(|name| Ok(CString::new(name.as_str())?)).collect::<Result<_>>()?;
    let names: Vec<_> = names.iter().map(|name| name.as_ptr()).collect();
    let queues = [vk::DeviceQueueCreateInfo::default().queue_priorities(&[1.0])];
    let mut info = vk::DeviceCreateInfo::default()
        .queue_create_infos(&queues)
        .enabled_extension_names(&names)
        .enabled_features(&core);
    chain!(wanted, info,
        PhysicalDevice16BitStorageFeatures: storage_buffer16_bit_access uniform_and_storage_buffer16_bit_access
            storage_push_constant16 storage_input_output16;
        PhysicalDeviceAccelerationStructureFeaturesKHR: acceleration_structure;
        PhysicalDeviceBufferDeviceAddressFeatures: buffer_device_address;
        PhysicalDeviceComputeShaderDerivativesFeaturesNV: compute_derivative_group_quads
            compute_derivative_group_linear;
        PhysicalDeviceCooperativeMatrixFeaturesKHR: cooperative_matrix;
        PhysicalDeviceDescriptorIndexingFeatures: runtime_descriptor_array
            shader_input_attachment_array_dynamic_indexing shader_uniform_texel_buffer_array_dynamic_indexing
            shader_storage_texel_buffer_array_dynamic_indexing shader_uniform_buffer_array_non_uniform_indexing
            shader_sampled_image_array_non_uniform_indexing shader_storage_buffer_array_non_uniform_indexing
            shader_storage_image_array_non_uniform_indexing shader_input_attachment_array_non_uniform_indexing
            shader_uniform_texel_buffer_array_non_uniform_indexing
            shader_storage_texel_buffer_array_non_uniform_indexing;
        PhysicalDeviceDynamicRenderingLocalReadFeaturesKHR: dynamic_rendering_local_read;
        PhysicalDeviceFragmentShaderBarycentricFeaturesKHR: fragment_shader_barycentric;
        PhysicalDeviceFragmentShaderInterlockFeaturesEXT: fragment_shader_pixel_interlock
            fragment_shader_sample_interlock fragment_shader_shading_rate_interlock;
        PhysicalDeviceFragmentShadingRateFeaturesKHR: pipeline_fragment_shading_rate primitive_fragment_shading_rate;
        PhysicalDeviceMaintenance4Features: maintenance4;
        PhysicalDeviceMeshShaderFeaturesEXT: task_shader mesh_shader multiview_mesh_shader
            primitive_fragment_shading_rate_mesh_shader;
        PhysicalDeviceMultiviewFeatures: multiview multiview_geometry_shader multiview_tessellation_shader;
        PhysicalDeviceRayQueryFeaturesKHR: ray_query;
        PhysicalDeviceRayTracingPipelineFeaturesKHR: ray_tracing_pipeline ray_traversal_primitive_culling;
        PhysicalDeviceScalarBlockLayoutFeatures: scalar_block_layout;
        PhysicalDeviceShaderAtomicFloatFeaturesEXT: shader_buffer_float32_atomics shader_shared_float32_atomics
            shader_image_float32_atomics shader_buffer_float32_atomic_add shader_shared_float32_atomic_add
            shader_image_float32_atomic_add;
        PhysicalDeviceShaderAtomicInt64Features: shader_buffer_int64_atomics shader_shared_int64_atomics;
        PhysicalDeviceShaderClockFeaturesKHR: shader_subgroup_clock shader_device_clock;
        PhysicalDeviceShaderDemoteToHelperInvocationFeatures: shader_demote_to_helper_invocation;
        PhysicalDeviceShaderDrawParametersFeatures: shader_draw_parameters;
        PhysicalDeviceShaderEarlyAndLateFragmentTestsFeaturesAMD: shader_early_and_late_fragment_tests;
        PhysicalDeviceShaderFloat16Int8Features: shader_float16 shader_int8;
        PhysicalDeviceShaderImageAtomicInt64FeaturesEXT: shader_image_int64_atomics;
        PhysicalDeviceShaderIntegerDotProductFeatures: shader_integer_dot_product;
        PhysicalDeviceShaderMaximalReconvergenceFeaturesKHR: shader_maximal_reconvergence;
        PhysicalDeviceShaderQuadControlFeaturesKHR: shader_quad_control;
        PhysicalDeviceShaderSubgroupExtendedTypesFeatures: shader_subgroup_extended_types;
        PhysicalDeviceTransformFeedbackFeaturesEXT: geometry_streams transform_feedback;
        PhysicalDeviceVulkanMemoryModelFeatures: vulkan_memory_model vulkan_memory_model_device_scope;
    );
    if !wanted.is_empty() {
        return Err(format!("`create_device` does not know the features {wanted:?}").into());
    }
    // SAFETY: every structure outlives the call, and lavapipe's one queue family does everything.
    match unsafe { instance.create_device(software_device(instance)?, &info, None) } {
        Ok(device) => Ok(Some(device)),
        Err(vk::Result::ERROR_FEATURE_NOT_PRESENT | vk::Result::ERROR_EXTENSION_NOT_PRESENT) => Ok(None),
        Err(why) => Err(why.into()),
    }
}
