//! Gives stage variables their locations.

use rustc_hash::FxHashMap;
use spirv::Decoration;

use super::Leaf;
use super::semantic::{DS_IN, DS_POINT_IN, HS_POINT_OUT, Meaning, PATCH_OUT, PS_IN, PS_OUT};
use crate::attribute::Attr;
use crate::diagnostic::Code;
use crate::ir::Liveness;
use crate::lower::Lowerer;

impl<'p> Lowerer<'p> {
    /// Direct3D 9 pixel shaders share the vertex shader's output struct, and cannot read its `POSITION`.
    pub(super) fn is_old_position(&self, leaf: &Leaf) -> bool {
        self.is_legacy()
            && leaf.declaration.point == PS_IN
            && (&*leaf.semantic.name, leaf.semantic.index) == ("POSITION", 0)
    }

    pub(super) fn assign_locations(&mut self, leaves: &mut [Leaf<'p>], live: &Liveness) {
        let has_position = leaves.iter().any(|leaf| leaf.semantic.name == "SV_POSITION");
        for outputs in [false, true] {
            let takes_one = |leaf: &&mut Leaf| {
                let is_skipped = !has_position && self.is_old_position(leaf) && !live.has(leaf.variable);
                leaf.is_output() == outputs && leaf.meaning == Meaning::User && !is_skipped && !has_inline_place(leaf)
            };
            let mut own: Vec<_> = leaves.iter_mut().filter(takes_one).collect();
            match self.input.inputs_from.filter(|_| !outputs) {
                Some(_) => own.iter_mut().for_each(|leaf| self.match_semantic(leaf, live)),
                None => self.number_locations(&mut own),
            }
            for leaf in own {
                if let Some(location) = leaf.location {
                    self.ir.decorate(leaf.variable, Decoration::Location, &[location]);
                }
            }
        }
    }

    fn number_locations(&mut self, leaves: &mut [&mut Leaf<'p>]) {
        let (stated, unstated) =
            (leaves.iter().find(|leaf| leaf.location.is_some()), leaves.iter().find(|leaf| leaf.location.is_none()));
        if let (Some(stated), Some(unstated), false) = (stated, unstated, self.is_legacy()) {
            let message = format!("`{}` needs `[[vk::location]]` too", unstated.declaration.name);
            self.reports
                .error(Code::Semantic, unstated.declaration.span, message)
                .label(stated.declaration.span, "since this one has it");
        }
        // A hull shader and a domain shader declare patches and constants in different orders.
        let is_tessellated =
            |leaf: &&mut Leaf| leaf.declaration.point & (HS_POINT_OUT | PATCH_OUT | DS_IN | DS_POINT_IN) != 0;
        if self.options.alphabetical_locations || leaves.iter().any(is_tessellated) {
            leaves.sort_by(|a, b| a.semantic.spelling.cmp(&b.semantic.spelling));
        }
        for leaf in leaves
            .iter_mut()
            .filter(|leaf| leaf.declaration.point == PS_OUT && matches!(&*leaf.semantic.name, "SV_TARGET" | "COLOR"))
        {
            leaf.location = leaf.location.or(Some(leaf.semantic.index));
        }
        leaves.sort_by_key(|leaf| leaf.location.is_none());
        let (mut taken, mut next) = (FxHashMap::default(), 0);
        for leaf in leaves {
            let (count, index) =
                (self.location_count(leaf.ty), leaf.declaration.annotations.number(Attr::Index).unwrap_or(0));
            let first = *leaf.location.get_or_insert_with(|| {
                next = (next..u32::MAX)
                    .find(|&first| (first..first + count).all(|at| !taken.contains_key(&(at, index))))
                    .unwrap_or(0);
                next
            });
            let span = leaf.declaration.span;
            if let Some(other) =
                (first..first.saturating_add(count)).filter_map(|at| taken.insert((at, index), span)).last()
            {
                let message = format!("location {first} of `{}` is taken", leaf.declaration.name);
                self.reports.error(Code::Semantic, span, message).label(other, "by this one");
            }
        }
    }

    fn match_semantic(&mut self, leaf: &mut Leaf, live: &Liveness) {
        let outputs = self.input.inputs_from.unwrap_or_default();
        let same = |output: &&crate::reflect::StageVariable| {
            (&output.semantic, output.semantic_index) == (&leaf.semantic.name, leaf.semantic.index)
        };
        let (output, spelling) =
            (outputs.iter().filter(|output| output.location.is_some()).find(same), &leaf.semantic.spelling);
        let own = self.interface_type(leaf.ty);
        let message = match output {
            Some(output) if feeds(&output.ty, &own) || !live.has(leaf.variable) => {
                if let (crate::reflect::Type::Vector(_, lanes), true) = (&output.ty, output.ty != own) {
                    self.narrow_inputs.push((leaf.variable, *lanes));
                }
                return leaf.location = output.location;
            }
            Some(_) => format!("`{spelling}` has another type in the stage before"),
            None => format!("no output of the stage before has the semantic `{spelling}`"),
        };
        self.reports.error(Code::Semantic, leaf.semantic.span, message);
    }
}

/// Whether an output can feed an input: a vector may have more components than are read.
fn feeds(output: &crate::reflect::Type, input: &crate::reflect::Type) -> bool {
    use crate::reflect::Type::{Scalar, Vector};
    match (output, input) {
        (Vector(a, wide), Vector(b, narrow)) => a == b && wide >= narrow,
        (Vector(a, _), Scalar(b)) => a == b,
        _ => output == input,
    }
}

/// Whether `[[vk::ext_decorate]]` gives it a location or makes it a built-in.
fn has_inline_place(leaf: &Leaf) -> bool {
    let places = [Decoration::Location as u32, Decoration::BuiltIn as u32].map(Some);
    leaf.declaration
        .annotations
        .attributes
        .iter()
        .any(|it| it.kind == Attr::ExtDecorate && places.contains(&it.number(0)))
}
