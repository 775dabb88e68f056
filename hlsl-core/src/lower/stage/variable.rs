//! Declares the SPIR-V variable of each varying, with its decorations.

use spirv::{BuiltIn, Capability, Decoration, StorageClass};

use crate::Stage;
use crate::attribute::Attr;
use crate::interface::{BuiltinArray, Meaning, Node, Point, Varying, VaryingId};
use crate::ir::Id;
use crate::lower::Lowerer;
use crate::lower::facts::Fact;
use crate::lower::types::Form;
use crate::syntax::ast::Modifiers;
use crate::types::Scalar;

/// `GetAttributeAtVertex` sees an input as an array with a value for each corner of a triangle.
const TRIANGLE_VERTICES: u32 = 3;

/// A built-in that an entry point has declared.
pub struct BuiltinVariable {
    builtin: BuiltIn,
    class: StorageClass,
    variable: Id,
}

/// The storage class of a varying's variable.
pub fn storage_class(varying: &Varying) -> StorageClass {
    if varying.is_output() { StorageClass::Output } else { StorageClass::Input }
}

/// The name of the parameter or the member that a varying is. A function's result has none.
fn own_name<'v>(varying: &'v Varying) -> Option<&'v str> {
    varying.declaration.name.rsplit('.').next().filter(|name| !name.is_empty() && !name.starts_with('@'))
}

impl<'p> Lowerer<'p> {
    /// A varying of the entry point that is being lowered.
    pub(in crate::lower) fn varying(&self, id: VaryingId) -> &'p Varying<'p> {
        &self.shader.signature.varyings[id]
    }

    /// Whether an input's variable is an array with a value for each vertex, as `GetAttributeAtVertex` needs.
    pub(in crate::lower) fn is_declared_per_vertex(&self, varying: VaryingId) -> bool {
        self.shader.per_vertex_inputs.contains(&varying)
    }

    /// Has the next attempt declare an input in that way.
    pub(in crate::lower) fn want_per_vertex(&mut self, varying: VaryingId) {
        self.facts.add(self.per_vertex_fact(varying));
    }

    fn per_vertex_fact(&self, varying: VaryingId) -> Fact {
        Fact::PerVertex { entry: self.finished.len(), varying }
    }

    /// Declares the variables of a value's varyings, except those that are parts of built-in arrays.
    pub(super) fn declare_varyings(&mut self, node: &Node) {
        node.for_each_leaf(&mut |id| {
            let varying = self.varying(id);
            self.ir.span = varying.declaration.span;
            // A patch-constant function shares its patches with the hull shader.
            if self.shader.variables[id].is_some() {
                return;
            }
            self.shader.variables[id] = match varying.meaning {
                Meaning::User => self.declare_user_varying(id),
                Meaning::Builtin { mut builtin, ty } => {
                    if builtin == BuiltIn::BaryCoordKHR && varying.declaration.modifiers.has(Modifiers::NO_PERSPECTIVE)
                    {
                        builtin = BuiltIn::BaryCoordNoPerspKHR;
                    }
                    let ty = self.value_type(ty);
                    self.declare_builtin_varying(varying, builtin, ty)
                }
                Meaning::Elements { .. } => Id::NONE,
            };
        });
    }

    /// Declares one variable for all of the array's members. It is decorated as the first of them.
    pub(super) fn declare_builtin_array(&mut self, array: &BuiltinArray) {
        let element = self.ir.numeric(array.scalar, 1);
        let ty = self.ir.array(element, Some(array.length), None);
        let variable = self.declare_builtin_varying(self.varying(array.members[0]), array.builtin, ty);
        for &member in &array.members {
            self.shader.variables[member] = variable;
        }
    }

    fn declare_user_varying(&mut self, id: VaryingId) -> Id {
        let varying = self.varying(id);
        let declaration = &varying.declaration;
        let is_per_vertex = self.facts.has(self.per_vertex_fact(id));
        let vertices = if is_per_vertex { Some(TRIANGLE_VERTICES) } else { declaration.vertices };
        let ty = self.stored_type(varying.ty, Form::Interface);
        let ty = self.for_vertices(ty, vertices);
        let variable = self.ir.variable(storage_class(varying), ty, None);

        // Semantics ignore letter case, so the module does too.
        let semantic = varying.semantic.spelling.to_ascii_uppercase();
        let label = if semantic.is_empty() { &declaration.name } else { &semantic };
        let direction = if varying.is_output() { "out" } else { "in" };
        if self.options.target.is_wgsl() {
            self.ir.name(variable, own_name(varying).unwrap_or(label));
        } else {
            self.ir.name(variable, &format!("{direction}.var.{label}"));
        }

        if is_per_vertex {
            self.ir.decorate(variable, Decoration::PerVertexKHR, &[]);
            self.shader.per_vertex_inputs.push(id);
        }
        if let Some(index) = declaration.annotations.number(Attr::Index) {
            self.ir.decorate(variable, Decoration::Index, &[index]);
        }
        self.relax_variable(variable, varying.ty);
        self.decorate_varying(varying, variable);
        variable
    }

    fn declare_builtin_varying(&mut self, varying: &Varying, builtin: BuiltIn, ty: Id) -> Id {
        let class = storage_class(varying);
        let ty = self.for_vertices(ty, varying.declaration.vertices);
        let is_new = self.find_builtin(builtin, class).is_none();
        let variable = self.builtin_variable(builtin, class, ty);
        if is_new {
            self.decorate_varying(varying, variable);
            if self.options.target.is_wgsl()
                && let Some(name) = own_name(varying)
            {
                self.ir.name(variable, name);
            }
        }
        self.add_builtin_modes(varying, builtin);
        variable
    }

    fn for_vertices(&mut self, ty: Id, vertices: Option<u32>) -> Id {
        match vertices {
            Some(_) => self.ir.array(ty, vertices, None),
            None => ty,
        }
    }

    fn decorate_varying(&mut self, varying: &Varying, variable: Id) {
        let declaration = &varying.declaration;
        let builtin = varying.builtin();
        if declaration.point == Point::PixelIn || (builtin.is_none() && declaration.point.may_feed_rasterizer()) {
            self.decorate_interpolation(varying, variable);
        }
        if varying.is_patch_constant() || builtin == Some(BuiltIn::TessCoord) {
            self.ir.decorate(variable, Decoration::Patch, &[]);
        }
        let is_indices = builtin.is_some() && !varying.semantic.is_named();
        if declaration.point == Point::MeshPrimitiveOut && !is_indices {
            self.ir.decorate(variable, Decoration::PerPrimitiveEXT, &[]);
        }
        if builtin == Some(BuiltIn::Position) && varying.is_output() && declaration.modifiers.has(Modifiers::PRECISE) {
            self.ir.decorate(variable, Decoration::Invariant, &[]);
        }
        if let Some(stream @ 1..) = declaration.stream {
            self.ir.decorate(variable, Decoration::Stream, &[stream]);
            self.ir.require(variable, Capability::GeometryStreams);
        }
        self.decorate_inline(variable, None, declaration.annotations);
    }

    fn decorate_interpolation(&mut self, varying: &Varying, variable: Id) {
        let modifiers = varying.declaration.modifiers;
        if varying.meaning == Meaning::User {
            let element = self.types.arithmetic(self.types.innermost(varying.ty));
            // Vulkan interpolates neither integers nor doubles.
            if element.is_some_and(|(scalar, _)| !scalar.is_float() || scalar == Scalar::F64) {
                self.ir.decorate(variable, Decoration::Flat, &[]);
                return;
            }
            if modifiers.has(Modifiers::NO_INTERPOLATION) {
                self.ir.decorate(variable, Decoration::Flat, &[]);
            } else if modifiers.has(Modifiers::NO_PERSPECTIVE) {
                self.ir.decorate(variable, Decoration::NoPerspective, &[]);
            }
        }
        if modifiers.has(Modifiers::SAMPLE) {
            // wgpu wants an output to be sampled as the input that it feeds is.
            if varying.declaration.point == Point::PixelIn || self.is_wgpu() {
                self.ir.decorate(variable, Decoration::Sample, &[]);
            }
        } else if modifiers.has(Modifiers::CENTROID) {
            self.ir.decorate(variable, Decoration::Centroid, &[]);
        }
    }

    fn find_builtin(&self, builtin: BuiltIn, class: StorageClass) -> Option<Id> {
        let known = self.shader.builtins.iter().find(|known| known.builtin == builtin && known.class == class)?;
        Some(known.variable)
    }

    /// The entry point's one variable for a built-in.
    pub(in crate::lower) fn builtin_variable(&mut self, builtin: BuiltIn, class: StorageClass, ty: Id) -> Id {
        if let Some(variable) = self.find_builtin(builtin, class) {
            return variable;
        }
        let variable = self.ir.variable(class, ty, None);
        self.ir.decorate(variable, Decoration::BuiltIn, &[builtin as u32]);
        let is_integer = self.ir.inst(ty).lanes > 0 && self.ir.inst(ty).scalar.is_integer();
        if is_integer && self.stage() == Stage::Pixel && class == StorageClass::Input {
            self.ir.decorate(variable, Decoration::Flat, &[]);
        }
        if self.changes_while_running(builtin) && !self.facts.has(Fact::VulkanMemoryModel) {
            self.ir.decorate(variable, Decoration::Volatile, &[]);
        }
        if let Some(capability) = self.stage_capability(builtin) {
            self.ir.require(variable, capability);
        }
        self.shader.builtins.push(BuiltinVariable { builtin, class, variable });
        variable
    }

    fn changes_while_running(&self, builtin: BuiltIn) -> bool {
        let stage = self.stage();
        match builtin {
            // A shader that calls others may go on in another wave afterwards.
            BuiltIn::SubgroupSize | BuiltIn::SubgroupLocalInvocationId => {
                stage.is_ray_tracing() && stage != Stage::AnyHit
            }
            BuiltIn::RayTmaxKHR => stage == Stage::Intersection,
            BuiltIn::HelperInvocation => self.spirv_minor() >= 6,
            _ => false,
        }
    }

    /// What a built-in needs in this stage, though not in every stage.
    fn stage_capability(&self, builtin: BuiltIn) -> Option<Capability> {
        use BuiltIn::{Layer, PointSize, PrimitiveId, ViewportIndex};
        Some(match (builtin, self.stage()) {
            (Layer | ViewportIndex, Stage::Vertex | Stage::Domain) if self.spirv_minor() < 5 => {
                Capability::ShaderViewportIndexLayerEXT
            }
            (Layer, Stage::Vertex | Stage::Domain) => Capability::ShaderLayer,
            (ViewportIndex, Stage::Vertex | Stage::Domain) => Capability::ShaderViewportIndex,
            (Layer | PrimitiveId, Stage::Pixel) => Capability::Geometry,
            (ViewportIndex, Stage::Pixel | Stage::Geometry) => Capability::MultiViewport,
            (PointSize, Stage::Geometry) => Capability::GeometryPointSize,
            (PointSize, Stage::Hull | Stage::Domain) => Capability::TessellationPointSize,
            _ => return None,
        })
    }
}
