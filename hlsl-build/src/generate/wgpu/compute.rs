//! A compute entry point's pipeline, and the struct that holds all that one dispatch of it needs.

use indoc::{formatdoc, indoc};

use super::{Entry, PipelineLayout, shader_module};
use crate::generate::definitions::{Definition, Definitions};
use crate::generate::text::Lines;

/// It is one item for all the shaders of a folder, since its text is the same.
const DISPATCH_TRAIT: &str = indoc! {"
    /// A compute entry point with its resources, so that one function can run any of them.
    pub trait Dispatch {
        /// The threads of one workgroup.
        fn workgroup_size(&self) -> [u32; 3];
        /// Its pipeline. Make that once, and keep it.
        fn create_pipeline(&self, device: &::wgpu::Device) -> ::wgpu::ComputePipeline;
        /// Sets the pipeline, new bind groups of the resources, and the immediates.
        fn bind(&self, device: &::wgpu::Device, pipeline: &::wgpu::ComputePipeline, pass: &mut ::wgpu::ComputePass<'_>);
        /// Binds, and starts the fewest workgroups that cover so many threads on each axis.
        fn dispatch(
            &self,
            device: &::wgpu::Device,
            pipeline: &::wgpu::ComputePipeline,
            pass: &mut ::wgpu::ComputePass<'_>,
            [x, y, z]: [u32; 3],
        ) {
            self.bind(device, pipeline, pass);
            let [width, height, depth] = self.workgroup_size();
            pass.dispatch_workgroups(x.div_ceil(width), y.div_ceil(height), z.div_ceil(depth));
        }
    }
"};

/// Defines the trait `Dispatch`.
pub(super) fn define_trait(definitions: &mut Definitions<'_>) -> Definition {
    definitions.define("Dispatch", DISPATCH_TRAIT)
}

/// Defines `create_pipeline`, `create_pipeline_with` and `Pass`, in a module that also has `Dispatch`.
pub(super) fn define(entry: &Entry<'_>, layout: &PipelineLayout, definitions: &mut Definitions<'_>) -> Definition {
    let dispatch = define_trait(definitions).sibling_path();
    let functions = pipeline_functions(entry, layout, definitions);
    let pass = pass_struct(entry, layout);
    definitions.define("Pass", &format!("pub use {dispatch};\n{functions}{pass}"))
}

fn pipeline_functions(entry: &Entry<'_>, layout: &PipelineLayout, definitions: &mut Definitions<'_>) -> String {
    let first = &entry.variants[0];
    let mut key_parameter = String::new();
    let mut key_argument = "";
    let create_module = match &entry.key {
        Some(key) => {
            key_parameter = format!(", permutation: {}", key.sibling_path());
            key_argument = ", permutation";
            shader_module::define_for_key(entry, key, definitions)
        }
        None => shader_module::define(first.reflection, first.code, definitions),
    };
    let create_module = create_module.sibling_path();
    let create_layout = layout.function.sibling_path();
    let group_layouts: Lines =
        layout.groups.iter().map(|(_, group)| format!("&{}::create_layout(device),", group.sibling_path())).collect();
    let label = shader_module::label(first.reflection);
    formatdoc! {"
        /// The pipeline, with the layouts of this module's bind groups.
        pub fn create_pipeline(device: &::wgpu::Device{key_parameter}) -> ::wgpu::ComputePipeline {{
            create_pipeline_with(device{key_argument}, ::core::default::Default::default())
        }}
        /// The pipeline, with `options` such as the values of its specialization constants.
        pub fn create_pipeline_with(
            device: &::wgpu::Device{key_parameter},
            options: ::wgpu::PipelineCompilationOptions<'_>,
        ) -> ::wgpu::ComputePipeline {{
            let layout = {create_layout}(
                device,
                {group_layouts:8}
            );
            device.create_compute_pipeline(&::wgpu::ComputePipelineDescriptor {{
                label: Some({label:?}),
                layout: Some(&layout),
                module: &{create_module}(device{key_argument}),
                entry_point: None,
                compilation_options: options,
                cache: None,
            }})
        }}
    "}
}

fn pass_struct(entry: &Entry<'_>, layout: &PipelineLayout) -> String {
    let mut fields = Lines::default();
    let mut bindings = Lines::default();
    for (set, group) in &layout.groups {
        fields.push(format!("/// The resources of bind group {set}.\npub group{set}: {}<'a>,", group.sibling_path()));
        bindings.push(formatdoc! {"
            let group = self.group{set}.create(device, &pipeline.get_bind_group_layout({set}));
            pass.set_bind_group({set}, &group, &[]);
        "});
    }
    if layout.immediate_size > 0 {
        fields.push("/// The bytes of the push constants.\npub immediates: &'a [u8],");
        let size = layout.immediate_size;
        bindings.push(format!("pass.set_immediates(0, &self.immediates[..self.immediates.len().min({size})]);"));
    }
    let lifetime = if fields.is_empty() { "" } else { "<'a>" };
    let mut key_argument = "";
    if let Some(key) = &entry.key {
        fields.push(format!("/// Which module runs.\npub permutation: {},", key.sibling_path()));
        key_argument = ", self.permutation";
    }
    let workgroup_size = workgroup_size(entry);
    formatdoc! {"
        /// All that one dispatch needs.
        #[derive(Clone, Debug)]
        pub struct Pass{lifetime} {{
            {fields:4}
        }}
        impl{lifetime} Dispatch for Pass{lifetime} {{
            fn workgroup_size(&self) -> [u32; 3] {{
                {workgroup_size:8}
            }}
            fn create_pipeline(&self, device: &::wgpu::Device) -> ::wgpu::ComputePipeline {{
                create_pipeline(device{key_argument})
            }}
            fn bind(
                &self,
                device: &::wgpu::Device,
                pipeline: &::wgpu::ComputePipeline,
                pass: &mut ::wgpu::ComputePass<'_>,
            ) {{
                pass.set_pipeline(pipeline);
                {bindings:8}
            }}
        }}
    "}
}

/// The body of `Dispatch::workgroup_size`.
fn workgroup_size(entry: &Entry<'_>) -> Lines {
    let mut arms = Lines::default();
    for variant in &entry.variants {
        let Some(size) = variant.reflection.entry_points[0].workgroup_size else { continue };
        if entry.key.is_none() {
            return Lines::of(format!("{size:?}"));
        }
        arms.push(format!("{} => {size:?},", variant.ordinal));
    }
    Lines::of(formatdoc! {r#"
        match self.permutation.__ordinal() {{
            {arms:4}
            _ => ::core::panic!("{{:?}} has no such module", self.permutation),
        }}
    "#})
}
