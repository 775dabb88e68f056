//! What an expression evaluates to, and how a value is taken apart.

use std::rc::Rc;

use spirv::Op;

use super::Lowerer;
use super::memory::Pointer;
use super::stage::VertexPort;
use crate::collect::CollectVec;
use crate::diagnostic::Code;
use crate::handle::Handle;
use crate::interface::DescriptorId;
use crate::ir::Id;
use crate::ir::Operand::Ref;
use crate::limits;
use crate::types::{Shape, TypeId};

/// An array of at most this many elements is held, and merged, element by element.
pub const SMALL_ARRAY: u32 = 64;

/// What an expression gives. Much of it exists only at compile time.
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
    /// What lives in this SPIR-V variable, mostly an array. Only a slot holds one, and always the same.
    Stored(Id),
    Resource(Resource),
    /// One of several resources, chosen at run time.
    Choice(Rc<Choice<Resource>>),
    /// An object, as an interface that its class implements.
    Instance {
        class: TypeId,
        object: Rc<Value>,
    },
    /// The stage's inputs or outputs for several vertices, or a stream.
    Varying(Rc<VertexPort>),
    /// The pointer to a ray query, or to an array of them.
    Query(Id),
    /// One of several ray queries, chosen at run time.
    QueryChoice(Rc<Choice<Id>>),
    Text(Rc<str>),
    /// Branches gave it values that cannot be chosen between at run time.
    Conflict,
}

/// A descriptor, or an element of an array of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Resource {
    pub descriptor: DescriptorId,
    /// Its position in an array of descriptors, as far as subscripts have given it.
    pub index: Id,
}

/// One of several options: descriptors, places in them, or ray queries.
#[derive(Debug, PartialEq, Eq)]
pub struct Choice<T> {
    /// The number of the option that is chosen at run time: the [`tag_of`] a descriptor, or a [`query_tag`].
    pub tag: Id,
    /// In the order of those numbers.
    pub options: Vec<T>,
}

/// The number that stands for a descriptor at run time.
pub fn tag_of(descriptor: DescriptorId) -> u32 {
    descriptor.0
}

/// The number that stands for a ray query at run time, from the pointer to it.
pub fn query_tag(query: Id) -> u32 {
    query.index() as u32
}

impl Value {
    /// A struct, an array or a matrix, from its members.
    pub fn aggregate(members: Vec<Value>) -> Self {
        Self::Aggregate(Rc::new(members))
    }

    /// An object of `class`, as an interface.
    pub fn instance(class: TypeId, object: Value) -> Self {
        Self::Instance { class, object: Rc::new(object) }
    }

    /// Whether the two are plainly the same. Equal aggregates that were built apart are not.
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
            (Self::QueryChoice(a), Self::QueryChoice(b)) => a == b,
            (Self::Instance { object: a, .. }, Self::Instance { object: b, .. }) => Rc::ptr_eq(a, b),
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

    /// The pointers to the ray queries that it can be.
    pub fn queries(&self) -> &[Id] {
        match self {
            Self::Query(query) => std::slice::from_ref(query),
            Self::QueryChoice(choice) => &choice.options,
            _ => &[],
        }
    }

    /// The member at the end of `path`, if it can be had without an instruction.
    pub fn member_at(&self, path: &[u32]) -> Option<&Self> {
        let mut value = self;
        for &index in path {
            let Self::Aggregate(members) = value else { return None };
            value = members.get(index as usize)?;
        }
        Some(value)
    }

    /// Whether it, or any part of it, lives in a SPIR-V variable.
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
            Value::Aggregate(_) | Value::Lazy(_) | Value::Varying(_) => self.construct(value, ty),
            _ => self.zero_id(ty),
        }
    }

    /// Zero in every number of a type that has no resources in it.
    pub(super) fn zero_id(&mut self, ty: TypeId) -> Id {
        let ty = self.value_type(ty);
        self.ir.zero(ty)
    }

    fn construct(&mut self, value: &Value, ty: TypeId) -> Id {
        let count = self.types.member_count(ty);
        if !self.spend(count.into()) {
            return self.zero_id(ty);
        }
        let mut members = Vec::with_capacity(count as usize);
        for index in 0..count {
            members.push(self.member_id(value, ty, index));
        }
        let ty = self.value_type(ty);
        let id = self.ir.construct(ty, &members);
        if count > limits::ARRAY_VALUE_ELEMENTS && self.ir.operands(id).len() == members.len() {
            let most = limits::ARRAY_VALUE_ELEMENTS;
            let message =
                format!("this array has {count} elements, and SPIR-V lists at most {most}: put it in a buffer");
            self.defer(id, Code::Limit, message);
        }
        id
    }

    /// A field, an element, a row or a lane.
    pub(super) fn member(&mut self, value: &Value, ty: TypeId, index: u32) -> Value {
        match value {
            Value::Aggregate(members) => match members.get(index as usize) {
                Some(member) => member.clone(),
                None => self.bug("an aggregate lacks a member of its type"),
            },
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
            Value::Undefined | Value::Stored(_) | Value::Instance { .. } | Value::QueryChoice(_) | Value::Text(_) => {
                Value::Undefined
            }
        }
    }

    /// A member that has no resources in it, as one id.
    pub(super) fn member_id(&mut self, value: &Value, ty: TypeId, index: u32) -> Id {
        let member = self.member(value, ty, index);
        self.id(&member, self.types.member(ty, index))
    }

    /// All the members, or none once a limit has been passed.
    pub(super) fn members(&mut self, value: &Value, ty: TypeId) -> Vec<Value> {
        let count = self.types.member_count(ty);
        if !self.spend(count.into()) {
            return Vec::new();
        }
        (0..count).map(|index| self.member(value, ty, index)).collect_vec()
    }

    /// An element, a row or a lane at an index that need not be constant.
    pub(super) fn element(&mut self, value: &Value, ty: TypeId, index: Id) -> Value {
        let count = self.types.member_count(ty);
        match value {
            Value::Resource(_) | Value::Choice(_) => self.descriptor_element(value, count, index),
            &Value::Query(array) => super::intrinsic::query_element(&mut self.ir, array, index),
            Value::Varying(varying) => {
                if self.ir.value(index).is_none() {
                    self.keep_inputs(&varying.node);
                }
                self.read_varying(&varying.node, self.types.member(ty, 0), Some(index))
            }
            Value::Undefined | Value::Conflict => value.clone(),
            _ => match self.ir.value(index) {
                Some(constant) if constant < count.into() => self.member(value, ty, constant as u32),
                Some(_) => Value::Undefined,
                None if count == 1 => self.member(value, ty, 0),
                None => self.dynamic_element(value, ty, index),
            },
        }
    }

    fn dynamic_element(&mut self, value: &Value, ty: TypeId, index: Id) -> Value {
        let element = self.types.member(ty, 0);
        match value {
            Value::Lazy(pointer) => {
                let pointer = self.element_pointer(pointer, ty, index);
                self.read(pointer, element)
            }
            &Value::Id(vector) if self.ir.inst(vector).lanes > 1 => {
                let lane_type = self.value_type(element);
                Value::Id(self.ir.pure(Op::VectorExtractDynamic, lane_type, &[Ref(vector), Ref(index)]))
            }
            _ if ty.is_numeric() || self.types.contents(ty).has_objects => self.select_element(value, ty, index),
            _ => {
                let in_memory = self.spill(value, ty);
                self.element(&in_memory, ty, index)
            }
        }
    }

    /// Compares the index with each position, for what is too small for memory or cannot be put there.
    fn select_element(&mut self, value: &Value, ty: TypeId, index: Id) -> Value {
        // An unrolled loop names each resource directly, where a choice among them needs a branch for each.
        if self.options.flatten_resource_arrays && self.types.contents(ty).has_objects {
            self.want_constant(index);
        }
        let mut members = self.members(value, ty);
        let Some(mut chosen) = members.pop() else { return Value::Undefined };
        for (position, member) in members.into_iter().enumerate().rev() {
            let is_here = self.ir.with_number(Op::IEqual, index, position as f64);
            chosen = self.choose(is_here, member, chosen, self.types.member(ty, 0));
        }
        chosen
    }
}
