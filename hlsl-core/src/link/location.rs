//! Gives varyings their locations: by counting, or from the outputs of the stage before.

use rustc_hash::FxHashMap;
use spirv::Decoration;

use crate::Target;
use crate::attribute::Attr;
use crate::collect::PushAll;
use crate::diagnostic::{Code, Reports};
use crate::handle::Table;
use crate::input::Input;
use crate::interface::{Meaning, Varying, VaryingId};
use crate::ir::{self, Id, Liveness};
use crate::lower::Shader;
use crate::reflect::{StageVariable, Type, TypeDescriber};
use crate::sort;
use crate::source::Span;
use crate::target::WiderInput;

/// The first location of each varying of an entry point. A built-in has none.
pub type Locations = Table<VaryingId, Option<u32>>;

/// The outputs of the stage before.
#[derive(Clone, Copy)]
pub enum Upstream<'a> {
    /// The caller has given them. They alone decide the inputs' locations.
    Given(&'a [StageVariable]),
    /// They are those of a module of the same program. The shader has to be valid on its own too, and its module
    /// is the same as on its own where its locations agree with them.
    InProgram(&'a [StageVariable]),
}

/// The locations of one entry point.
pub struct Placement {
    /// The inputs, then the outputs, in the order in which they got their locations.
    placed: Vec<Placed>,
    pub wider_inputs: Vec<WiderInput>,
    /// The inputs that a mesh shader gives once for each primitive.
    pub per_primitive_inputs: Vec<Id>,
}

#[derive(Clone, Copy)]
struct Placed {
    varying: VaryingId,
    location: u32,
}

impl Placement {
    /// Decorates the variables, and returns their locations.
    pub fn decorate(&self, ir: &mut ir::Module, shader: &Shader) -> Locations {
        let mut locations: Locations =
            shader.signature.varyings.iter().map(|varying| varying.stated_location).collect();
        for &Placed { varying, location } in &self.placed {
            ir.decorate(shader.variables[varying], Decoration::Location, &[location]);
            locations[varying] = Some(location);
        }
        for &variable in &self.per_primitive_inputs {
            ir.decorate(variable, Decoration::PerPrimitiveEXT, &[]);
        }
        locations
    }
}

/// Places the inputs and the outputs of one entry point.
pub fn assign(
    input: Input,
    shader: &Shader,
    live: &Liveness,
    upstream: Option<Upstream>,
    reports: &mut Reports,
) -> Placement {
    let mut placer = Placer {
        input,
        shader,
        varyings: &shader.signature.varyings,
        live,
        reports,
        wider_inputs: Vec::new(),
        per_primitive_inputs: Vec::new(),
    };
    let (outputs, inputs): (Vec<_>, Vec<_>) =
        placer.needing_locations().into_iter().partition(|&id| placer.varyings[id].is_output());
    let mut placed = match upstream {
        None => placer.count(inputs),
        Some(Upstream::Given(upstream)) => placer.follow(&inputs, upstream),
        Some(Upstream::InProgram(upstream)) => {
            let own = placer.count(inputs.clone());
            if placer.agrees(&own, upstream) { own } else { placer.follow(&inputs, upstream) }
        }
    };
    placed.push_all(placer.count(outputs));
    Placement { placed, wider_inputs: placer.wider_inputs, per_primitive_inputs: placer.per_primitive_inputs }
}

struct Placer<'a> {
    input: Input<'a>,
    shader: &'a Shader<'a>,
    varyings: &'a Table<VaryingId, Varying<'a>>,
    live: &'a Liveness,
    reports: &'a mut Reports,
    wider_inputs: Vec<WiderInput>,
    per_primitive_inputs: Vec<Id>,
}

impl Placer<'_> {
    fn needing_locations(&self) -> Vec<VaryingId> {
        let mut needing = Vec::new();
        for (id, varying) in self.varyings.entries() {
            if varying.meaning == Meaning::User && !has_inline_place(varying) && !self.is_unread_position(id) {
                needing.push(id);
            }
        }
        needing
    }

    /// Whether it is the vertex shader's position in a Direct3D 9 pixel shader that leaves it alone.
    /// Beside an `SV_Position`, `POSITION` is plain data.
    fn is_unread_position(&self, id: VaryingId) -> bool {
        self.varyings[id].is_legacy_position
            && !self.is_live(id)
            && !self.varyings.iter().any(|other| other.semantic.name == "SV_POSITION")
    }

    fn is_live(&self, id: VaryingId) -> bool {
        self.live.has(self.shader.variables[id])
    }

    /// Varyings with a location of their own take that. The others take the next free ones, in order.
    fn count(&mut self, mut ids: Vec<VaryingId>) -> Vec<Placed> {
        let varyings = self.varyings;
        if !self.input.is_legacy() {
            self.check_all_or_none_stated(&ids);
        }
        // A hull shader and a domain shader declare patches and constants in different orders.
        let is_tessellated = ids.iter().any(|&id| varyings[id].declaration.point.is_at_tessellator());
        if is_tessellated || self.input.options.alphabetical_locations {
            sort::by_key(&mut ids, |&id| &varyings[id].semantic.spelling);
        }
        sort::by_key(&mut ids, |&id| own_location(&varyings[id]).is_none());

        let mut taken = Taken::default();
        let mut placed = Vec::with_capacity(ids.len());
        for id in ids {
            let varying = &varyings[id];
            let location = own_location(varying).unwrap_or_else(|| taken.next_free(varying));
            if let Some(other) = taken.take(location, varying) {
                let message = format!("location {location} of `{}` is taken", varying.declaration.name);
                self.reports.error(Code::Semantic, varying.declaration.span, message).label(other, "by this one");
            }
            placed.push(Placed { varying: id, location });
        }
        placed
    }

    fn check_all_or_none_stated(&mut self, ids: &[VaryingId]) {
        let varyings = || ids.iter().map(|&id| &self.varyings[id]);
        if let Some(stated) = varyings().find(|varying| varying.stated_location.is_some())
            && let Some(unstated) = varyings().find(|varying| varying.stated_location.is_none())
        {
            let message = format!("`{}` needs `[[vk::location]]` too", unstated.declaration.name);
            self.reports
                .error(Code::Semantic, unstated.declaration.span, message)
                .label(stated.declaration.span, "since this one has it");
        }
    }

    /// Whether each of these inputs has an output with its semantic, its location and its type, for each vertex.
    fn agrees(&self, inputs: &[Placed], upstream: &[StageVariable]) -> bool {
        inputs.iter().all(|placed| {
            let varying = &self.varyings[placed.varying];
            let ty = self.type_of(varying);
            upstream.iter().any(|output| {
                has_semantic_of(output, varying)
                    && output.location == Some(placed.location)
                    && output.ty == ty
                    && !output.per_primitive
            })
        })
    }

    /// Gives each input the location of the output with its semantic.
    fn follow(&mut self, inputs: &[VaryingId], upstream: &[StageVariable]) -> Vec<Placed> {
        let mut placed = Vec::with_capacity(inputs.len());
        for &id in inputs {
            let varying = &self.varyings[id];
            let spelling = &varying.semantic.spelling;
            let found = upstream.iter().find(|output| output.location.is_some() && has_semantic_of(output, varying));
            let Some(output @ &StageVariable { location: Some(location), .. }) = found else {
                let message = format!("no output of the stage before has the semantic `{spelling}`");
                self.reports.error(Code::Semantic, varying.semantic.span, message);
                continue;
            };
            self.connect(id, output);
            placed.push(Placed { varying: id, location });
        }
        placed
    }

    /// Checks an input against the output that feeds it, and notes what the module has to know of that output.
    fn connect(&mut self, id: VaryingId, output: &StageVariable) {
        let varying = &self.varyings[id];
        let ty = self.type_of(varying);
        if self.is_live(id) && !can_feed(&output.ty, &ty) {
            let message = format!("`{}` has another type in the stage before", varying.semantic.spelling);
            self.reports.error(Code::Semantic, varying.semantic.span, message);
        } else if let Type::Vector(_, lanes) = output.ty
            && output.ty != ty
        {
            self.wider_inputs.push(WiderInput { variable: self.shader.variables[id], lanes });
        }
        if output.per_primitive {
            self.connect_per_primitive(id);
        }
    }

    fn connect_per_primitive(&mut self, id: VaryingId) {
        self.per_primitive_inputs.push(self.shader.variables[id]);
        if self.is_live(id) && matches!(self.input.options.target, Target::Vulkan1_0 | Target::Vulkan1_1) {
            let semantic = &self.varyings[id].semantic;
            let message = format!("`{}` comes from a mesh shader, so it needs a newer target", semantic.spelling);
            self.reports.error(Code::Target, semantic.span, message).help("give both shaders the same target");
        }
    }

    fn type_of(&self, varying: &Varying) -> Type {
        TypeDescriber::new(self.input).packed(varying.ty)
    }
}

/// The location that a varying has whatever the others take. A render target's is its semantic's index.
fn own_location(varying: &Varying) -> Option<u32> {
    match varying.stated_location {
        None if varying.is_render_target() => Some(varying.semantic.index),
        stated => stated,
    }
}

fn has_semantic_of(output: &StageVariable, input: &Varying) -> bool {
    output.semantic_index == input.semantic.index && output.semantic == input.semantic.name
}

/// A vector may have more components than are read. Other types have to be the same.
fn can_feed(output: &Type, input: &Type) -> bool {
    match (output, input) {
        (Type::Vector(given, given_lanes), Type::Vector(read, read_lanes)) => {
            given == read && given_lanes >= read_lanes
        }
        (Type::Vector(given, _), Type::Scalar(read)) => given == read,
        _ => output == input,
    }
}

/// Whether `[[vk::ext_decorate]]` gives it a location or makes it a built-in.
fn has_inline_place(varying: &Varying) -> bool {
    varying.declaration.annotations.attributes.iter().any(|attribute| {
        let decoration = attribute.number(0).and_then(Decoration::from_u32);
        attribute.kind == Attr::ExtDecorate && matches!(decoration, Some(Decoration::Location | Decoration::BuiltIn))
    })
}

/// The locations of a stage's inputs, or of its outputs, that have been given out.
#[derive(Default)]
struct Taken {
    /// Each with the declaration that has it.
    owners: FxHashMap<Key, Span>,
    /// Where the last search ended. Counting never goes back.
    next: u32,
}

/// The two sources of dual-source blending share a location, and differ in their indices.
#[derive(PartialEq, Eq, Hash)]
struct Key {
    location: u32,
    index: u32,
}

impl Taken {
    fn keys(first: u32, varying: &Varying) -> impl Iterator<Item = Key> + use<> {
        let index = varying.declaration.annotations.number(Attr::Index).unwrap_or(0);
        (first..first.saturating_add(varying.location_count)).map(move |location| Key { location, index })
    }

    fn next_free(&mut self, varying: &Varying) -> u32 {
        while Self::keys(self.next, varying).any(|key| self.owners.contains_key(&key)) {
            self.next += 1;
        }
        self.next
    }

    /// Returns a declaration that had one of these locations before.
    fn take(&mut self, first: u32, varying: &Varying) -> Option<Span> {
        let mut other = None;
        for key in Self::keys(first, varying) {
            other = self.owners.insert(key, varying.declaration.span).or(other);
        }
        other
    }
}
