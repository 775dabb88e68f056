//! Calls, which are all inlined.

use spirv::StorageClass;

use super::Lowerer;
use super::argument::Passed;
use super::jump::TargetKind;
use super::local::Frame;
use super::memory::Pointer;
use super::place::{Part, Place, TypedPlace};
use super::value::Value;
use crate::diagnostic::Code;
use crate::ir::Id;
use crate::limits;
use crate::source::Span;
use crate::syntax::ast::Modifiers;
use crate::typed::{ExprId, FunctionId, Stmt};
use crate::types::TypeId;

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
        let passed = self.pass_arguments(function, args);
        self.ir.span = span;
        match function.receiver {
            Some(interface) if self.types.is_interface(interface) => self.call_through_interface(interface, id, passed),
            _ => self.inline(id, passed),
        }
    }

    /// Calls the method that the object's class has for a method of an interface.
    fn call_through_interface(&mut self, interface: TypeId, method: FunctionId, mut passed: Vec<Passed>) -> Value {
        let mut place = match &passed[0] {
            Passed::Reference(place) => place.clone(),
            Passed::Value(value) | Passed::Copied { value, .. } => Place::Value(value.clone()),
        };
        let Value::Instance { class, object } = self.load(&place, interface) else {
            let name = self.types.name(interface);
            let message = format!("the class behind this `{name}` is not known at compile time");
            return self.impossible(self.program[method].result, Code::Resource, message);
        };
        let Some(implementation) = self.program.implementation(class, method) else {
            let name = self.input.names.text(self.program[method].name);
            return self.error(Code::MissingBody, format!("`{}` does not implement `{name}`", self.types.name(class)));
        };
        let function = &self.program[implementation];
        let Some(path) = self.types.path_to_base(class, function.receiver.unwrap_or(class)) else {
            return self.bug("a class implements an interface with a method of an unrelated class");
        };
        place = match place {
            Place::Value(_) => Place::Value(Value::clone(&object)),
            _ => place.part(interface, Part::Cast),
        };
        let mut ty = class;
        for base in path {
            place = self.member_place(place, ty, base);
            ty = self.types.member(ty, base);
        }
        passed[0] = self.pass_object(&function.arguments()[0], &TypedPlace { place, ty });
        self.inline(implementation, passed)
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
                Passed::Reference(Place::Pointer(pointer)) if param.has(Modifiers::PRECISE) => {
                    Place::Pointer(Pointer { precise: true, ..pointer })
                }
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
        self.qualify(&value, function.result, function.annotations.modifiers);
        value
    }
}
