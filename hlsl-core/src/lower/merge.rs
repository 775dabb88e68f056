//! Makes one value of those that several paths bring.

use std::rc::Rc;

use spirv::Op;

use super::Lowerer;
use super::rows::grid_of;
use super::slots::{Change, Checkpoint, SlotId};
use super::value::{Choice, Resource, SMALL_ARRAY, Value, query_tag, tag_of};
use crate::collect::CollectVec;
use crate::interface::DescriptorId;
use crate::ir::{Builder, Flags, Id};
use crate::sort;
use crate::types::{Object, Type, TypeId, Types};

/// A branch, with the variables that were written on the way to it.
pub struct Edge {
    /// The label of the block that branches.
    pub from: Id,
    /// In the order of their slots.
    pub changes: Vec<Change>,
}

impl Edge {
    /// A branch straight from a construct's header.
    pub fn unchanged(from: Id) -> Self {
        Self { from, changes: Vec::new() }
    }

    /// The value that the edge brings for a slot, if it has changed it.
    pub fn value_of(&self, slot: SlotId) -> Option<&Value> {
        let change = self.changes.iter().find(|change| change.slot == slot)?;
        Some(&change.value)
    }
}

/// The instruction that chooses among the values.
#[derive(Clone, Copy)]
pub enum Join<'j> {
    /// The first value if the condition holds, else the second.
    Select(Id),
    /// Each value comes from the block with its label.
    Phi(&'j [Id]),
}

impl Join<'_> {
    fn of_ids(self, ir: &mut Builder, ids: &[Id]) -> Id {
        if ids.iter().all(|&id| id == ids[0]) {
            return ids[0];
        }
        match self {
            Self::Select(condition) => ir.select(condition, ids[0], ids[1]),
            Self::Phi(labels) => {
                let incoming = ids.iter().copied().zip(labels.iter().copied()).collect_vec();
                ir.phi(ir.type_of(ids[0]), &incoming)
            }
        }
    }
}

/// How values of one type are merged.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MergeStrategy {
    /// With one phi.
    Whole,
    /// Member by member.
    Members,
    /// With a phi for each [`ResourcePart`].
    Resource,
    /// As the objects behind an interface, which must have one class.
    Instance,
    /// With a phi for the tag that says which ray query it is. A loop cannot change that.
    Query,
    /// Not at all: they have to be the same.
    Identical,
}

impl MergeStrategy {
    /// The strategy for these values of type `ty`.
    pub fn of(types: &Types, ty: TypeId, values: &[Value]) -> Self {
        let is_query = |value: &Value| matches!(value, Value::Query(_));
        let is_resource = |value: &Value| matches!(value, Value::Resource(_) | Value::Choice(_));
        match types.get(ty) {
            Type::Struct(_) if types.is_interface(ty) => Self::Instance,
            Type::Array(_, None) => Self::Resource,
            Type::Array(..) if values.iter().all(is_query) => Self::Identical,
            Type::Object(Object::RayQuery(_)) => Self::Query,
            Type::Array(..) if values.iter().all(is_resource) => Self::Resource,
            Type::Array(_, Some(length)) if length > SMALL_ARRAY && !types.contents(ty).has_objects => Self::Whole,
            Type::Array(..) | Type::Struct(_) | Type::Object(Object::Patch { .. }) => Self::Members,
            Type::Object(object) if object.register_class().is_some() => Self::Resource,
            Type::Object(Object::HeapItem { .. }) => Self::Whole,
            Type::Object(_) | Type::String | Type::Void => Self::Identical,
            _ => Self::Whole,
        }
    }
}

/// One of the numbers that say at run time which resource a value is.
#[derive(Clone, Copy)]
pub enum ResourcePart {
    /// Which descriptor it is.
    Tag,
    /// Which element it is, if it is in this array of descriptors.
    Index(DescriptorId),
}

impl ResourcePart {
    /// This part of a resource value. Where the value has none, any number serves.
    pub fn of(self, ir: &mut Builder, value: &Value) -> Id {
        match (self, value) {
            (Self::Tag, Value::Choice(choice)) => choice.tag,
            (Self::Tag, Value::Resource(resource)) => ir.uint(tag_of(resource.descriptor)),
            (Self::Tag, _) => ir.uint(0),
            (Self::Index(descriptor), _) => {
                match value.resources().iter().find(|resource| resource.descriptor == descriptor) {
                    Some(resource) if resource.index.is_some() => resource.index,
                    _ => ir.uint(0),
                }
            }
        }
    }
}

/// All the descriptors that the values can be, and `more`, in order and each once.
pub fn descriptors_of(values: &[Value], more: &[DescriptorId]) -> Vec<DescriptorId> {
    let mut all = values.iter().flat_map(Value::resources).map(|resource| resource.descriptor).collect_vec();
    all.extend_from_slice(more);
    sort::distinct(all)
}

/// The one value that all the paths bring that bring any.
fn identical_value(values: Vec<Value>) -> Value {
    let mut defined = values.into_iter().filter(|value| !matches!(value, Value::Undefined));
    match defined.next() {
        Some(first) if defined.all(|value| value.is(&first)) => first,
        _ => Value::Conflict,
    }
}

impl Lowerer<'_> {
    /// An edge from this block, with what has been written since `start`.
    pub(super) fn edge_since(&self, start: Checkpoint) -> Edge {
        Edge { from: self.ir.here(), changes: self.slots.changes(start) }
    }

    /// Gives each variable that any edge has changed a phi. The slots are as they were before the edges.
    pub(super) fn merge_edges(&mut self, edges: Vec<Edge>) {
        let labels = edges.iter().map(|edge| edge.from).collect_vec();
        self.merge_changes(Join::Phi(&labels), edges);
    }

    /// Gives each variable that any edge has changed its merged value.
    pub(super) fn merge_changes(&mut self, join: Join, edges: Vec<Edge>) {
        let mut changed: Vec<SlotId> =
            edges.iter().flat_map(|edge| &edge.changes).map(|change| change.slot).collect_vec();
        changed.sort_unstable();
        changed.dedup();
        let mut remaining = edges.into_iter().map(|edge| edge.changes.into_iter().peekable()).collect_vec();
        for slot in changed {
            let mut values = Vec::with_capacity(remaining.len());
            for changes in &mut remaining {
                values.push(match changes.next_if(|change| change.slot == slot) {
                    Some(change) => change.value,
                    None => self.slots.get(slot).clone(),
                });
            }
            *self.slots.get_mut(slot) = self.combine(join, values, self.slots.type_of(slot));
        }
    }

    /// `condition ? accept : reject`, for values that have both been computed.
    pub(super) fn choose(&mut self, condition: Id, accept: Value, reject: Value, ty: TypeId) -> Value {
        self.combine(Join::Select(condition), vec![accept, reject], ty)
    }

    /// Builds `work` at the end of a block that has been left already.
    pub(super) fn in_block<T>(&mut self, label: Id, work: impl FnOnce(&mut Self) -> T) -> T {
        let cursor = self.ir.revisit(label);
        let result = work(self);
        self.ir.resume(cursor);
        result
    }

    /// Builds `work` where one of a join's values comes from.
    fn on_path<T>(&mut self, join: Join, path: usize, work: impl FnOnce(&mut Self) -> T) -> T {
        match join {
            Join::Phi(labels) => self.in_block(labels[path], work),
            Join::Select(_) => work(self),
        }
    }

    /// The value after a join, from one for each path to it.
    pub(super) fn combine(&mut self, join: Join, mut values: Vec<Value>, ty: TypeId) -> Value {
        if values.is_empty() {
            return Value::Undefined;
        }
        if values.iter().all(|value| value.is(&values[0])) || !self.spend(values.len() as u64) {
            return values.swap_remove(0);
        }
        if values.iter().any(|value| matches!(value, Value::Conflict)) {
            return Value::Conflict;
        }
        match MergeStrategy::of(self.types, ty, &values) {
            MergeStrategy::Whole => self.combine_whole(join, &values, ty),
            MergeStrategy::Members => self.combine_members(join, &values, ty),
            MergeStrategy::Resource => self.combine_resources(join, &values),
            MergeStrategy::Instance => self.combine_instances(join, &values),
            MergeStrategy::Query => self.combine_queries(join, &values),
            MergeStrategy::Identical => identical_value(values),
        }
    }

    fn combine_queries(&mut self, join: Join, values: &[Value]) -> Value {
        let options = sort::distinct(values.iter().flat_map(Value::queries).copied().collect_vec());
        // A pointer into an array may have been made in one branch, and is then of no use after it.
        let is_usable = |query: &Id| matches!(join, Join::Select(_)) || self.ir.op(*query) == Op::Variable;
        match options[..] {
            [only] => return Value::Query(only),
            _ if options.is_empty() || !options.iter().all(is_usable) => return Value::Conflict,
            _ => {}
        }
        let mut tags = Vec::with_capacity(values.len());
        for value in values {
            tags.push(match *value {
                Value::QueryChoice(ref choice) => choice.tag,
                Value::Query(query) => self.ir.uint(query_tag(query)),
                _ => self.ir.uint(0),
            });
        }
        Value::QueryChoice(Rc::new(Choice { tag: join.of_ids(&mut self.ir, &tags), options }))
    }

    fn combine_whole(&mut self, join: Join, values: &[Value], ty: TypeId) -> Value {
        // Before SPIR-V 1.4, `OpSelect` takes only scalars and vectors.
        if let Join::Select(condition) = join {
            if self.types.arithmetic(ty).is_none() && !self.types.contents(ty).has_objects {
                return self.branch(condition, ty, &mut |_, taken| values[if taken { 0 } else { 1 }].clone());
            }
            if grid_of(ty).is_some() {
                return self.combine_members(join, values, ty);
            }
        }
        let mut ids = Vec::with_capacity(values.len());
        for (path, value) in values.iter().enumerate() {
            ids.push(match *value {
                Value::Id(id) => id,
                _ => self.on_path(join, path, |this| this.id(value, ty)),
            });
        }
        let old_len = self.ir.len();
        let joined = join.of_ids(&mut self.ir, &ids);
        self.relax(old_len, ty);
        if !ty.is_numeric() && matches!(self.types.object(ty), Some(Object::HeapItem { .. })) {
            self.ir.set_flag(joined, Flags::CHOOSES_DESCRIPTOR);
        }
        Value::Id(joined)
    }

    fn combine_members(&mut self, join: Join, values: &[Value], ty: TypeId) -> Value {
        let mut paths = Vec::with_capacity(values.len());
        for (path, value) in values.iter().enumerate() {
            paths.push(self.on_path(join, path, |this| this.members(value, ty)).into_iter());
        }
        let mut merged = Vec::new();
        for index in 0..self.types.member_count(ty) {
            let members = paths.iter_mut().filter_map(Iterator::next).collect_vec();
            merged.push(self.combine(join, members, self.types.member(ty, index)));
        }
        Value::aggregate(merged)
    }

    fn combine_resources(&mut self, join: Join, values: &[Value]) -> Value {
        if values.iter().any(|value| matches!(value, Value::Aggregate(_))) {
            return Value::Conflict;
        }
        self.resource_among(&descriptors_of(values, &[]), |this, part| {
            let mut ids = Vec::with_capacity(values.len());
            for (path, value) in values.iter().enumerate() {
                ids.push(this.on_path(join, path, |this| part.of(&mut this.ir, value)));
            }
            join.of_ids(&mut this.ir, &ids)
        })
    }

    /// A value that is one of `descriptors`. `make_part` builds the parts that it needs.
    pub(super) fn resource_among(
        &mut self,
        descriptors: &[DescriptorId],
        mut make_part: impl FnMut(&mut Self, ResourcePart) -> Id,
    ) -> Value {
        let mut options = Vec::with_capacity(descriptors.len());
        for &descriptor in descriptors {
            let is_array = self.descriptors.is_array(descriptor);
            let index = if is_array { make_part(self, ResourcePart::Index(descriptor)) } else { Id::NONE };
            if is_array && matches!(self.ir.op(index), Op::Phi | Op::Select) {
                self.ir.set_flag(index, Flags::CHOOSES_DESCRIPTOR);
            }
            options.push(Resource { descriptor, index });
        }
        match options[..] {
            [] => Value::Undefined,
            [only] => Value::Resource(only),
            _ => {
                self.descriptors.are_numbered_in_code = true;
                Value::Choice(Rc::new(Choice { tag: make_part(self, ResourcePart::Tag), options }))
            }
        }
    }

    fn combine_instances(&mut self, join: Join, values: &[Value]) -> Value {
        let mut common_class = None;
        let mut objects = Vec::with_capacity(values.len());
        for value in values {
            let Value::Instance { class, object } = value else {
                objects.push(Value::Undefined);
                continue;
            };
            if common_class.is_some_and(|common| common != *class) {
                return Value::Conflict;
            }
            common_class = Some(*class);
            objects.push(Value::clone(object));
        }
        match common_class {
            Some(class) => Value::instance(class, self.combine(join, objects, class)),
            None => Value::Conflict,
        }
    }

    /// The number of lanes that choosing between the two selects, if it takes nothing but `OpSelect`s.
    pub(super) fn selection_cost(&self, a: &Value, b: &Value) -> Option<usize> {
        if a.is(b) {
            return Some(0);
        }
        match (a, b) {
            (&Value::Id(id), Value::Id(_) | Value::Undefined) | (Value::Undefined, &Value::Id(id)) => {
                let lanes = self.ir.inst(id).lanes;
                if lanes > 0 { Some(lanes.into()) } else { None }
            }
            (Value::Aggregate(a), Value::Aggregate(b)) => {
                a.iter().zip(b.iter()).map(|(a, b)| self.selection_cost(a, b)).sum()
            }
            (Value::Resource(_), Value::Resource(_)) => Some(1),
            _ => None,
        }
    }
}
