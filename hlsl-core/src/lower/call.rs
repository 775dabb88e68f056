//! Calls, which are all inlined, and the passing of their arguments.

use spirv::StorageClass;

use super::Lowerer;
use super::jump::TargetKind;
use super::local::Frame;
use super::place::{Place, TypedPlace};
use super::value::Value;
use crate::diagnostic::Code;
use crate::ir::Id;
use crate::limits;
use crate::source::Span;
use crate::syntax::ast::Modifiers;
use crate::typed::{Direction, ExprId, FunctionId, Stmt, Variable};
use crate::types::TypeId;

/// An argument, once it has been evaluated.
pub enum Passed {
    Value(Value),
    /// The parameter starts with `value`, and is copied to `destination` when the callee returns.
    Copied {
        value: Value,
        destination: TypedPlace,
    },
    /// The parameter is another name for this place.
    Reference(Place),
}

/// The copy from an `out` or `inout` parameter to its argument.
struct CopyOut {
    param: TypedPlace,
    destination: TypedPlace,
}

impl<'p> Lowerer<'p> {
    /// Evaluates the arguments from left to right, and then the callee.
    pub(super) fn call(&mut self, id: FunctionId, args: &'p [ExprId], span: Span) -> Value {
        let function = &self.program[id];
        if function.body.is_none()
            && let Some(value) = self.inline_spirv(function, args, span)
        {
            return value;
        }
        let mut passed = Vec::with_capacity(args.len());
        for (param, &arg) in function.arguments().iter().zip(args) {
            let is_object = passed.is_empty() && function.receiver.is_some();
            passed.push(self.pass(param, arg, is_object));
        }
        self.ir.span = span;
        match function.receiver {
            Some(interface) if self.types.is_interface(interface) => self.call_through_interface(interface, id, passed),
            _ => self.inline(id, passed),
        }
    }

    /// Evaluates one argument. `is_object` for the object of a method.
    fn pass(&mut self, param: &Variable, arg: ExprId, is_object: bool) -> Passed {
        let direction = param.direction();
        if direction == Direction::In && !is_object && !param.by_reference && !param.has(Modifiers::GROUPSHARED) {
            return Passed::Value(self.eval(arg));
        }
        let ty = self.program[arg].ty;
        let place = self.place(arg);
        if ty == param.ty && self.is_passed_by_reference(param, &place, is_object) {
            return Passed::Reference(place);
        }
        let value = if direction != Direction::Out || self.types.contents(ty).has_objects {
            let loaded = self.load(&place, ty);
            self.convert(loaded, ty, param.ty)
        } else if place.slot().is_some() && ty == param.ty {
            // What a callee leaves unwritten is undefined. In DXC and FXC it keeps its value, and shaders rely on that.
            self.load(&place, ty)
        } else {
            Value::Undefined
        };
        let is_copied_out = direction != Direction::In || (is_object && param.written);
        if is_copied_out && place.is_writable() {
            Passed::Copied { value, destination: TypedPlace { place, ty } }
        } else {
            Passed::Value(value)
        }
    }

    /// Whether the callee works on the argument itself, where HLSL's rule is to copy it in and out.
    fn is_passed_by_reference(&self, param: &Variable, place: &Place, is_object: bool) -> bool {
        let is_in_slot = place.slot().is_some();
        if param.in_memory && is_in_slot {
            return false;
        }
        if is_object {
            return place.is_writable() && (param.written || param.indexed || !is_in_slot);
        }
        let must_not_be_copied = match place {
            Place::Output(..) => true,
            Place::Pointer(pointer) => match pointer.class {
                // Other invocations write the elements that this one does not.
                StorageClass::Workgroup => self.types.contents(param.ty).has_arrays,
                // The shader may end in the callee, and what it has written to a ray's payload has to stay.
                StorageClass::IncomingRayPayloadKHR => true,
                _ => false,
            },
            _ => false,
        };
        must_not_be_copied || (!is_in_slot && (param.by_reference || param.has(Modifiers::GROUPSHARED)))
    }

    /// Calls the method that the object's class has for a method of an interface.
    fn call_through_interface(&mut self, interface: TypeId, method: FunctionId, mut passed: Vec<Passed>) -> Value {
        let (instance, variable) = match &passed[0] {
            Passed::Reference(place) => (self.load(place, interface), Some(place.clone())),
            Passed::Value(value) | Passed::Copied { value, .. } => (value.clone(), None),
        };
        let Value::Instance { class, object } = instance else {
            let name = self.types.name(interface);
            let message = format!("the class behind this `{name}` is not known at compile time");
            return self.impossible(self.program[method].result, Code::Resource, message);
        };
        let Some(implementation) = self.implementation(class, method) else {
            let name = self.input.names.text(self.program[method].name);
            return self.error(Code::MissingBody, format!("`{}` does not implement `{name}`", self.types.name(class)));
        };
        let function = &self.program[implementation];
        let Some(path) = self.types.path_to_base(class, function.receiver.unwrap_or(class)) else {
            return self.bug("a class implements an interface with a method of an unrelated class");
        };
        let slot = self.slots.push(Value::clone(&object), class);
        passed[0] = Passed::Reference(Place::Slot(slot, path));
        let result = self.inline(implementation, passed);
        if let Some(variable) = variable
            && function.arguments()[0].written
        {
            let changed = self.load(&Place::Slot(slot, Vec::new()), class);
            self.store(&variable, interface, Value::instance(class, changed));
        }
        self.slots.release_from(slot);
        result
    }

    fn implementation(&self, class: TypeId, method: FunctionId) -> Option<FunctionId> {
        let mut overrides = self.program.overrides.iter();
        let &(_, _, implementation) =
            overrides.find(|&&(owner, overridden, _)| owner == class && overridden == method)?;
        Some(implementation)
    }

    /// The body of a function, if a call of it can be inlined here. Reports why not.
    fn body_to_inline(&mut self, id: FunctionId) -> Option<&'p [Stmt]> {
        let function = &self.program[id];
        let name = self.input.names.text(function.name);
        let Some(body) = &function.body else {
            self.error(Code::MissingBody, format!("`{name}` is declared, but has no body"));
            return None;
        };
        if self.frames.iter().any(|frame| frame.id == id) {
            self.error(Code::Recursion, format!("`{name}` calls itself, which a shader cannot do"));
            self.stopped |= self.ir.is_reachable();
            return None;
        }
        if limits::CALL_DEPTH.is_exceeded_by(self.frames.len() + 1) {
            self.stop(format!("calls nest more than {} deep", limits::CALL_DEPTH));
            return None;
        }
        let frame_cost = function.locals.len() as u64 / 4;
        if self.ir.is_reachable() && self.spend(frame_cost) { Some(body) } else { None }
    }

    /// Lowers a function's body with these arguments. Returns its result.
    pub(super) fn inline(&mut self, id: FunctionId, passed: Vec<Passed>) -> Value {
        let function = &self.program[id];
        let call_span = self.ir.span;
        let Some(body) = self.body_to_inline(id) else { return Value::Undefined };
        self.require_inline(Id::NONE, &function.annotations);
        let result = self.slots.push(Value::Undefined, function.result);
        let mut params = Vec::with_capacity(passed.len());
        let mut copies = Vec::new();
        for (param, argument) in function.arguments().iter().zip(passed) {
            params.push(match argument {
                Passed::Value(value) => self.bind(param, value, StorageClass::Function),
                Passed::Reference(place) => place,
                Passed::Copied { value, destination } => {
                    let place = self.bind(param, value, StorageClass::Function);
                    copies.push(CopyOut { param: TypedPlace { place: place.clone(), ty: param.ty }, destination });
                    place
                }
            });
        }

        self.frames.push(Frame::new(id, function, result, params));
        let caller = self.record_call(call_span);
        self.breakable_if(function.returns_early, TargetKind::Function, |this| this.statements(body));
        if let Some(caller) = caller {
            self.record_end(caller);
        }
        self.frames.pop();

        self.ir.span = call_span;
        for CopyOut { param, destination } in copies {
            let value = self.load(&param.place, param.ty);
            self.store_converted(&destination, value, param.ty);
        }
        let value = self.slots.get(result).clone();
        self.slots.release_from(result);
        if function.annotations.modifiers.has(Modifiers::PRECISE) {
            self.mark_precise(&value);
        }
        value
    }

    /// Writes an `out` argument with a value of its parameter's type.
    pub(super) fn store_converted(&mut self, destination: &TypedPlace, value: Value, from: TypeId) {
        let value = self.convert(value, from, destination.ty);
        self.store(&destination.place, destination.ty, value);
    }
}
