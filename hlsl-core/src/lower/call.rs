//! Calls, which are inlined, and local variables.

use spirv::{Op, StorageClass};

use super::Lowerer;
use super::control::Kind;
use super::facts::Fact;
use super::place::{Place, TypedPlace};
use super::value::{SMALL_ARRAY, Value};
use crate::diagnostic::Code;
use crate::ir::Operand::Ref;
use crate::limits;
use crate::source::Span;
use crate::syntax::ast::Modifiers;
use crate::typed::{Direction, ExprId, Function, FunctionId, LocalId, Loop, Variable};
use crate::types::{Object, Type, TypeId};

pub struct Frame<'p> {
    id: FunctionId,
    pub function: &'p Function,
    /// For each local, once its declaration has been reached.
    places: Vec<Option<Place>>,
    /// Locals that a `switch` has declared ahead.
    hoisted: Vec<LocalId>,
    result: usize,
}

impl Frame<'_> {
    /// The slot of a local that is declared outside the loop.
    pub fn slot_of(&self, local: LocalId, statement: &Loop) -> Option<usize> {
        self.places[local.0 as usize].as_ref().filter(|_| local.0 < statement.first_local)?.slot()
    }
}

/// An argument, once it has been evaluated.
pub enum Passed {
    Value(Value),
    /// Copied in from the place, if there is a value, and copied back to it. The place has this type.
    Copied {
        value: Value,
        destination: TypedPlace,
    },
    Reference(Place),
}

impl<'p> Lowerer<'p> {
    pub(super) fn local_place(&mut self, local: LocalId) -> Place {
        match self.frames.last().and_then(|frame| frame.places[local.0 as usize].as_ref()) {
            Some(place) => place.clone(),
            // Its own initialiser names it.
            None => {
                let ty = self.frames.last().map_or(TypeId::ERROR, |frame| frame.function.locals[local.0 as usize].ty);
                Place::Slot(self.slots.push(Value::Undefined, ty), Vec::new())
            }
        }
    }

    fn set_local(&mut self, local: LocalId, place: Option<Place>) {
        if let Some(frame) = self.frames.last_mut() {
            frame.places[local.0 as usize] = place;
        }
    }

    pub(super) fn declare_local(&mut self, local: LocalId, init: Option<ExprId>) {
        let Some(frame) = self.frames.last() else { return };
        let (variable, is_hoisted) = (&frame.function.locals[local.0 as usize], frame.hoisted.contains(&local));
        if !is_hoisted {
            self.set_local(local, None);
        }
        let value = init.map(|init| self.eval(init)).or_else(|| self.unfoldable_zero(variable.ty));
        if is_hoisted {
            let place = self.local_place(local);
            return value.into_iter().for_each(|value| self.store(&place, variable.ty, value));
        }
        self.ir.span = variable.span;
        let place = self.bind(variable, value.unwrap_or_default(), StorageClass::Function);
        self.set_local(local, Some(place));
    }

    /// Without optimisation, what is computed from a variable that has no value stays too.
    fn unfoldable_zero(&mut self, ty: TypeId) -> Option<Value> {
        let contents = self.types.contents(ty);
        if !self.options.unoptimized || contents.has_objects || contents.has_arrays {
            return None;
        }
        let zero = self.id(&Value::Undefined, ty);
        Some(Value::Id(self.ir.pure(Op::CopyObject, self.ir.type_of(zero), &[Ref(zero)])))
    }

    pub(super) fn hoist_local(&mut self, local: LocalId) {
        if let Some(frame) = self.frames.last_mut() {
            frame.hoisted.retain(|&hoisted| hoisted != local);
        }
        self.declare_local(local, None);
        if let Some(frame) = self.frames.last_mut() {
            frame.hoisted.push(local);
        }
    }

    /// A home for a variable with this first value.
    pub(super) fn bind(&mut self, variable: &Variable, mut value: Value, class: StorageClass) -> Place {
        let ty = variable.ty;
        if variable.has(Modifiers::PRECISE) {
            self.mark_precise(&value);
        }
        if variable.in_memory && !self.types.contents(ty).has_objects {
            value = self.stored(&value, ty, variable, class);
        } else if !ty.is_numeric() {
            value = self.housed(value, ty, variable, class);
        }
        if !variable.written && !variable.has(Modifiers::OUT) {
            return Place::Value(value);
        }
        let slot = self.slots.push(value, ty);
        self.slot_place(slot, Vec::new())
    }

    fn stored(&mut self, value: &Value, ty: TypeId, variable: &Variable, class: StorageClass) -> Value {
        let home = self.own_variable(class, ty, None);
        self.ir.name(home, self.input.names.text(variable.name));
        if !matches!(value, Value::Undefined) {
            self.write(&self.variable_pointer(home), ty, value);
        }
        Value::Stored(home)
    }

    /// Moves the arrays that need it into memory, and gives ray queries their variables.
    fn housed(&mut self, value: Value, ty: TypeId, variable: &Variable, class: StorageClass) -> Value {
        let contents = self.types.contents(ty);
        let changes = variable.written || variable.has(Modifiers::OUT);
        let indexed = variable.indexed && !self.facts.has(Fact::ArraysAsValues);
        let needs_queries = contents.has_objects && matches!(value, Value::Undefined) && self.has_query(ty);
        match self.types.get(ty) {
            Type::Object(_) | Type::Array(..)
                if needs_queries && self.types.object(self.types.innermost(ty)).is_some() =>
            {
                Value::Query(self.query_variable(ty))
            }
            Type::Array(_, Some(length)) if !contents.has_objects => match value {
                _ if changes && (indexed || length > SMALL_ARRAY || contents.leaves > 1024) => {
                    self.stored(&value, ty, variable, class)
                }
                // A constant stays a value, so that a constant index still finds a constant in it.
                Value::Id(_) | Value::Aggregate(_) if indexed && !changes => match self.id(&value, ty) {
                    id if self.ir.is_constant(id) => Value::Id(id),
                    id => self.spill(&Value::Id(id), ty),
                },
                _ => value,
            },
            Type::Array(_, Some(_)) | Type::Struct(_)
                if needs_queries
                    || contents.has_arrays
                        && contents.has_data
                        && (indexed || changes && contents.leaves > SMALL_ARRAY.into()) =>
            {
                if !changes && matches!(value, Value::Lazy(_)) {
                    return value;
                }
                let members = (0..).zip(self.members(&value, ty));
                Value::aggregate(
                    members
                        .map(|(at, member)| self.housed(member, self.types.member(ty, at), variable, class))
                        .collect(),
                )
            }
            _ => value,
        }
    }

    fn has_query(&self, ty: TypeId) -> bool {
        let ty = self.types.innermost(ty);
        matches!(self.types.object(ty), Some(Object::RayQuery(_)))
            || self.types.fields(ty).iter().any(|field| self.has_query(field.ty))
    }

    pub(super) fn set_result(&mut self, expr: Option<ExprId>) {
        let Some(expr) = expr else { return };
        let value = self.eval(expr);
        if let Some(frame) = self.frames.last() {
            *self.slots.get_mut(frame.result) = value;
        }
    }

    pub(super) fn call(&mut self, id: FunctionId, args: &'p [ExprId], span: Span) -> Value {
        let function = &self.program[id];
        if function.body.is_none()
            && !function.annotations.attributes.is_empty()
            && let Some(value) = self.inline_spirv(function, args, span)
        {
            return value;
        }
        let passed = function.arguments().iter().zip(args).enumerate();
        let passed =
            passed.map(|(at, (param, &arg))| self.pass(param, arg, at == 0 && function.receiver.is_some())).collect();
        self.ir.span = span;
        match function.receiver {
            Some(interface) if self.types.is_interface(interface) => self.call_through_interface(id, passed),
            _ => self.inline(id, passed),
        }
    }

    fn pass(&mut self, param: &Variable, arg: ExprId, is_object: bool) -> Passed {
        let direction = param.direction();
        let is_shared = param.has(Modifiers::GROUPSHARED);
        if direction == Direction::In && !is_object && !is_shared && !param.by_reference {
            return Passed::Value(self.eval(arg));
        }
        let (place, ty) = (self.place(arg), self.program[arg].ty);
        let is_alias = match &place {
            _ if ty != param.ty || param.in_memory && place.slot().is_some() => false,
            _ if is_object => place.is_writable() && (param.written || param.indexed || place.slot().is_none()),
            Place::Output(..) => true,
            Place::Pointer(pointer)
                if pointer.class == StorageClass::Workgroup && self.types.contents(ty).has_arrays =>
            {
                true
            }
            // The shader may end in the callee, and what it has written to a ray's payload has to stay.
            Place::Pointer(pointer) if pointer.class == StorageClass::IncomingRayPayloadKHR => true,
            _ => (param.by_reference || is_shared) && place.slot().is_none(),
        };
        if is_alias {
            return Passed::Reference(place);
        }
        let mut value = Value::Undefined;
        if direction != Direction::Out || self.types.contents(ty).has_objects {
            let loaded = self.load(&place, ty);
            value = self.convert(loaded, ty, param.ty);
        } else if place.slot().is_some() && ty == param.ty {
            // What a callee leaves unwritten is undefined. In DXC and FXC it keeps its value, and shaders rely on that.
            value = self.load(&place, ty);
        }
        if direction == Direction::In && !(is_object && param.written) || !place.is_writable() {
            Passed::Value(value)
        } else {
            Passed::Copied { value, destination: TypedPlace { place, ty } }
        }
    }

    fn call_through_interface(&mut self, method: FunctionId, mut passed: Vec<Passed>) -> Value {
        let interface = self.program[method].receiver.unwrap_or(TypeId::ERROR);
        let (instance, home) = match &passed[0] {
            Passed::Reference(place) => (self.load(place, interface), Some(place.clone())),
            Passed::Value(value) | Passed::Copied { value, .. } => (value.clone(), None),
        };
        let Value::Instance(class, object) = instance else {
            let message =
                format!("the class behind this `{}` is not known at compile time", self.types.name(interface));
            return self.impossible(self.program[method].result, Code::Resource, message);
        };
        let Some(&(_, _, own)) = self.program.overrides.iter().find(|row| row.0 == class && row.1 == method) else {
            let name = self.input.names.text(self.program[method].name);
            return self.error(Code::MissingBody, format!("`{}` does not implement `{name}`", self.types.name(class)));
        };
        let count = self.slots.len();
        let whole = Place::Slot(self.slots.push(Value::clone(&object), class), Vec::new());
        let path = self.types.path_to_base(class, self.program[own].receiver.unwrap_or(class)).unwrap_or_default();
        passed[0] = Passed::Reference(Place::Slot(count, path));
        let result = self.inline(own, passed);
        if let Some(home) = home.filter(|_| self.program[own].locals[0].written) {
            let changed = self.load(&whole, class);
            self.store(&home, interface, Value::Instance(class, changed.into()));
        }
        self.slots.truncate(count);
        result
    }

    fn may_enter(&mut self, id: FunctionId) -> bool {
        let name = self.input.names.text(self.program[id].name);
        if self.program[id].body.is_none() {
            self.error(Code::MissingBody, format!("`{name}` is declared, but has no body"));
        } else if self.frames.iter().any(|frame| frame.id == id) {
            self.error(Code::Recursion, format!("`{name}` calls itself, which a shader cannot do"));
            self.stopped |= self.ir.is_reachable();
        } else if self.frames.len() >= limits::CALL_DEPTH {
            self.stop(format!("calls nest more than {} deep", limits::CALL_DEPTH));
        } else {
            return self.ir.is_reachable() && self.spend(self.program[id].locals.len() as u64 / 4);
        }
        false
    }

    pub(super) fn inline(&mut self, id: FunctionId, passed: Vec<Passed>) -> Value {
        let (function, span) = (&self.program[id], self.ir.span);
        let (true, Some(body)) = (self.may_enter(id), &function.body) else { return Value::Undefined };
        if !function.annotations.attributes.is_empty() {
            self.require_inline(crate::ir::Id::NONE, &function.annotations);
        }
        let result = self.slots.push(Value::Undefined, function.result);
        let (mut places, mut copies) = (vec![None; function.locals.len()], Vec::new());
        for (at, (param, passed)) in function.arguments().iter().zip(passed).enumerate() {
            places[at] = Some(match passed {
                Passed::Value(value) => self.bind(param, value, StorageClass::Function),
                Passed::Reference(place) => place,
                Passed::Copied { value, destination: TypedPlace { place: destination, ty } } => {
                    let place = self.bind(param, value, StorageClass::Function);
                    copies.push((place.clone(), param.ty, destination, ty));
                    place
                }
            });
        }
        self.frames.push(Frame { id, function, places, hoisted: Vec::new(), result });
        if function.returns_early {
            self.breakable(Kind::Function, |this| this.statements(body));
        } else {
            self.statements(body);
        }
        self.frames.pop();
        self.ir.span = span;
        for (place, from, destination, to) in copies {
            let value = self.load(&place, from);
            let value = self.convert(value, from, to);
            self.store(&destination, to, value);
        }
        let value = self.slots.get(result).clone();
        self.slots.truncate(result);
        if function.annotations.modifiers.has(Modifiers::PRECISE) {
            self.mark_precise(&value);
        }
        value
    }
}
