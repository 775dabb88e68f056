//! Gives descriptors their bindings and varyings their locations, and decorates the IR with them.
//!
//! This comes after lowering because some numbers depend on the code: a counter and a descriptor heap take a
//! binding only if they are used, and an input has to match the stage before only if it is read.

mod binding;
mod collision;
mod location;
mod pipeline;
mod sampler;
mod source_decorations;

pub use self::binding::Binding;
#[cfg(feature = "analysis")]
pub use self::binding::assign as assign_bindings;
pub use self::location::{Locations, Upstream};
pub use self::pipeline::{Member, pipeline};
pub use self::sampler::sampler_slot;
use crate::collect::PushAll;
use crate::diagnostic::Reports;
use crate::handle::Table;
use crate::input::Input;
use crate::interface::{DescriptorId, Interface};
use crate::ir::Id;
use crate::lower::Lowered;
use crate::target::WiderInput;

/// The numbers by which the host and the neighbouring stages find a module's variables.
pub struct Linked {
    pub bindings: Table<DescriptorId, Binding>,
    /// One table for each entry point.
    pub locations: Vec<Locations>,
    /// The inputs that have fewer lanes than the outputs that feed them.
    pub wider_inputs: Vec<WiderInput>,
    /// The variables of the inputs that a mesh shader gives once for each primitive.
    pub per_primitive_inputs: Vec<Id>,
    /// The output whose semantic is Direct3D 9's `POSITION`.
    pub plain_position: Option<Id>,
}

/// Links one module. With `upstream`, its inputs are matched to those outputs. `None` has been reported.
///
/// An abridged interface lacks what bindings are worked out from, so it comes with `known_bindings`.
pub fn module(
    input: Input,
    interface: &Interface,
    lowered: &mut Lowered,
    upstream: Option<Upstream>,
    known_bindings: Option<Table<DescriptorId, Binding>>,
    reports: &mut Reports,
) -> Option<Linked> {
    let errors = reports.error_count();
    let stage = interface.signatures[0].entry.stage;
    let mut bindings = known_bindings.unwrap_or_else(|| binding::assign(input, stage, &lowered.descriptors, reports));
    if input.is_wgpu() {
        sampler::separate(lowered, &mut bindings);
    }
    binding::decorate(&mut lowered.ir, &lowered.descriptors, &bindings);
    if interface.signatures.len() == 1 {
        collision::check_push_constants(input, lowered, reports);
    }
    if input.is_wgpu() {
        collision::check_wgpu_bindings(input, interface, lowered, &bindings, reports);
    }

    let mut linked = Linked {
        bindings,
        locations: Vec::new(),
        wider_inputs: Vec::new(),
        per_primitive_inputs: Vec::new(),
        plain_position: None,
    };
    for shader in &lowered.shaders {
        let placement = location::assign(input, shader, &lowered.live, upstream, reports);
        linked.locations.push(placement.decorate(&mut lowered.ir, shader));
        linked.wider_inputs.push_all(placement.wider_inputs);
        linked.per_primitive_inputs.push_all(placement.per_primitive_inputs);
        for (id, varying) in shader.signature.varyings.entries() {
            if varying.is_output() && varying.semantic.name == "POSITION" && varying.semantic.index == 0 {
                linked.plain_position = Some(shader.variables[id]);
            }
        }
    }

    if input.options.source_decorations && !input.is_wgpu() {
        source_decorations::add(input, lowered);
    }
    (reports.error_count() == errors).then_some(linked)
}
