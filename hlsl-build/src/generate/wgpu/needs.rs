//! The features and limits that a device needs for some entry points.

use hlsl_core::collect::{CollectVec, PushAll};
use hlsl_core::reflect::{Count, DescriptorType, EntryPoint, Program, Reflection, ResourceKind, StageVariable, Type};
use hlsl_core::{Stage, sort};
use indoc::formatdoc;
use rustc_hash::FxHashMap;

use crate::generate::definitions::{Definition, Definitions};
use crate::generate::text::Lines;

/// What some modules need together.
#[derive(Default)]
struct Needs<'a> {
    /// Constants of `wgpu::Features`, some more than once.
    features: Vec<&'a str>,
    /// The least value of some fields of `wgpu::Limits`.
    limits: FxHashMap<&'static str, u32>,
}

/// Defines `WGPU_FEATURES` and `wgpu_limits` for the modules of `reflections`, alone or under one layout.
pub(super) fn define(reflections: &[&Reflection], definitions: &mut Definitions<'_>) -> Definition {
    let mut needs = Needs::default();
    for &reflection in reflections {
        needs.add_module(reflection);
        if let Ok(program) = Program::merge([reflection]) {
            needs.add_layout(&program);
        }
    }
    if reflections.len() > 1
        && let Ok(program) = Program::merge(reflections.iter().copied())
    {
        needs.add_layout(&program);
    }

    let names = sort::distinct(needs.features);
    let features = names.iter().map(|name| format!("::wgpu::Features::{name}")).collect_vec();
    let mut steps = Lines::default();
    if names.contains(&"EXPERIMENTAL_MESH_SHADER") {
        steps.push("let meshes = limits.clone().using_recommended_minimum_mesh_shader_values();");
        steps.push("limits = limits.or_better_values_from(&meshes);");
    }
    for (name, least) in sort::distinct(needs.limits.iter().filter(|(_, least)| **least > 0).collect_vec()) {
        steps.push(format!("limits.{name} = limits.{name}.max({least});"));
    }
    definitions.define("WGPU_FEATURES", &code(features, &steps))
}

/// The code of `WGPU_FEATURES` and `wgpu_limits` that cover those of all the `modules`.
pub(in crate::generate) fn union(modules: &[&String]) -> String {
    let features = modules.iter().map(|module| format!("{module}::WGPU_FEATURES")).collect_vec();
    let steps = modules.iter().map(|module| format!("limits = {module}::wgpu_limits(limits);")).collect();
    code(features, &steps)
}

fn code(features: Vec<String>, steps: &Lines) -> String {
    let features: Lines = features.iter().map(|feature| format!("features = features.union({feature});")).collect();
    formatdoc! {"
        /// The `required_features` of a device that runs it.
        pub const WGPU_FEATURES: ::wgpu::Features = {{
            let mut features = ::wgpu::Features::empty();
            {features:4}
            features
        }};
        /// `limits`, raised to the `required_limits` of a device that runs it.
        pub fn wgpu_limits(mut limits: ::wgpu::Limits) -> ::wgpu::Limits {{
            {steps:4}
            limits
        }}
    "}
}

impl<'a> Needs<'a> {
    fn raise(&mut self, limit: &'static str, value: u32) {
        let least = self.limits.entry(limit).or_default();
        *least = value.max(*least);
    }

    fn add_module(&mut self, reflection: &'a Reflection) {
        if let Some(needs) = &reflection.wgpu {
            self.features.push_all(needs.features.iter().map(String::as_str));
            self.raise("max_compute_workgroup_storage_size", needs.workgroup_storage);
            if reflection.entry_points[0].stage == Stage::Compute {
                self.raise("max_compute_workgroup_size_x", needs.workgroup_width);
            }
        }
        for resource in reflection.resources.iter().filter(|resource| resource.used) {
            if let ResourceKind::PushConstants(block) = &resource.kind {
                self.raise("max_immediate_size", block.ty.size);
            }
        }
        self.add_entry_point(&reflection.entry_points[0]);
    }

    fn add_entry_point(&mut self, entry: &EntryPoint) {
        match (entry.stage, entry.workgroup_size) {
            (Stage::Vertex, _) => {
                self.raise("max_vertex_attributes", locations(&entry.inputs));
                self.raise("max_inter_stage_shader_variables", varyings(&entry.outputs));
            }
            (Stage::Pixel, _) => {
                self.raise("max_inter_stage_shader_variables", varyings(&entry.inputs));
                self.raise("max_color_attachments", locations(&entry.outputs));
            }
            (Stage::Compute, Some([x, y, z])) => {
                self.raise("max_compute_workgroup_size_x", x);
                self.raise("max_compute_workgroup_size_y", y);
                self.raise("max_compute_workgroup_size_z", z);
                self.raise("max_compute_invocations_per_workgroup", x.saturating_mul(y).saturating_mul(z));
            }
            _ => {}
        }
    }

    fn add_layout(&mut self, program: &Program<'_>) {
        for binding in &program.bindings {
            self.raise("max_bind_groups", binding.slot.set.saturating_add(1));
            self.raise("max_bindings_per_bind_group", binding.slot.binding.saturating_add(1));
        }
        self.raise("max_immediate_size", super::immediate_size(program));
        for stage in program.stages.iter() {
            let mut counts = FxHashMap::default();
            for binding in program.bindings.iter().filter(|binding| binding.stages.contains(stage)) {
                let (limits, descriptors) = match binding.count {
                    Count::Array(length) => (limits_of_array(binding.descriptor_type), length),
                    Count::One | Count::Unbounded => (limits_of_binding(binding.descriptor_type, stage), 1),
                };
                for limit in limits {
                    let count: &mut u32 = counts.entry(limit).or_default();
                    *count = count.saturating_add(descriptors);
                }
            }
            for (&limit, &count) in &counts {
                self.raise(limit, count);
            }
        }
    }
}

/// The limits that each element of an array of descriptors counts against.
fn limits_of_array(ty: DescriptorType) -> Vec<&'static str> {
    let mut limits = vec!["max_binding_array_elements_per_shader_stage"];
    match ty {
        DescriptorType::Sampler => limits.push("max_binding_array_sampler_elements_per_shader_stage"),
        DescriptorType::AccelerationStructure => {
            limits.push("max_binding_array_acceleration_structure_elements_per_shader_stage");
        }
        _ => {}
    }
    limits
}

/// The limits that one descriptor counts against.
fn limits_of_binding(ty: DescriptorType, stage: Stage) -> Vec<&'static str> {
    const BUFFERS: &str = "max_buffers_and_acceleration_structures_per_shader_stage";
    let mut limits = match ty {
        DescriptorType::Sampler => vec!["max_samplers_per_shader_stage"],
        DescriptorType::SampledImage => vec!["max_sampled_textures_per_shader_stage"],
        DescriptorType::StorageImage => vec!["max_storage_textures_per_shader_stage"],
        DescriptorType::UniformBuffer => vec!["max_uniform_buffers_per_shader_stage", BUFFERS],
        DescriptorType::StorageBuffer => vec!["max_storage_buffers_per_shader_stage", BUFFERS],
        DescriptorType::AccelerationStructure => vec!["max_acceleration_structures_per_shader_stage", BUFFERS],
        _ => Vec::new(),
    };
    match (ty, stage) {
        (DescriptorType::StorageBuffer, Stage::Vertex) => limits.push("max_storage_buffers_in_vertex_stage"),
        (DescriptorType::StorageBuffer, Stage::Pixel) => limits.push("max_storage_buffers_in_fragment_stage"),
        (DescriptorType::StorageImage, Stage::Vertex) => limits.push("max_storage_textures_in_vertex_stage"),
        (DescriptorType::StorageImage, Stage::Pixel) => limits.push("max_storage_textures_in_fragment_stage"),
        _ => {}
    }
    limits
}

/// The variables between two stages. WebGPU counts the built-ins too, but for the position.
fn varyings(variables: &[StageVariable]) -> u32 {
    let builtins = variables.iter().filter(|variable| variable.used).filter_map(|variable| variable.builtin.as_deref());
    let counted = builtins.filter(|builtin| !matches!(*builtin, "Position" | "FragCoord")).count();
    locations(variables).saturating_add(counted as u32)
}

/// The first location that is above all of those of `variables`.
fn locations(variables: &[StageVariable]) -> u32 {
    let ends = variables.iter().filter_map(|variable| Some(variable.location?.saturating_add(width(&variable.ty))));
    ends.max().unwrap_or(0)
}

/// The number of locations that a type takes.
fn width(ty: &Type) -> u32 {
    match ty {
        Type::Matrix(matrix) => matrix.rows,
        Type::Array { element, length, .. } => length.saturating_mul(width(element)),
        _ => 1,
    }
}
