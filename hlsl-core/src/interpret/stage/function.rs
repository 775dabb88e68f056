//! Calls of any function with a caller's own values.

use super::Quads;
use crate::diagnostic::Code;
use crate::interpret::evaluate::Passed;
use crate::interpret::fault::{Fault, Run};
use crate::interpret::machine::Machine;
use crate::interpret::memory::clock::Batch;
use crate::interpret::values::Value;
use crate::interpret::values::mark::Cause;
use crate::interpret::{Argument, Data, marshal};
use crate::source::Span;
use crate::typed::{Direction, FunctionId};
use crate::types::Scalar;

impl Machine<'_> {
    /// Calls the overload of `name` that `arguments` and `result` fit, and fills those in.
    pub(in crate::interpret) fn run_call(
        &mut self,
        name: &str,
        arguments: &mut [Argument],
        result: &mut Data,
    ) -> Run<()> {
        let id = self.choose_overload(name, arguments, result)?;
        let function = &self.program[id];
        self.prepare(id)?;
        self.quads = Quads::Alone;
        self.begin(Batch::Call, 1)?;
        let mut places = Vec::new();
        let first_param = function.arguments().len() - function.defaults.len();
        for (index, param) in function.arguments().iter().enumerate() {
            let default = index.checked_sub(first_param).and_then(|index| function.defaults[index]);
            let value = match (arguments.get(index), default) {
                (Some(argument), _) if param.direction() != Direction::Out => {
                    Value::uniform(&self.encode(&argument.data, param.ty, param.span)?, 1)
                }
                (None, Some(default)) => self.eval(default)?,
                _ => self.unwritten(param, Cause::OutParameter(param.name))?,
            };
            places.push(self.new_variable(param.ty, value));
        }
        let value = self.enter(id, places.iter().cloned().map(Passed::Reference).collect(), Span::default())?;
        self.require_defined(&value, function.span, "is returned")?;
        self.decode(&value, function.result, result, function.span)?;
        for (argument, place) in arguments.iter_mut().zip(&places).filter(|(argument, _)| argument.is_output) {
            let value = self.load(place, function.span)?;
            self.decode(&value, place.ty, &mut argument.data, function.span)?;
        }
        Ok(())
    }

    fn choose_overload(&self, name: &str, arguments: &[Argument], result: &Data) -> Run<FunctionId> {
        let candidates = self.functions_named(name)?;
        let mut fitting = Vec::new();
        let mut refusals = Vec::new();
        for id in candidates {
            match self.check_call(id, arguments, result) {
                Ok(()) => fitting.push(id),
                Err(why) => refusals.push((self.program[id].span, why)),
            }
        }
        fitting.sort_by_key(|&id| self.stand_ins(id));
        match (&fitting[..], &refusals[..]) {
            (&[first, second, ..], _) if self.stand_ins(first) == self.stand_ins(second) => {
                let message = format!("this call of `{name}` fits two overloads equally well");
                Err(Fault::new(Code::TestSetup, self.program[first].span, message)
                    .label(self.program[second].span, "and this one"))
            }
            (&[best, ..], _) => Ok(best),
            (_, [(span, why)]) => Err(Fault::new(Code::TestSetup, *span, format!("cannot call `{name}`: {why}"))),
            _ => {
                let mut fault =
                    Fault::new(Code::TestSetup, Span::default(), format!("no overload of `{name}` fits this call"));
                fault.labels = refusals;
                Err(fault)
            }
        }
    }

    /// How many of a function's parameters have a type such as `half`, for which one of Rust's only stands in.
    fn stand_ins(&self, id: FunctionId) -> usize {
        let scalars = self.program[id].params().iter().filter_map(|param| param.ty.numeric());
        scalars.filter(|&(scalar, _)| scalar != scalar.machine() || scalar == Scalar::F16).count()
    }

    /// Why a function cannot be called like this, if it cannot.
    fn check_call(&self, id: FunctionId, arguments: &[Argument], result: &Data) -> Result<(), String> {
        let function = &self.program[id];
        let most = function.arguments().len();
        let least = most - function.defaults.iter().rev().take_while(|default| default.is_some()).count();
        if !(least..=most).contains(&arguments.len()) {
            return Err(format!("it takes {most} arguments, not {}", arguments.len()));
        }
        for (index, (param, argument)) in function.arguments().iter().zip(arguments).enumerate() {
            let is_object = index == 0 && function.receiver.is_some();
            let name = if is_object { "this" } else { self.file.text(param.name) };
            marshal::fits(self.file, &self.cells, &argument.data, param.ty)
                .map_err(|why| format!("`{name}`: {why}"))?;
            match (param.direction(), argument.is_output) {
                _ if is_object => {}
                (Direction::In, true) => return Err(format!("`{name}` is no `out` parameter, so it takes no `&mut`")),
                (Direction::Out | Direction::InOut, false) => {
                    return Err(format!("`{name}` is written, so it takes a `&mut`"));
                }
                _ => {}
            }
        }
        marshal::fits(self.file, &self.cells, result, function.result).map_err(|why| format!("its result: {why}"))
    }
}
