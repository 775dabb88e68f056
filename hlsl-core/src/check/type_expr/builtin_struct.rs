//! The structs that HLSL has without a declaration.

use crate::attribute::Annotations;
use crate::check::name::scope::{Entity, Kind, ScopeId, Scopes};
use crate::source::{Interner, Span};
use crate::types::{Field, Scalar, Shape, Struct, TypeId, Types};

const FLOAT2: TypeId = TypeId::new(Scalar::F32, Shape::Vector(2));
const FLOAT3: TypeId = TypeId::new(Scalar::F32, Shape::Vector(3));

/// One of the built-in structs.
#[derive(Clone, Copy)]
pub enum BuiltinStruct {
    RayDesc,
    TriangleAttributes,
}

impl BuiltinStruct {
    fn name(self) -> &'static str {
        match self {
            Self::RayDesc => "RayDesc",
            Self::TriangleAttributes => "BuiltInTriangleIntersectionAttributes",
        }
    }

    fn fields(self) -> &'static [(&'static str, TypeId)] {
        match self {
            Self::RayDesc => {
                &[("Origin", FLOAT3), ("TMin", TypeId::FLOAT), ("Direction", FLOAT3), ("TMax", TypeId::FLOAT)]
            }
            Self::TriangleAttributes => &[("barycentrics", FLOAT2)],
        }
    }
}

/// The types of the built-in structs. Each is made when it is first needed.
#[derive(Clone, Default)]
pub struct BuiltinStructs {
    ray_desc: Option<TypeId>,
    triangle_attributes: Option<TypeId>,
}

impl BuiltinStructs {
    /// The type, for a parameter of an intrinsic.
    pub fn get(&mut self, which: BuiltinStruct, types: &mut Types, names: &mut Interner) -> TypeId {
        let known = match which {
            BuiltinStruct::RayDesc => &mut self.ray_desc,
            BuiltinStruct::TriangleAttributes => &mut self.triangle_attributes,
        };
        *known.get_or_insert_with(|| {
            let ty = types.add_struct(Struct { name: which.name().to_owned(), is_complete: true, ..Struct::default() });
            for &(name, field_type) in which.fields() {
                types
                    .add_field(ty, Field::new(names.intern(name), Span::default(), field_type, Annotations::default()));
            }
            ty
        })
    }

    /// The type, for source that names it, and so needs a scope in which to find its members.
    pub fn declare(
        &mut self,
        which: BuiltinStruct,
        types: &mut Types,
        names: &mut Interner,
        scopes: &mut Scopes,
    ) -> TypeId {
        let owner = self.get(which, types, names);
        if scopes.of_type(owner).is_none() {
            let scope = scopes.add(Kind::Members(owner), ScopeId::GLOBAL, which.name());
            for (index, field) in (0..).zip(types.fields(owner)) {
                scopes.declare(scope, field.name, field.span, Entity::Field { owner, index, bitfield: None });
            }
        }
        owner
    }
}
