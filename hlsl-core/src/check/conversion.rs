//! Which types convert to which, and in what way. `expression/cast.rs` builds the conversions.

use crate::types::{Object, Shape, Type, TypeId, Types};
use crate::{Dialect, limits};

/// The way in which a value of one type becomes a value of another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Conversion {
    /// The types are the same, or one of them is the error type.
    Identity,
    /// Between scalars, vectors, matrices and enums.
    Numeric,
    /// From a class to one of its bases.
    ToBase,
    /// From a `ConstantBuffer<T>` to `T`, and on from there.
    Unwrap,
    /// Scalar by scalar, from or to an array or a struct.
    Flatten,
    /// Between kinds of handle: resources, pointers, interfaces.
    Handle,
}

/// The rules of conversion in one dialect.
#[derive(Clone, Copy)]
pub struct Conversions<'t> {
    pub types: &'t Types,
    pub dialect: Dialect,
}

impl Conversions<'_> {
    /// The conversion that happens without a cast.
    #[inline(always)]
    pub fn implicit(&self, from: TypeId, to: TypeId) -> Option<Conversion> {
        self.find(from, to, false)
    }

    /// The conversion that a cast makes.
    pub fn explicit(&self, from: TypeId, to: TypeId) -> Option<Conversion> {
        self.find(from, to, true)
    }

    /// Whether a scalar or an object of a flattened value can fill a place of type `to`.
    pub fn leaf_converts(&self, from: TypeId, to: TypeId) -> bool {
        matches!(self.explicit(from, to), Some(Conversion::Identity | Conversion::Numeric | Conversion::Handle))
    }

    fn find(&self, from: TypeId, to: TypeId, is_cast: bool) -> Option<Conversion> {
        if from == to || from.is_error() || to.is_error() {
            return Some(Conversion::Identity);
        }
        let types = self.types;
        if let Some((_, from_shape)) = types.arithmetic(from)
            && let Some((_, to_shape)) = types.arithmetic(to)
        {
            let needs_cast = !to.is_numeric() || types.enumeration(from).is_some_and(|from| from.scoped);
            let converts = shape_converts(from_shape, to_shape) && (is_cast || !needs_cast);
            return converts.then_some(Conversion::Numeric);
        }
        let handle_if = |converts: bool| converts.then_some(Conversion::Handle);
        match (types.get(from), types.get(to)) {
            (Type::Object(from), Type::Object(to)) => handle_if(object_converts(from, to)),
            (Type::Object(Object::Constant { element, .. }), _) => {
                self.find(element, to, is_cast)?;
                Some(Conversion::Unwrap)
            }
            (Type::Struct(_), Type::Struct(_)) if types.is_interface(to) => handle_if(types.implements(from, to)),
            (Type::Struct(_), Type::Struct(_)) if types.path_to_base(from, to).is_some() => Some(Conversion::ToBase),
            (Type::Array(element, _), Type::Array(other, None)) => handle_if(element == other),
            (Type::Pointer(pointee, _), Type::Pointer(other, _)) => handle_if(pointee == other),
            (Type::Pointer(..), Type::Numeric(scalar, Shape::Scalar)) => handle_if(is_cast && !scalar.is_float()),
            (Type::Numeric(scalar, Shape::Scalar), Type::Pointer(..)) => handle_if(is_cast && scalar.is_integer()),
            (Type::Array(..) | Type::Struct(_), _) | (_, Type::Array(..) | Type::Struct(_)) => {
                self.flattens(from, to, is_cast).then_some(Conversion::Flatten)
            }
            _ => None,
        }
    }

    fn flattens(&self, from: TypeId, to: TypeId, is_cast: bool) -> bool {
        let types = self.types;
        let has_no_size = |ty| ty == TypeId::VOID || matches!(types.get(ty), Type::Array(_, None));
        if has_no_size(from) || has_no_size(to) {
            return false;
        }
        let is_lenient = is_cast || self.dialect == Dialect::Legacy;
        let is_one_scalar = types.arithmetic(from).is_some_and(|(_, shape)| shape.len() == 1);
        if is_one_scalar && is_lenient {
            return true;
        }

        let given = types.contents(from).leaves;
        let wanted = types.contents(to).leaves;
        let sizes_agree = if is_cast { given >= wanted } else { given == wanted };
        if !sizes_agree || (!is_cast && self.struct_needs_cast(from, to)) {
            return false;
        }
        if given > limits::FLATTENED_SCALARS {
            // The limit is reported where the conversion is built.
            return true;
        }
        if !is_lenient && (from.is_numeric() || to.is_numeric()) {
            return false;
        }

        let mut sources = Vec::new();
        let mut targets = Vec::new();
        types.leaves(from, &mut sources);
        types.leaves(to, &mut targets);
        if sources == [from] && targets == [to] {
            // An interface is a leaf itself, so there is nothing to take apart.
            return false;
        }
        let holds_structs = |ty| types.structure(types.innermost(ty)).is_some();
        let leaves_may_differ = is_lenient || !(holds_structs(from) || holds_structs(to));
        let fills = |source, target| source == target || (leaves_may_differ && self.leaf_converts(source, target));
        sources.iter().zip(&targets).all(|(&source, &target)| fills(source, target))
    }

    /// Since HLSL 2021 a struct converts only by a cast, unless the target has no name for a cast to use.
    fn struct_needs_cast(&self, from: TypeId, to: TypeId) -> bool {
        if self.dialect < Dialect::Hlsl2021 {
            return false;
        }
        match self.types.structure(to) {
            Some(target) => !target.name.is_empty(),
            None => self.types.structure(from).is_some(),
        }
    }
}

fn object_converts(from: Object, to: Object) -> bool {
    use Object::{HeapItem, Image, LegacySampler, Sampler, Structured};
    match (from, to) {
        // The type, not the heap's name, says which array of descriptors is meant.
        (HeapItem { .. }, _) => to.register_class().is_some(),
        (Structured { kind, element, .. }, Structured { kind: other_kind, element: other, .. }) => {
            kind == other_kind && element == other
        }
        (Image(kind, element), Image(other_kind, other)) => kind == other_kind && are_stored_alike(element, other),
        (LegacySampler(Some(_)), LegacySampler(Some(_))) => false,
        (LegacySampler(_), LegacySampler(_) | Sampler { .. }) | (Sampler { .. }, LegacySampler(_)) => true,
        _ => false,
    }
}

fn are_stored_alike(texel: TypeId, other: TypeId) -> bool {
    let Some((scalar, shape)) = texel.numeric() else { return false };
    let Some((other_scalar, other_shape)) = other.numeric() else { return false };
    scalar.machine() == other_scalar.machine() && shape.len() == other_shape.len()
}

fn shape_converts(from: Shape, to: Shape) -> bool {
    if from.len() == 1 || to.len() == 1 {
        return true;
    }
    if let (Shape::Matrix(from_rows, from_columns), Shape::Matrix(to_rows, to_columns)) = (from, to) {
        return to_rows <= from_rows && to_columns <= from_columns;
    }
    // A vector, or a matrix of one row or column, may lose its last lanes.
    from.len() == to.len() || (from.grid().is_none() && to.grid().is_none() && to.len() < from.len())
}

/// The shape in which an operator works on these two.
pub fn common_shape(a: Shape, b: Shape) -> Option<Shape> {
    match (a, b) {
        (_, Shape::Scalar) => Some(a),
        _ if a.len() == 1 => Some(b),
        _ if b.len() == 1 => Some(a),
        (Shape::Matrix(rows, columns), Shape::Matrix(other_rows, other_columns)) => {
            let shape = Shape::Matrix(rows.min(other_rows), columns.min(other_columns));
            (shape == a || shape == b).then_some(shape)
        }
        _ if shape_converts(b, a) => Some(a),
        _ if shape_converts(a, b) => Some(b),
        _ => None,
    }
}
