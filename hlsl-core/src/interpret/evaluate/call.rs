//! Calls and local variables.

use super::{Place, Root};
use crate::diagnostic::Code;
use crate::handle::Table;
use crate::interpret::fault::Run;
use crate::interpret::machine::Machine;
use crate::interpret::memory::clock::Scope;
use crate::interpret::memory::history::SiteId;
use crate::interpret::memory::region::region_of;
use crate::interpret::values::Value;
use crate::interpret::values::lanes::{self, Lanes, State};
use crate::interpret::values::mark::Cause;
use crate::limits;
use crate::source::Span;
use crate::syntax::ast::Modifiers;
use crate::typed::{Direction, ExprId, FunctionId, LocalId, Variable};
use crate::types::TypeId;

/// One running call.
pub struct Frame {
    pub function: FunctionId,
    /// Where it was called. The entry point was called nowhere.
    pub caller: Option<SiteId>,
    /// The lanes that made the call.
    entered: Lanes,
    /// For each local, once it has been declared. The positions of a place are those of `entered`.
    locals: Table<LocalId, Option<Place>>,
    result: Option<Value>,
}

/// An argument, once it has been evaluated.
pub enum Passed {
    Value(Value),
    /// The parameter starts with the value, and is copied back to the place.
    Copied(Value, Place),
    /// The parameter is the place itself.
    Reference(Place),
}

impl Passed {
    /// The same argument, for only these positions.
    pub fn narrow(&self, positions: &[usize]) -> Self {
        match self {
            Self::Value(value) => Self::Value(value.narrow(positions)),
            Self::Copied(value, place) => Self::Copied(value.narrow(positions), place.narrow(positions)),
            Self::Reference(place) => Self::Reference(place.narrow(positions)),
        }
    }
}

impl Machine<'_> {
    /// A variable that lasts until the running call ends, with `value` in the active lanes.
    pub(in crate::interpret) fn new_variable(&mut self, ty: TypeId, value: Value) -> Place {
        if self.mask.is_full() {
            self.variables.push(value);
        } else {
            let mut whole = Value::zeros(value.cells(), self.mask.count());
            whole.merge(&self.mask.active, &value);
            self.variables.push(whole);
        }
        Place::whole(Root::Variable(self.variables.len() - 1), ty)
    }

    /// What a variable holds before anything is written to it.
    pub(in crate::interpret) fn unwritten(&mut self, variable: &Variable, cause: Cause) -> Run<Value> {
        let cells = self.cells_of(variable.ty, variable.span)?;
        let mark = self.mark(variable.span, cause);
        Ok(Value::undefined(cells, self.mask.width(), mark))
    }

    fn frame(&mut self, span: Span) -> Run<&mut Frame> {
        match self.frames.len().checked_sub(1) {
            Some(last) => Ok(&mut self.frames[last]),
            None => Err(self.fault(Code::Internal, span, "a local variable is named outside its function")),
        }
    }

    /// The place of a local of the running call.
    pub(super) fn local_place(&mut self, local: LocalId, span: Span) -> Run<Place> {
        let active = self.mask.active.clone();
        let frame = self.frame(span)?;
        match &frame.locals[local] {
            Some(Place { root: Root::Variable(number), ty, base: 0, offsets, picked: None, bits: None })
                if offsets.is_empty() =>
            {
                Ok(Place::whole(Root::Variable(*number), *ty))
            }
            Some(place) => Ok(place.narrow(&lanes::positions(&frame.entered, &active))),
            // Its own initialiser names it.
            None => {
                self.declare(local, None)?;
                self.local_place(local, span)
            }
        }
    }

    /// Gives a local its first value in the active lanes. Without `init`, it is marked as unwritten.
    pub(super) fn declare(&mut self, local: LocalId, init: Option<ExprId>) -> Run<()> {
        let function = self.frame(Span::default())?.function;
        let variable = self.program[function].local(local);
        let value = match init {
            Some(init) => self.eval(init)?,
            None => self.unwritten(variable, Cause::Variable(variable.name))?,
        };
        if let Some(place) = self.frame(variable.span)?.locals[local].clone() {
            return self.store(&place, &value, variable.span);
        }
        let place = if self.mask.is_full() {
            self.new_variable(variable.ty, value)
        } else {
            // Lanes that jump past the declaration, to a later `case`, find it unwritten.
            let mark = self.mark(variable.span, Cause::Variable(variable.name));
            self.variables.push(Value::undefined(value.cells(), self.mask.count(), mark));
            let place = Place::whole(Root::Variable(self.variables.len() - 1), variable.ty);
            self.store(&place, &value, variable.span)?;
            place
        };
        self.frame(variable.span)?.locals[local] = Some(place);
        Ok(())
    }

    /// Evaluates the operand of a `return`, and keeps it as the result of the active lanes.
    pub(super) fn set_result(&mut self, expr: ExprId) -> Run<()> {
        let value = self.eval(expr)?;
        let span = self.program[expr].span;
        let frame = self.frame(span)?;
        if value.width == frame.entered.len() {
            frame.result = Some(value);
            return Ok(());
        }
        let function = frame.function;
        let entered = frame.entered.clone();
        let earlier = frame.result.take();
        let mut result = earlier.unwrap_or_else(|| self.no_result(function, entered.len()));
        result.merge(&lanes::positions(&entered, &self.mask.active), &value);
        self.frame(span)?.result = Some(result);
        Ok(())
    }

    /// What a function gives in the lanes that reach its end without a `return`.
    fn no_result(&mut self, function: FunctionId, width: usize) -> Value {
        let function = &self.program[function];
        if function.result == TypeId::VOID {
            return Value::empty(width);
        }
        let mark = self.mark(function.span, Cause::NoReturn(function.name));
        Value::undefined(self.cells.count(function.result), width, mark)
    }

    /// Evaluates the arguments of a call of a declared function, and runs it.
    pub(super) fn call(&mut self, id: FunctionId, args: &[ExprId], span: Span) -> Run<Value> {
        let function = &self.program[id];
        let through_interface = function.receiver.is_some_and(|receiver| self.cells.types.is_interface(receiver));
        if function.body.is_none() && !through_interface {
            if !function.annotations.attributes.is_empty() {
                return Err(self.unsupported(span, "inline SPIR-V"));
            }
            let message = format!("`{}` is declared, but has no body", self.file.text(function.name));
            return Err(self.fault(Code::MissingBody, span, message));
        }
        // Nothing is read from a place until all arguments have been evaluated, since a later one can write to it.
        let params = function.arguments();
        let is_object = |index| index == 0 && function.receiver.is_some();
        let mut evaluated = Vec::with_capacity(args.len());
        for (index, &arg) in args.iter().enumerate() {
            evaluated.push(if is_object(index) || params[index].takes_place() {
                Passed::Reference(self.place(arg)?)
            } else {
                Passed::Value(self.eval(arg)?)
            });
        }
        let mut object = None;
        let mut passed = Vec::with_capacity(args.len());
        for (index, argument) in evaluated.into_iter().enumerate() {
            let span = self.program[args[index]].span;
            match argument {
                Passed::Reference(place) if is_object(index) && through_interface => object = Some(place),
                Passed::Reference(place) if is_object(index) => passed.push(self.pass_object(place, span)?),
                Passed::Reference(place) => passed.push(self.pass_place(&params[index], place, span)?),
                value => passed.push(value),
            }
        }
        let variables = self.variables.len();
        let result = match object {
            Some(object) => self.call_through_interface(id, &object, &passed, span)?,
            None => self.enter(id, passed, span)?,
        };
        self.variables.truncate(variables);
        Ok(result)
    }

    /// A method works on its object itself, or on a copy where the object cannot change.
    fn pass_object(&mut self, place: Place, span: Span) -> Run<Passed> {
        if place.is_writable() {
            return Ok(Passed::Reference(place));
        }
        Ok(Passed::Value(self.load(&place, span)?))
    }

    fn pass_place(&mut self, param: &Variable, place: Place, span: Span) -> Run<Passed> {
        let direction = param.direction();
        let wants_place = param.by_reference || param.has(Modifiers::GROUPSHARED);
        if place.is_shared() && place.ty == param.ty && (wants_place || self.is_groupshared_array(&place)) {
            return Ok(Passed::Reference(place));
        }
        let has_objects = self.cells.types.contents(param.ty).has_objects;
        let value = if direction == Direction::Out && !has_objects && !param.starts_as_argument(place.ty) {
            self.unwritten(param, Cause::OutParameter(param.name))?
        } else {
            let value = self.load(&place, span)?;
            self.convert(value, place.ty, param.ty, span)?
        };
        Ok(if direction == Direction::In || !place.is_writable() {
            Passed::Value(value)
        } else {
            Passed::Copied(value, place)
        })
    }

    /// DXC passes these by reference, and shaders rely on that: a copy in every invocation would be a race.
    fn is_groupshared_array(&self, place: &Place) -> bool {
        let region = self.descriptors.regions.get(region_of(place.base));
        region.is_some_and(|region| region.scope == Scope::Group) && self.cells.types.contents(place.ty).has_arrays
    }

    /// Runs a function's body in the active lanes. `span` is the call, or no place for an entry point.
    pub(in crate::interpret) fn enter(&mut self, id: FunctionId, passed: Vec<Passed>, span: Span) -> Run<Value> {
        self.may_enter(id, span)?;
        let function = &self.program[id];
        let mut locals = Table::from(vec![None; function.locals.len()]);
        let mut copies = Vec::new();
        for ((slot, param), passed) in locals.iter_mut().zip(function.arguments()).zip(passed) {
            *slot = Some(match passed {
                Passed::Value(value) => self.new_variable(param.ty, value),
                Passed::Reference(place) => place,
                Passed::Copied(value, destination) => {
                    let own = self.new_variable(param.ty, value);
                    copies.push((own.clone(), destination));
                    own
                }
            });
        }
        let entered = self.mask.active.clone();
        let site = self.site(span);
        let caller = (span != Span::default()).then(|| self.sites.id(site));
        self.frames.push(Frame { function: id, caller, entered: entered.clone(), locals, result: None });
        self.block(function.body.as_deref().unwrap_or_default())?;
        self.mask.resume(&entered, State::Returned);
        let result = self.frames.pop().and_then(|frame| frame.result);
        for (own, destination) in copies {
            let value = self.load(&own, span)?;
            let value = self.convert(value, own.ty, destination.ty, span)?;
            self.store(&destination, &value, span)?;
        }
        let mut result = result.unwrap_or_else(|| self.no_result(id, entered.len()));
        result.settle();
        Ok(result)
    }

    fn may_enter(&mut self, id: FunctionId, span: Span) -> Run<()> {
        if self.frames.iter().any(|frame| frame.function == id) {
            let message = format!("`{}` calls itself, which a shader cannot do", self.file.text(self.program[id].name));
            return Err(self.fault(Code::Recursion, span, message));
        } else if limits::CALL_DEPTH.is_exceeded_by(self.frames.len() + 1) {
            return Err(self.fault(Code::Limit, span, format!("calls nest more than {} deep", limits::CALL_DEPTH)));
        }
        self.count_call(span)
    }
}
