//! How each argument gets to its parameter.
//!
//! A method's object is a reference. `out` and `inout` arguments are copied in once all the arguments have been
//! evaluated, and copied out when the callee returns. `is_passed_by_reference` has the exceptions.

use std::rc::Rc;

use spirv::StorageClass;

use super::Lowerer;
use super::local::is_large_struct;
use super::place::{Place, TypedPlace};
use super::slots::Slots;
use super::value::Value;
use crate::ir::Id;
use crate::syntax::ast::Modifiers;
use crate::typed::{Direction, ExprId, Function, Variable};
use crate::types::TypeId;

/// An argument, as the callee gets it.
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

/// An argument that has been evaluated as far as its place. A later argument can still change what that holds.
struct Located {
    position: usize,
    argument: TypedPlace,
}

/// Whether an access to `place` can be one to this SPIR-V variable.
fn may_reach(slots: &Slots, place: &Place, variable: Id) -> bool {
    match place {
        Place::Pointer(pointer) => pointer.root == variable,
        Place::Row(row) => row.matrix.root == variable,
        Place::Part(projection) => may_reach(slots, &projection.base, variable),
        Place::Slot(slot, _) => slots.get(*slot).has_stored(),
        Place::Value(_) | Place::Texel(_) | Place::Choice(_) | Place::Output(..) | Place::Unbound => false,
    }
}

impl Lowerer<'_> {
    /// Evaluates a call's arguments from left to right.
    pub(super) fn pass_arguments(&mut self, function: &Function, args: &[ExprId]) -> Vec<Passed> {
        let params = function.arguments();
        let is_object = |position| position == 0 && function.receiver.is_some();
        let mut passed = Vec::with_capacity(args.len());
        let mut located = Vec::new();
        for (position, &arg) in args.iter().enumerate() {
            if is_object(position) || params[position].takes_place() {
                let argument = TypedPlace { place: self.place(arg), ty: self.program[arg].ty };
                located.push(Located { position, argument });
                passed.push(Passed::Value(Value::Undefined));
            } else {
                passed.push(Passed::Value(self.eval(arg)));
            }
        }
        for this in &located {
            let param = &params[this.position];
            passed[this.position] = if is_object(this.position) {
                self.pass_object(param, &this.argument)
            } else if self.is_passed_by_reference(param, this, &located) {
                Passed::Reference(this.argument.place.clone())
            } else {
                self.pass_copy(param, &this.argument)
            };
        }
        passed
    }

    /// The method works on the object itself, unless that is a temporary or read-only.
    pub(super) fn pass_object(&mut self, this: &Variable, object: &TypedPlace) -> Passed {
        let needs_own_memory = this.in_memory && object.place.slot().is_some();
        if object.place.is_writable() && !needs_own_memory {
            return Passed::Reference(object.place.clone());
        }
        // The call is no copy, so only what the method gets to is read.
        if let Place::Pointer(pointer) = &object.place {
            return Passed::Value(Value::Lazy(Rc::new(pointer.clone())));
        }
        let value = self.load(&object.place, object.ty);
        if needs_own_memory { Passed::Copied { value, destination: object.clone() } } else { Passed::Value(value) }
    }

    /// Whether the callee works on the argument itself, where HLSL's rule is to copy it in and out.
    fn is_passed_by_reference(&self, param: &Variable, this: &Located, all: &[Located]) -> bool {
        let TypedPlace { place, ty } = &this.argument;
        if *ty != param.ty || place.slot().is_some() {
            return false;
        }
        if param.by_reference || param.has(Modifiers::GROUPSHARED) {
            return true;
        }
        let Place::Pointer(pointer) = place else { return matches!(place, Place::Output(..)) };
        let contents = self.types.contents(*ty);
        match pointer.class {
            // Other invocations write the elements that this one does not.
            StorageClass::Workgroup => contents.has_arrays,
            // The shader may end in the callee, and what it has written to a ray's payload has to stay.
            StorageClass::IncomingRayPayloadKHR => true,
            // A callee reaches its caller's locals only through its arguments, so no program can tell the difference.
            StorageClass::Function if !pointer.read_only && (contents.has_arrays || is_large_struct(contents)) => {
                let mut others = all.iter().filter(|other| other.position != this.position);
                !others.any(|other| may_reach(&self.slots, &other.argument.place, pointer.root))
            }
            _ => false,
        }
    }

    /// Reads the argument if the parameter starts with it, and has it written if that is `out`.
    pub(super) fn pass_copy(&mut self, param: &Variable, argument: &TypedPlace) -> Passed {
        let contents = self.types.contents(argument.ty);
        let value = if param.direction() == Direction::Out && !contents.has_objects {
            self.first_value_of_out(param, argument)
        } else {
            self.load_converted(argument, param.ty)
        };
        if param.direction() == Direction::In {
            return Passed::Value(value);
        }
        // A global resource may be `inout`, and nothing is copied back to it.
        if !argument.place.is_writable() && !contents.has_data {
            return Passed::Value(value);
        }
        Passed::Copied { value, destination: argument.clone() }
    }

    fn first_value_of_out(&mut self, param: &Variable, argument: &TypedPlace) -> Value {
        if !param.starts_as_argument(argument.ty) || !argument.place.is_readable() {
            return Value::Undefined;
        }
        // The source has no such load, so only a use keeps it, even without optimisation.
        let old_len = self.ir.len();
        let value = self.load_converted(argument, param.ty);
        self.ir.make_optional(old_len);
        value
    }

    fn load_converted(&mut self, source: &TypedPlace, to: TypeId) -> Value {
        let value = self.load(&source.place, source.ty);
        self.convert(value, source.ty, to)
    }

    /// Writes an `out` argument with a value of its parameter's type.
    pub(super) fn store_converted(&mut self, destination: &TypedPlace, value: Value, from: TypeId) {
        let value = self.convert(value, from, destination.ty);
        self.store(&destination.place, destination.ty, value);
    }
}
