//! Values of interface type. Each is the number of an object that never changes: a method's writes make a new one.

use super::{Passed, Place};
use crate::diagnostic::Code;
use crate::interpret::fault::Run;
use crate::interpret::machine::Machine;
use crate::interpret::values::{Value, lanes};
use crate::source::Span;
use crate::typed::FunctionId;
use crate::types::TypeId;

/// An object of some class, with an entry for every lane.
pub struct Instance {
    class: TypeId,
    object: Value,
}

impl Machine<'_> {
    /// The object as a value of one of its interfaces.
    pub(super) fn new_instance(&mut self, class: TypeId, value: Value) -> Value {
        let mut object = Value::zeros(value.cells(), self.mask.count());
        object.merge(&self.mask.active, &value);
        self.instances.push(Instance { class, object });
        Value::uniform(&[self.instances.len() as u64], value.width)
    }

    fn instance(&self, numbers: &Value, at: usize, span: Span) -> Run<&Instance> {
        let index = (numbers.get(0, at) as usize).checked_sub(1);
        let found = index.and_then(|index| self.instances.get(index));
        found.ok_or_else(|| {
            self.lane_fault(Code::Uninitialized, span, at, "this interface has not been given an object")
        })
    }

    /// The objects behind values of an interface, which have to be of `class`.
    pub(super) fn object_of(&self, numbers: &Value, class: TypeId, span: Span) -> Run<Value> {
        let mut value = Value::zeros(self.cells.count(class), numbers.width);
        for (at, &lane) in self.mask.active.iter().enumerate() {
            let instance = self.instance(numbers, at, span)?;
            if instance.class != class {
                return Err(self.lane_fault(
                    Code::Resource,
                    span,
                    at,
                    "this gives the caller an object of another class",
                ));
            }
            value.merge(&[at], &instance.object.narrow(&[lane]));
        }
        Ok(value)
    }

    /// Calls, for each class that is behind `home` in some lane, that class's own method.
    pub(super) fn call_through_interface(
        &mut self,
        method: FunctionId,
        home: &Place,
        others: &[Passed],
        span: Span,
    ) -> Run<Value> {
        let numbers = self.load(home, span)?;
        let classes = (0..numbers.width).map(|at| Ok(self.instance(&numbers, at, span)?.class));
        let classes = classes.collect::<Run<Vec<_>>>()?;
        let entered = self.mask.active.clone();
        let mut result = Value::zeros(self.cells.count(self.program[method].result), entered.len());
        for (first, &class) in classes.iter().enumerate() {
            if classes[..first].contains(&class) {
                continue;
            }
            let is_own: Vec<_> = classes.iter().map(|&other| u64::from(other == class)).collect();
            self.mask.active = lanes::filter(&entered, &is_own, true);
            let positions = lanes::positions(&entered, &self.mask.active);
            let others = others.iter().map(|passed| passed.narrow(&positions)).collect();
            let value = self.call_own_method(method, class, &home.narrow(&positions), others, span)?;
            result.merge(&positions, &value);
        }
        self.mask.active = entered;
        Ok(result)
    }

    fn call_own_method(
        &mut self,
        method: FunctionId,
        class: TypeId,
        home: &Place,
        mut passed: Vec<Passed>,
        span: Span,
    ) -> Run<Value> {
        let types = self.cells.types;
        let Some(own) = self.program.implementation(class, method) else {
            let name = self.file.text(self.program[method].name);
            return Err(self.fault(
                Code::MissingBody,
                span,
                format!("`{}` does not implement `{name}`", types.name(class)),
            ));
        };
        let numbers = self.load(home, span)?;
        let object = self.object_of(&numbers, class, span)?;
        let whole = self.new_variable(class, object);
        let path = types.path_to_base(class, self.program[own].receiver.unwrap_or(class)).unwrap_or_default();
        let this = path.into_iter().fold(whole.clone(), |place, index| place.field(&self.cells, index as usize));
        passed.insert(0, Passed::Reference(this));
        let result = self.enter(own, passed, span)?;
        if home.is_writable() {
            let changed = self.load(&whole, span)?;
            let numbers = self.new_instance(class, changed);
            self.store(home, &numbers, span)?;
        }
        Ok(result)
    }
}
