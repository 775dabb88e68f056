//! Declares the SPIR-V variable of each part of a signature, with its decorations.

use spirv::{BuiltIn, Capability, Decoration, StorageClass};

use super::declare::{Declaration, Leaf, Node};
use super::semantic::*;
use crate::Stage;
use crate::attribute::Attr;
use crate::diagnostic::Code;
use crate::ir::Id;
use crate::lower::Lowerer;
use crate::lower::facts::Fact;
use crate::lower::types::Form;
use crate::syntax::ast::Modifiers;
use crate::types::{Scalar, TypeId};

impl<'p> Lowerer<'p> {
    pub(super) fn add_leaf(&mut self, mut leaf: Leaf<'p>) -> Node {
        let scalars = self.types.contents(leaf.ty).leaves;
        match leaf.meaning {
            Meaning::User => leaf.variable = self.user_variable(&leaf),
            Meaning::Builtin(builtin, stored) if self.fits_builtin(&leaf, stored) => {
                let is_linear =
                    builtin == BuiltIn::BaryCoordKHR && leaf.declaration.modifiers.has(Modifiers::NO_PERSPECTIVE);
                let stored = self.value_type(stored);
                leaf.variable =
                    self.leaf_builtin(&leaf, if is_linear { BuiltIn::BaryCoordNoPerspKHR } else { builtin }, stored);
            }
            Meaning::Scalars(_, _, length) if scalars <= length.unwrap_or(32).into() => {}
            _ => {
                let message =
                    format!("`{}` cannot have the type `{}`", leaf.semantic.spelling, self.types.name(leaf.ty));
                self.error(Code::Semantic, message);
                return Node::Absent;
            }
        }
        self.shader.leaves.push(leaf);
        Node::Leaf(self.shader.leaves.len() - 1)
    }

    fn fits_builtin(&self, leaf: &Leaf, stored: TypeId) -> bool {
        let (have, most) = (self.types.contents(leaf.ty).leaves, self.types.contents(stored).leaves);
        let is_partial_position = leaf.is_output() && have < most;
        self.is_legacy() && have <= 4 || have <= most && !is_partial_position
    }

    fn per_vertex(&mut self, ty: Id, vertices: Option<u32>) -> Id {
        vertices.map_or(ty, |count| self.ir.array(ty, Some(count), None))
    }

    fn user_variable(&mut self, leaf: &Leaf) -> Id {
        let declaration = &leaf.declaration;
        let ty = self.stored_type(leaf.ty, Form::Interface);
        let ty = self.per_vertex(ty, declaration.vertices.or(leaf.is_per_vertex.then_some(3)));
        let variable = self.ir.variable(leaf.class(), ty, None);
        // Semantics ignore letter case, so the module does too.
        let semantic = leaf.semantic.spelling.to_ascii_uppercase();
        let label = if semantic.is_empty() { &declaration.name } else { &semantic };
        self.ir.name(variable, &format!("{}.var.{label}", if leaf.is_output() { "out" } else { "in" }));
        if leaf.is_per_vertex {
            self.ir.decorate(variable, Decoration::PerVertexKHR, &[]);
        }
        if let Some(index) = declaration.annotations.number(Attr::Index) {
            self.ir.decorate(variable, Decoration::Index, &[index]);
        }
        let needs_flat = self
            .types
            .arithmetic(self.types.innermost(leaf.ty))
            .is_some_and(|(scalar, _)| !scalar.is_float() || scalar == Scalar::F64);
        self.decorate_leaf(leaf, variable, needs_flat);
        variable
    }

    fn decorate_leaf(&mut self, leaf: &Leaf, variable: Id, needs_flat: bool) {
        let Declaration { point, modifiers, annotations, stream, .. } = leaf.declaration;
        let is_user = leaf.meaning == Meaning::User;
        let interpolates = point == PS_IN || (is_user && point & (VS_OUT | DS_OUT | GS_OUT | MS_VERTEX_OUT) != 0);
        let is_flat = needs_flat || (is_user && modifiers.has(Modifiers::NO_INTERPOLATION));
        let is_patch = leaf.is_patch_constant() || leaf.builtin() == Some(BuiltIn::TessCoord);
        let is_indices = leaf.semantic.name.is_empty() && !is_user;
        let wanted = [
            (Decoration::Flat, interpolates && is_flat),
            (
                Decoration::NoPerspective,
                interpolates && !is_flat && is_user && modifiers.has(Modifiers::NO_PERSPECTIVE),
            ),
            (
                Decoration::Centroid,
                interpolates && !needs_flat && modifiers.has(Modifiers::CENTROID) && !modifiers.has(Modifiers::SAMPLE),
            ),
            (
                Decoration::Sample,
                (point == PS_IN || interpolates && self.is_wgpu()) && !needs_flat && modifiers.has(Modifiers::SAMPLE),
            ),
            (Decoration::Patch, is_patch),
            (Decoration::PerPrimitiveEXT, point == MS_PRIMITIVE_OUT && !is_indices),
            (
                Decoration::Invariant,
                leaf.builtin() == Some(BuiltIn::Position) && leaf.is_output() && modifiers.has(Modifiers::PRECISE),
            ),
        ];
        for (decoration, _) in wanted.into_iter().filter(|row| row.1) {
            self.ir.decorate(variable, decoration, &[]);
        }
        if let Some(stream) = stream.filter(|&stream| stream > 0) {
            self.ir.decorate(variable, Decoration::Stream, &[stream]);
            self.ir.require(variable, Capability::GeometryStreams);
        }
        self.decorate_inline(variable, None, annotations);
    }

    fn leaf_builtin(&mut self, leaf: &Leaf, builtin: BuiltIn, ty: Id) -> Id {
        let (count, ty) = (self.shader.builtins.len(), self.per_vertex(ty, leaf.declaration.vertices));
        let variable = self.builtin_variable(builtin, leaf.class(), ty);
        if self.shader.builtins.len() > count {
            self.decorate_leaf(leaf, variable, false);
        }
        self.builtin_modes(leaf, builtin);
        variable
    }

    /// The entry point's one variable for a built-in.
    pub(in crate::lower) fn builtin_variable(&mut self, builtin: BuiltIn, class: StorageClass, ty: Id) -> Id {
        use BuiltIn::*;
        if let Some(known) = self.shader.builtins.iter().find(|known| (known.0, known.1) == (builtin, class)) {
            return known.2;
        }
        let (variable, stage) = (self.ir.variable(class, ty, None), self.stage());
        self.ir.decorate(variable, Decoration::BuiltIn, &[builtin as u32]);
        if stage == Stage::Pixel
            && class == StorageClass::Input
            && self.ir.inst(ty).lanes > 0
            && self.ir.inst(ty).scalar.is_integer()
        {
            self.ir.decorate(variable, Decoration::Flat, &[]);
        }
        let moves_between_lanes = stage.is_ray_tracing()
            && stage != Stage::AnyHit
            && matches!(builtin, SubgroupSize | SubgroupLocalInvocationId);
        let changes = moves_between_lanes
            || (builtin, stage) == (RayTmaxKHR, Stage::Intersection)
            || (builtin == HelperInvocation && self.spirv_minor() >= 6);
        if changes && !self.facts.has(Fact::VulkanMemoryModel) {
            self.ir.decorate(variable, Decoration::Volatile, &[]);
        }
        match (builtin, stage) {
            (Layer | ViewportIndex, Stage::Vertex | Stage::Domain) if self.spirv_minor() < 5 => {
                self.ir.require(variable, Capability::ShaderViewportIndexLayerEXT)
            }
            (Layer, Stage::Vertex | Stage::Domain) => self.ir.require(variable, Capability::ShaderLayer),
            (ViewportIndex, Stage::Vertex | Stage::Domain) => {
                self.ir.require(variable, Capability::ShaderViewportIndex)
            }
            (Layer | PrimitiveId, Stage::Pixel) => self.ir.require(variable, Capability::Geometry),
            (ViewportIndex, Stage::Pixel | Stage::Geometry) => self.ir.require(variable, Capability::MultiViewport),
            (PointSize, Stage::Geometry) => self.ir.require(variable, Capability::GeometryPointSize),
            (PointSize, Stage::Hull | Stage::Domain) => self.ir.require(variable, Capability::TessellationPointSize),
            _ => {}
        }
        self.shader.builtins.push((builtin, class, variable));
        variable
    }

    /// Clip and cull distances share an array, in the order of their semantics' indices.
    pub(super) fn declare_arrays_of_scalars(&mut self) {
        let mut leaves = std::mem::take(&mut self.shader.leaves);
        let mut order: Vec<_> =
            (0..leaves.len()).filter(|&at| matches!(leaves[at].meaning, Meaning::Scalars(..))).collect();
        order.sort_by_key(|&at| {
            (leaves[at].builtin(), leaves[at].is_output(), leaves[at].declaration.stream, leaves[at].semantic.index)
        });
        let keys: Vec<_> = leaves.iter().map(|leaf| (leaf.builtin(), leaf.is_output())).collect();
        for group in order.chunk_by(|&a, &b| keys[a] == keys[b]) {
            let Meaning::Scalars(builtin, scalar, length) = leaves[group[0]].meaning else { continue };
            let mut total = 0;
            for &at in group.iter().filter(|_| length.is_none()) {
                leaves[at].first = total;
                total += self.types.contents(leaves[at].ty).leaves as u32;
            }
            let element = self.ir.numeric(scalar, 1);
            let ty = self.ir.array(element, length.or(Some(total)), None);
            let variable = self.leaf_builtin(&leaves[group[0]], builtin, ty);
            group.iter().for_each(|&at| leaves[at].variable = variable);
        }
        self.shader.leaves = leaves;
    }
}
