//! A varying: one scalar, vector, matrix or array of those that enters or leaves a shader.

use std::rc::Rc;

use spirv::BuiltIn;

use super::point::Point;
use super::semantic::{Meaning, Semantic};
use crate::attribute::Annotations;
use crate::handle::impl_handle;
use crate::source::Span;
use crate::syntax::ast::Modifiers;
use crate::types::TypeId;

/// Names a varying of one entry point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct VaryingId(u32);
impl_handle!(VaryingId);

/// The varyings of one value, in a tree that has the shape of its type.
#[derive(Debug)]
pub enum Node {
    Leaf(VaryingId),
    /// The fields of a struct, or the elements of an array of structs.
    Members(Vec<Rc<Node>>),
    /// Nothing is read or written.
    Absent,
}

impl Node {
    /// The varyings of a field or an element.
    pub fn member(&self, index: u32) -> Rc<Self> {
        match self {
            Self::Members(members) => members[index as usize].clone(),
            Self::Leaf(_) | Self::Absent => Rc::new(Self::Absent),
        }
    }

    /// Calls `visit` for each varying, in order.
    pub fn for_each_leaf(&self, visit: &mut dyn FnMut(VaryingId)) {
        match self {
            Self::Leaf(id) => visit(*id),
            Self::Members(members) => {
                for member in members {
                    member.for_each_leaf(visit);
                }
            }
            Self::Absent => {}
        }
    }
}

/// What a varying takes from its own declaration and from those around it.
#[derive(Clone)]
pub struct Declaration<'p> {
    /// The way to it, as reflection shows it: `input.normal`, or `@return.position`.
    pub name: String,
    /// It is a function's whole result, which has no name in the source.
    pub is_result: bool,
    /// The struct that declares it, if it is a member.
    pub parent: Option<TypeId>,
    pub span: Span,
    pub annotations: &'p Annotations,
    /// Its own, and those of the declarations around it.
    pub modifiers: Modifiers,
    pub point: Point,
    /// Its variable is an array with an element for each of this many vertices, or of a mesh's primitives.
    pub vertices: Option<u32>,
    /// Which of a geometry shader's streams it is in, where there are several.
    pub stream: Option<u32>,
}

impl<'p> Declaration<'p> {
    /// A declaration that is in no struct, array of vertices or stream.
    pub(super) fn new(name: &str, span: Span, annotations: &'p Annotations, point: Point) -> Self {
        Self {
            name: name.to_owned(),
            is_result: false,
            parent: None,
            span,
            annotations,
            modifiers: annotations.modifiers,
            point,
            vertices: None,
            stream: None,
        }
    }
}

/// One input or output of a stage.
pub struct Varying<'p> {
    pub declaration: Declaration<'p>,
    pub semantic: Semantic,
    pub meaning: Meaning,
    /// As the source declares it, for one vertex.
    pub ty: TypeId,
    /// Its first location, if `[[vk::location]]` gives one.
    pub stated_location: Option<u32>,
    /// How many locations, and how many indices of its semantic, it takes.
    pub location_count: u32,
    /// For [`Meaning::Elements`], where its scalars start in the built-in array.
    pub first_element: u32,
    /// It is a `POSITION` input of a Direct3D 9 pixel shader. Those often share the vertex shader's output struct,
    /// but cannot read this member of it.
    pub is_legacy_position: bool,
}

impl Varying<'_> {
    /// Whether it leaves the shader.
    pub fn is_output(&self) -> bool {
        self.declaration.point.is_output()
    }

    /// Whether a hull shader's patch-constant function gives it, once a patch.
    pub fn is_patch_constant(&self) -> bool {
        match self.declaration.point {
            Point::PatchConstantOut => true,
            Point::DomainIn => !matches!(self.meaning, Meaning::Builtin { .. }),
            _ => false,
        }
    }

    /// Whether it is a pixel shader's output to a colour attachment.
    pub fn is_render_target(&self) -> bool {
        self.declaration.point == Point::PixelOut && matches!(self.semantic.name.as_str(), "SV_TARGET" | "COLOR")
    }

    /// The built-in variable that it is, or is a part of.
    pub fn builtin(&self) -> Option<BuiltIn> {
        match self.meaning {
            Meaning::User => None,
            Meaning::Builtin { builtin, .. } | Meaning::Elements { builtin, .. } => Some(builtin),
        }
    }
}
