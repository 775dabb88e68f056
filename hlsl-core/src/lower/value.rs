//! What an expression evaluates to, and how values are taken apart and converted.

use std::rc::Rc;

use spirv::Op;

use super::Lowerer;
use super::memory::Pointer;
use super::stage::Varying;
use crate::diagnostic::Code;
use crate::ir::Operand::Ref;
use crate::ir::{Id, Lane};
use crate::types::{Object, Scalar, Shape, Type, TypeId};

/// An array of at most this many elements is held, and merged, element by element.
pub const SMALL_ARRAY: u32 = 64;

#[derive(Clone, Debug, Default)]
pub enum Value {
    /// Never written. A number reads as zero.
    #[default]
    Undefined,
    Id(Id),
    /// The members of a struct or an array, or the rows of a matrix that has several rows and columns.
    Aggregate(Rc<Vec<Value>>),
    /// A struct or an array in memory that does not change. Only the parts that are used get loaded.
    Lazy(Rc<Pointer>),
    /// What lives in this variable, mostly an array. Only slots hold these, and a slot's never changes.
    Stored(Id),
    Resource(Resource),
    /// One of several resources. The id says which, by its descriptor's number.
    Choice(Rc<Choice<Resource>>),
    /// An object of this class, as an interface.
    Instance(TypeId, Rc<Value>),
    /// The stage's inputs or outputs for several vertices, or a stream.
    Varying(Rc<Varying>),
    /// The pointer to a ray query, or to an array of them.
    Query(Id),
    Text(Rc<str>),
    /// Branches gave it values that cannot be chosen between at run time.
    Conflict,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Resource {
    pub descriptor: u32,
    /// Its position in an array of descriptors, as far as subscripts have given it.
    pub index: Id,
}

/// One of several options, each of which belongs to a descriptor.
#[derive(Debug, PartialEq, Eq)]
pub struct Choice<T> {
    /// The number of the descriptor that is chosen at run time.
    pub tag: Id,
    /// In the order of their descriptors.
    pub options: Vec<T>,
}

impl Value {
    pub fn aggregate(members: Vec<Value>) -> Self {
        Self::Aggregate(Rc::new(members))
    }

    /// Whether the two are plainly the same.
    pub fn is(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Undefined, Self::Undefined) | (Self::Conflict, Self::Conflict) => true,
            (Self::Id(a), Self::Id(b)) | (Self::Stored(a), Self::Stored(b)) | (Self::Query(a), Self::Query(b)) => {
                a == b
            }
            (Self::Aggregate(a), Self::Aggregate(b)) => Rc::ptr_eq(a, b),
            (Self::Lazy(a), Self::Lazy(b)) => a == b,
            (Self::Resource(a), Self::Resource(b)) => a == b,
            (Self::Choice(a), Self::Choice(b)) => a == b,
            (Self::Instance(_, a), Self::Instance(_, b)) => Rc::ptr_eq(a, b),
            (Self::Varying(a), Self::Varying(b)) => Rc::ptr_eq(a, b),
            (Self::Text(a), Self::Text(b)) => a == b,
            _ => false,
        }
    }

    /// The resources that it can be.
    pub fn resources(&self) -> &[Resource] {
        match self {
            Self::Resource(resource) => std::slice::from_ref(resource),
            Self::Choice(choice) => &choice.options,
            _ => &[],
        }
    }

    pub fn has_stored(&self) -> bool {
        match self {
            Self::Aggregate(members) => members.iter().any(Self::has_stored),
            _ => matches!(self, Self::Stored(_)),
        }
    }
}

impl Lowerer<'_> {
    /// The value as one id. Its type has no resources in it.
    pub(super) fn id(&mut self, value: &Value, ty: TypeId) -> Id {
        match value {
            Value::Id(id) => *id,
            Value::Lazy(pointer) if pointer.holds_values() => self.load_whole(pointer, ty),
            Value::Aggregate(_) | Value::Lazy(_) | Value::Varying(_)
                if self.spend(self.types.member_count(ty).into()) =>
            {
                let members: Vec<_> = (0..self.types.member_count(ty))
                    .map(|index| {
                        let member = self.member(value, ty, index);
                        self.id(&member, self.types.member(ty, index))
                    })
                    .collect();
                let ty = self.value_type(ty);
                self.ir.construct(ty, &members)
            }
            _ => {
                let ty = self.value_type(ty);
                self.ir.zero(ty)
            }
        }
    }

    /// A field, an element, a row or a lane.
    pub(super) fn member(&mut self, value: &Value, ty: TypeId, index: u32) -> Value {
        match value {
            Value::Aggregate(members) => members.get(index as usize).cloned().unwrap_or_default(),
            &Value::Id(id) => match ty.numeric() {
                Some((_, Shape::Matrix(1, _))) => Value::Id(id),
                _ => Value::Id(self.ir.extract(id, index)),
            },
            Value::Lazy(pointer) => {
                let pointer = self.member_pointer(pointer, ty, index);
                self.read(pointer, self.types.member(ty, index))
            }
            Value::Resource(_) | Value::Choice(_) | Value::Varying(_) | Value::Query(_) => {
                let index = self.ir.uint(index);
                self.element(value, ty, index)
            }
            Value::Conflict => Value::Conflict,
            _ => Value::Undefined,
        }
    }

    pub(super) fn members(&mut self, value: &Value, ty: TypeId) -> Vec<Value> {
        let count = self.types.member_count(ty);
        if !self.spend(count.into()) {
            return Vec::new();
        }
        (0..count).map(|index| self.member(value, ty, index)).collect()
    }

    /// An element, a row or a lane at an index that need not be constant.
    pub(super) fn element(&mut self, value: &Value, ty: TypeId, index: Id) -> Value {
        let (count, element) = (self.types.member_count(ty), self.types.member(ty, 0));
        match (value, self.ir.value(index)) {
            (Value::Resource(_) | Value::Choice(_), _) => self.descriptor_element(value, count, index),
            (&Value::Query(array), _) => self.query_element(array, index),
            (Value::Varying(varying), constant) => {
                if constant.is_none() {
                    self.keep_inputs(&varying.node);
                }
                self.read_varying(&varying.node, element, Some(index))
            }
            (Value::Undefined | Value::Conflict, _) => value.clone(),
            (_, Some(at)) if at < count.into() => self.member(value, ty, at as u32),
            (_, Some(_)) => Value::Undefined,
            _ if count == 1 => self.member(value, ty, 0),
            (Value::Lazy(pointer), _) => {
                let pointer = self.element_pointer(pointer, ty, index);
                self.read(pointer, element)
            }
            (&Value::Id(id), _) if self.ir.inst(id).lanes > 1 => {
                let lane = self.value_type(element);
                Value::Id(self.ir.pure(Op::VectorExtractDynamic, lane, &[Ref(id), Ref(index)]))
            }
            _ if ty.is_numeric() || self.types.contents(ty).has_objects => {
                let members = self.members(value, ty);
                let mut chosen = members.last().cloned().unwrap_or_default();
                for (at, member) in members.into_iter().enumerate().rev().skip(1) {
                    let is_here = self.ir.with_number(Op::IEqual, index, at as f64);
                    chosen = self.choose(is_here, member, chosen, element);
                }
                chosen
            }
            _ => {
                let in_memory = self.spill(value, ty);
                self.element(&in_memory, ty, index)
            }
        }
    }

    /// The scalars of a number, row by row.
    pub(super) fn scalars(&mut self, value: &Value, ty: TypeId) -> Vec<Lane> {
        let rows = self.rows(value, ty);
        rows.into_iter().flat_map(|row| self.ir.lanes(row)).collect()
    }

    /// The rows of a matrix that has several rows and columns. Any other number is one row.
    pub(super) fn rows(&mut self, value: &Value, ty: TypeId) -> Vec<Id> {
        let Some((rows, _)) = ty.numeric().and_then(|(_, shape)| shape.grid()) else { return vec![self.id(value, ty)] };
        let row_type = self.types.member(ty, 0);
        let row = |index| {
            let row = self.member(value, ty, index);
            self.id(&row, row_type)
        };
        (0..rows).map(row).collect()
    }

    pub(super) fn of_rows(rows: Vec<Id>) -> Value {
        if let [only] = rows[..] {
            Value::Id(only)
        } else {
            Value::aggregate(rows.into_iter().map(Value::Id).collect())
        }
    }

    pub(super) fn of_scalars(&mut self, scalars: &[Lane], shape: Shape) -> Value {
        match shape.grid() {
            None => Value::Id(self.ir.gather(scalars)),
            Some((_, columns)) => {
                Self::of_rows(scalars.chunks(columns as usize).map(|row| self.ir.gather(row)).collect())
            }
        }
    }

    /// Applies `work` to each row of operands that have one shape.
    pub(super) fn by_rows(
        &mut self,
        operands: &[(&Value, TypeId)],
        mut work: impl FnMut(&mut Self, &[Id]) -> Id,
    ) -> Value {
        if operands[0].1.numeric().is_none_or(|(_, shape)| shape.grid().is_none()) {
            let mut ids = [Id::NONE; 4];
            for (id, &(value, ty)) in ids.iter_mut().zip(operands) {
                *id = self.id(value, ty);
            }
            return Value::Id(work(self, &ids[..operands.len()]));
        }
        let rows: Vec<_> = operands.iter().map(|&(value, ty)| self.rows(value, ty)).collect();
        // An operand that is no matrix goes to every row.
        let row = |at: usize| work(self, &rows.iter().map(|rows| rows[at % rows.len()]).collect::<Vec<_>>());
        Self::of_rows((0..rows[0].len()).map(row).collect())
    }

    pub(super) fn convert(&mut self, value: Value, from: TypeId, to: TypeId) -> Value {
        if from == to {
            return value;
        }
        let (Some((source, wide)), Some((target, narrow))) = (self.types.arithmetic(from), self.types.arithmetic(to))
        else {
            return self.convert_handle(value, from, to);
        };
        if wide.len() == 1 && narrow.grid().is_none() {
            let scalar = self.id(&value, from);
            let scalar = self.ir.convert(scalar, target);
            return Value::Id(self.ir.splat(scalar, narrow.len()));
        }
        let mut value = value;
        if wide != narrow {
            let scalars = self.scalars(&value, from);
            let kept: Vec<_> = (0..narrow.len()).map(|at| scalars[narrow.source_in(wide, at) as usize]).collect();
            value = self.of_scalars(&kept, narrow);
        }
        if source.machine() == target.machine() {
            return value;
        }
        self.by_rows(&[(&value, TypeId::new(source, narrow))], |this, row| this.ir.convert(row[0], target))
    }

    fn convert_handle(&mut self, value: Value, from: TypeId, to: TypeId) -> Value {
        let cast = |this: &mut Self, op, to| {
            let (operand, ty) = (this.id(&value, from), this.value_type(to));
            Value::Id(if this.ir.type_of(operand) == ty { operand } else { this.ir.pure(op, ty, &[Ref(operand)]) })
        };
        match (self.types.get(from), self.types.get(to)) {
            (_, Type::Void) => Value::Undefined,
            (Type::Object(Object::HeapItem { .. }), _) => {
                let index = self.id(&value, TypeId::UINT);
                Value::Resource(Resource { descriptor: self.heap_descriptor(to), index })
            }
            (Type::Pointer(..), Type::Pointer(..)) => cast(self, Op::Bitcast, to),
            (Type::Numeric(..), Type::Pointer(..)) => cast(self, Op::ConvertUToPtr, to),
            (Type::Pointer(..), _) => {
                let address = cast(self, Op::ConvertPtrToU, TypeId::scalar(Scalar::U64));
                self.convert(address, TypeId::UINT64, to)
            }
            (Type::Struct(_), _) if self.types.is_interface(from) => match (&value, self.types.is_interface(to)) {
                (Value::Instance(class, object), false) if *class == to => Value::clone(object),
                (_, true) => value,
                _ => self.error(Code::Resource, "this gives the caller an object of another class"),
            },
            _ if self.types.is_interface(to) => Value::Instance(from, Rc::new(value)),
            (Type::Object(_), _) | (Type::Array(..), Type::Array(_, None)) | (Type::Array(_, None), _) => value,
            _ => self.flatten(vec![(value, from)], to),
        }
    }
}
