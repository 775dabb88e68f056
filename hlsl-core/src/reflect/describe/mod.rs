//! The last stage: makes the public description of a module from what the other stages have made.

mod declarations;
mod device;
mod resource;
mod types;
mod usage;
mod wgpu;

pub use self::declarations::declarations;
pub use self::types::TypeDescriber;
pub use self::usage::Usage;
use super::{Constant, EntryPoint, Reflection, SpecConstant, StageVariable};
use crate::collect::CollectVec;
use crate::input::Input;
use crate::interface::{Interface, Point};
use crate::link::{Linked, Locations};
use crate::lower::{Lowered, Shader};
use crate::target::Output;
use crate::typed::{Global, Program, Storage};

/// Describes a module. What it uses is as lowering left it; what it needs of the device is as `output` has it.
pub fn describe(
    input: Input,
    interface: &Interface,
    lowered: &Lowered,
    linked: &Linked,
    usage: &Usage,
    output: &Output,
) -> Reflection {
    let describer = Describer { input, interface, lowered, linked, usage, types: TypeDescriber::new(input) };
    let resources = describer.resources();
    let shaders = lowered.shaders.iter().zip(&linked.locations);
    let mut entry_points = shaders.map(|(shader, locations)| describer.entry_point(shader, locations)).collect_vec();
    if let Some(wgsl) = &output.wgsl {
        entry_points[0].name.clone_from(&wgsl.entry_name);
    }
    let written = device::Written { options: input.options, interface, resources: &resources, ir: &lowered.ir, output };
    let needs = device::Needs::of(written);
    let wgpu = match entry_points.first() {
        Some(entry) if input.is_wgpu() => Some(wgpu::needs(&lowered.ir, entry.stage, &resources, output)),
        _ => None,
    };
    Reflection {
        wgpu,
        entry_points,
        spec_constants: describer.spec_constants(),
        constants: if interface.is_abridged { Vec::new() } else { describer.constants() },
        capabilities: output.features.capabilities.iter().map(|capability| format!("{capability:?}")).collect_vec(),
        extensions: output.features.extensions.clone(),
        vulkan_features: needs.features,
        vulkan_extensions: needs.extensions,
        resources,
    }
}

struct Describer<'a> {
    input: Input<'a>,
    interface: &'a Interface<'a>,
    lowered: &'a Lowered<'a>,
    linked: &'a Linked,
    usage: &'a Usage,
    types: TypeDescriber<'a>,
}

impl Describer<'_> {
    fn entry_point(&self, shader: &Shader, locations: &Locations) -> EntryPoint {
        let signature = shader.signature;
        let mut inputs = Vec::new();
        let mut outputs = Vec::new();
        for (id, varying) in signature.varyings.entries() {
            let declaration = &varying.declaration;
            let side = if varying.is_output() { &mut outputs } else { &mut inputs };
            side.push(StageVariable {
                name: declaration.name.clone(),
                parent: declaration.parent.map(|parent| self.input.program.types.name(parent)),
                semantic: varying.semantic.name.clone(),
                semantic_index: varying.semantic.index,
                location: locations[id],
                builtin: varying.builtin().map(|builtin| format!("{builtin:?}")),
                ty: self.types.packed(varying.ty),
                array_length: declaration.vertices,
                patch_constant: varying.is_patch_constant(),
                per_primitive: declaration.point == Point::MeshPrimitiveOut
                    || self.linked.per_primitive_inputs.contains(&shader.variables[id]),
                used: self.lowered.live.has(shader.variables[id]),
                doc: self.input.sources.doc_comment(declaration.span),
                declared_at: self.input.location(declaration.span),
            });
        }
        EntryPoint {
            name: signature.name.to_owned(),
            function: self.input.text(self.input.program[signature.entry.function].name).to_owned(),
            variant: signature.entry.variant.clone(),
            stage: signature.entry.stage,
            doc: self.input.sources.doc_comment(signature.span),
            location: self.input.location(signature.span),
            workgroup_size: shader.workgroup_size,
            inputs,
            outputs,
        }
    }

    fn spec_constants(&self) -> Vec<SpecConstant> {
        let program = self.input.program;
        let mut described = Vec::new();
        for (id, global) in program.globals.entries() {
            let variable = &global.variable;
            if let Storage::SpecConstant(number) = global.storage
                && let Some((scalar, _)) = program.types.arithmetic(variable.ty)
                && let Some(scalars) = &variable.constant
                && let Some(&default) = self.types.values(variable.ty, scalars).first()
            {
                let declared = self.lowered.spec_constants.get(&id);
                described.push(SpecConstant {
                    name: global.name.clone(),
                    id: number,
                    scalar: types::stored_scalar(scalar),
                    default,
                    used: declared.is_some_and(|&constant| self.lowered.live.has(constant)),
                    doc: self.input.sources.doc_comment(variable.span),
                });
            }
        }
        described
    }

    fn constants(&self) -> Vec<Constant> {
        let program = self.input.program;
        let mut described = Vec::new();
        for global in program.globals.iter() {
            let variable = &global.variable;
            if let Some(scalars) = constant_scalars(program, global) {
                described.push(Constant {
                    name: global.name.clone(),
                    ty: self.types.packed(variable.ty),
                    values: self.types.values(variable.ty, scalars),
                    doc: self.input.sources.doc_comment(variable.span),
                });
            }
        }
        described
    }
}

/// The value of `global`, if it is a `static const` of numbers outside any function.
fn constant_scalars<'p>(program: &Program, global: &'p Global) -> Option<&'p [u64]> {
    let is_numeric = program.types.arithmetic(program.types.innermost(global.variable.ty)).is_some();
    if global.storage == Storage::Static && !global.in_function && is_numeric {
        global.variable.constant.as_deref()
    } else {
        None
    }
}
