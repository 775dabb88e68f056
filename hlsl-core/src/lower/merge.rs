//! Makes one value of those that several paths bring.

use std::rc::Rc;

use super::Lowerer;
use super::value::{Choice, Resource, SMALL_ARRAY, Value};
use crate::ir::Id;
use crate::types::{Object, Type, TypeId};

/// A branch, with the variables that were written on the way to it.
pub struct Edge {
    pub from: Id,
    pub changes: Vec<(usize, Value)>,
}

#[derive(Clone, Copy)]
pub enum Join<'j> {
    /// The first value if the condition holds, else the second.
    Select(Id),
    /// Each value comes from the block with its label.
    Phi(&'j [Id]),
}

/// How a type's values are merged.
pub enum Grain {
    Whole,
    Members,
    Resource,
    Instance,
    /// Only equal values merge.
    Fixed,
}

impl Lowerer<'_> {
    pub(super) fn grain(&self, ty: TypeId, values: &[Value]) -> Grain {
        let is_descriptor = |value: &Value| matches!(value, Value::Resource(_) | Value::Choice(_));
        match self.types.get(ty) {
            Type::Struct(_) if self.types.is_interface(ty) => Grain::Instance,
            Type::Array(_, None) => Grain::Resource,
            Type::Array(..) if values.iter().all(|value| matches!(value, Value::Query(_))) => Grain::Fixed,
            Type::Array(..) if values.iter().all(is_descriptor) => Grain::Resource,
            Type::Array(_, Some(length)) if length > SMALL_ARRAY && !self.types.contents(ty).has_objects => {
                Grain::Whole
            }
            Type::Array(..) | Type::Struct(_) | Type::Object(Object::Patch { .. }) => Grain::Members,
            Type::Object(object) if object.register_class().is_some() => Grain::Resource,
            Type::Object(Object::HeapItem { .. }) => Grain::Whole,
            Type::Object(_) | Type::String | Type::Void => Grain::Fixed,
            _ => Grain::Whole,
        }
    }

    pub(super) fn choose(&mut self, condition: Id, accept: Value, reject: Value, ty: TypeId) -> Value {
        self.combine(Join::Select(condition), vec![accept, reject], ty)
    }

    /// Runs `work` where the `at`th value of a join comes from.
    pub(super) fn on_path<T>(&mut self, join: Join, at: usize, work: impl FnOnce(&mut Self) -> T) -> T {
        let Join::Phi(labels) = join else { return work(self) };
        let cursor = self.ir.revisit(labels[at]);
        let result = work(self);
        self.ir.resume(cursor);
        result
    }

    fn join_ids(&mut self, join: Join, ids: &[Id]) -> Id {
        match join {
            _ if ids.iter().all(|&id| id == ids[0]) => ids[0],
            Join::Select(condition) => self.ir.select(condition, ids[0], ids[1]),
            Join::Phi(labels) => self
                .ir
                .phi(self.ir.type_of(ids[0]), &ids.iter().copied().zip(labels.iter().copied()).collect::<Vec<_>>()),
        }
    }

    pub(super) fn combine(&mut self, join: Join, values: Vec<Value>, ty: TypeId) -> Value {
        if values.iter().all(|value| value.is(&values[0])) || !self.spend(values.len() as u64) {
            return values.into_iter().next().unwrap_or_default();
        } else if values.iter().any(|value| matches!(value, Value::Conflict)) {
            return Value::Conflict;
        }
        let is_matrix = ty.numeric().is_some_and(|(_, shape)| shape.grid().is_some());
        match (self.grain(ty, &values), join) {
            (Grain::Whole, Join::Select(condition))
                if self.types.arithmetic(ty).is_none() && !self.types.contents(ty).has_objects =>
            {
                self.branch(condition, ty, &mut |_, taken| values[usize::from(!taken)].clone())
            }
            (Grain::Whole, _) if !is_matrix || matches!(join, Join::Phi(_)) => {
                let id = |(at, value): (usize, &Value)| match *value {
                    Value::Id(id) => id,
                    _ => self.on_path(join, at, |this| this.id(value, ty)),
                };
                let ids: Vec<_> = values.iter().enumerate().map(id).collect();
                Value::Id(self.join_ids(join, &ids))
            }
            (Grain::Whole | Grain::Members, _) => {
                let split =
                    |(at, value): (usize, &Value)| self.on_path(join, at, |this| this.members(value, ty)).into_iter();
                let mut paths: Vec<_> = values.iter().enumerate().map(split).collect();
                let count = self.types.member_count(ty);
                let member = |index| {
                    let values = paths.iter_mut().map(|members| members.next().unwrap_or_default()).collect();
                    self.combine(join, values, self.types.member(ty, index))
                };
                Value::aggregate((0..count).map(member).collect())
            }
            (Grain::Resource, _) if values.iter().any(|value| matches!(value, Value::Aggregate(_))) => Value::Conflict,
            (Grain::Resource, _) => {
                let descriptors = descriptors_of(&values, &[]);
                self.join_resources(&descriptors, |this, part| {
                    let ids: Vec<_> = values
                        .iter()
                        .enumerate()
                        .map(|(at, value)| this.on_path(join, at, |this| this.resource_part(value, part)))
                        .collect();
                    this.join_ids(join, &ids)
                })
            }
            (Grain::Instance, _) => self.combine_instances(join, values),
            (Grain::Fixed, _) => {
                let mut defined = values.into_iter().filter(|value| !matches!(value, Value::Undefined));
                defined.next().filter(|first| defined.all(|value| value.is(first))).unwrap_or(Value::Conflict)
            }
        }
    }

    /// A resource value's tag, or with `Some` its index for that descriptor.
    pub(super) fn resource_part(&mut self, value: &Value, part: Option<u32>) -> Id {
        match (value, part) {
            (Value::Choice(choice), None) => choice.tag,
            (Value::Resource(resource), None) => self.ir.uint(resource.descriptor),
            _ => match value.resources().iter().find(|resource| Some(resource.descriptor) == part) {
                Some(resource) if resource.index.is_some() => resource.index,
                _ => self.ir.uint(0),
            },
        }
    }

    /// One of `descriptors`. `part` makes its tag and its indices.
    pub(super) fn join_resources(
        &mut self,
        descriptors: &[u32],
        mut part: impl FnMut(&mut Self, Option<u32>) -> Id,
    ) -> Value {
        let resource = |&descriptor: &u32| {
            let index = if self.descriptors.is_array(descriptor) { part(self, Some(descriptor)) } else { Id::NONE };
            Resource { descriptor, index }
        };
        let resources: Vec<_> = descriptors.iter().map(resource).collect();
        match resources[..] {
            [] => Value::Undefined,
            [only] => Value::Resource(only),
            _ => Value::Choice(Rc::new(Choice { tag: part(self, None), options: resources })),
        }
    }

    fn combine_instances(&mut self, join: Join, values: Vec<Value>) -> Value {
        let mut classes =
            values.iter().filter_map(|value| if let Value::Instance(class, _) = value { Some(*class) } else { None });
        let Some(class) = classes.next().filter(|&first| classes.all(|class| class == first)) else {
            return Value::Conflict;
        };
        let object = |value: &Value| {
            if let Value::Instance(_, object) = value { Value::clone(object) } else { Value::Undefined }
        };
        Value::Instance(class, Rc::new(self.combine(join, values.iter().map(object).collect(), class)))
    }

    /// Gives each variable that any edge changed its merged value. The slots are as they were before the edges.
    pub(super) fn merge_edges(&mut self, edges: Vec<Edge>, condition: Option<Id>) {
        let mut changed: Vec<usize> = edges.iter().flat_map(|edge| &edge.changes).map(|change| change.0).collect();
        changed.sort_unstable();
        changed.dedup();
        let labels: Vec<_> = edges.iter().map(|edge| edge.from).collect();
        let mut paths: Vec<_> = edges.into_iter().map(|edge| edge.changes.into_iter().peekable()).collect();
        for slot in changed {
            let before = self.slots.get(slot);
            let brought = paths
                .iter_mut()
                .map(|path| path.next_if(|change| change.0 == slot).map_or_else(|| before.clone(), |change| change.1));
            let values = brought.collect();
            *self.slots.get_mut(slot) =
                self.combine(condition.map_or(Join::Phi(&labels), Join::Select), values, self.slots.type_of(slot));
        }
    }

    /// The number of `OpSelect`s that choosing between the two takes, if it takes nothing else.
    pub(super) fn selection_cost(&self, a: &Value, b: &Value) -> Option<usize> {
        let is_vector = |id: &Id| self.ir.inst(*id).lanes > 0;
        match (a, b) {
            _ if a.is(b) => Some(0),
            (Value::Id(id), Value::Id(_) | Value::Undefined) | (Value::Undefined, Value::Id(id)) if is_vector(id) => {
                Some(1)
            }
            (Value::Aggregate(a), Value::Aggregate(b)) => {
                a.iter().zip(b.iter()).map(|(a, b)| self.selection_cost(a, b)).sum()
            }
            (Value::Resource(_), Value::Resource(_)) => Some(1),
            _ => None,
        }
    }
}

/// All that the values can be, and `more`, each once.
pub fn descriptors_of(values: &[Value], more: &[u32]) -> Vec<u32> {
    let mut all: Vec<_> = values.iter().flat_map(Value::resources).map(|resource| resource.descriptor).collect();
    all.extend(more);
    all.sort_unstable();
    all.dedup();
    all
}
