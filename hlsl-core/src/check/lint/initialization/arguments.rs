//! Finds how much of its arguments a callee reads, so that to pass a variable without a value is no fault in itself.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Analysis, Purpose, low_bits, width};
use crate::check::constant::{Evaluator, folded_condition};
use crate::handle::Handle;
use crate::typed::{Direction, ExprId, FunctionId, LocalId};

/// Deeper calls are taken to read all of their arguments.
const DEEPEST_CALL: usize = 16;
/// So are all calls after this many different ones.
const MOST_CALLS: usize = 1024;

/// A function, and the values of the arguments that are constant, which may turn some of its branches off.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Call {
    callee: FunctionId,
    constants: Vec<Option<Rc<[u64]>>>,
}

/// Which scalars of their `in` parameters functions may read before they overwrite them.
#[derive(Default)]
pub struct ParameterReads {
    /// For each parameter. Empty while the function is being gone through.
    known: FxHashMap<Call, Vec<u64>>,
    depth: usize,
}

impl Analysis<'_> {
    /// Reads as much of an `in` argument as the callee does.
    pub(super) fn read_argument(&mut self, callee: FunctionId, args: &[ExprId], index: usize) {
        let arg = args[index];
        let Some(part) = self.part(arg) else { return };
        let Some(written) = self.incomplete(part) else { return };
        let bits = self.reads_of(callee, args, index) & low_bits(width(&self.program.types, self.program[arg].ty));
        let read = part.narrowed(bits, false);
        if bits == 0 || read.bits & !written.always == 0 {
            return;
        }
        // To pass a struct of which some is written is a copy like any other.
        let is_copy = !self.program[arg].ty.is_numeric() && matches!(self.purpose, Purpose::Warn { .. });
        self.read_part(if is_copy { part } else { read }, arg);
    }

    /// The value of a condition that is constant, if only in the call whose reads are being found.
    pub(super) fn known_condition(&self, condition: ExprId) -> Option<bool> {
        let Purpose::FindReads { locals, .. } = self.purpose else { return folded_condition(self.program, condition) };
        Some(*Evaluator::new(self.program, locals).value(condition)?.first()? != 0)
    }

    /// The scalars of a parameter that a call may read. All of them, where that is not known.
    fn reads_of(&mut self, callee: FunctionId, args: &[ExprId], index: usize) -> u64 {
        let call = Call { callee, constants: self.constant_arguments(callee, args) };
        let ParameterReads { known, depth } = &mut *self.parameter_reads;
        if !known.contains_key(&call) && *depth < DEEPEST_CALL && known.len() < MOST_CALLS {
            known.insert(call.clone(), Vec::new());
            *depth += 1;
            let reads = self.find_reads(&call);
            self.parameter_reads.depth -= 1;
            self.parameter_reads.known.insert(call.clone(), reads);
        }
        let known = self.parameter_reads.known.get(&call).and_then(|reads| reads.get(index));
        known.copied().unwrap_or(u64::MAX)
    }

    fn constant_arguments(&self, callee: FunctionId, args: &[ExprId]) -> Vec<Option<Rc<[u64]>>> {
        let locals = match self.purpose {
            Purpose::FindReads { locals, .. } => locals,
            Purpose::Warn { .. } => &self.function.locals,
        };
        let mut constants = Vec::new();
        for (param, &arg) in self.program[callee].arguments().iter().zip(args) {
            let can_be_constant = !param.written && param.direction() == Direction::In && param.ty.is_numeric();
            let value = if can_be_constant { Evaluator::new(self.program, locals).value(arg) } else { None };
            constants.push(value.map(Rc::from));
        }
        constants
    }

    fn find_reads(&mut self, call: &Call) -> Vec<u64> {
        let function = &self.program[call.callee];
        let Some(body) = &function.body else { return Vec::new() };
        let mut locals = function.locals.clone();
        for (param, constant) in locals.iter_mut().zip(&call.constants) {
            param.constant.clone_from(constant);
        }
        let mut reads = vec![0; function.arguments().len()];
        let purpose = Purpose::FindReads { reads: &mut reads, locals: &locals };
        let mut analysis = Analysis::new(self.program, self.names, function, purpose, self.parameter_reads);
        for index in 0..function.arguments().len() {
            analysis.follow(LocalId::from_index(index));
        }
        analysis.statements(body);
        let slots = analysis.slots;
        for (read, slot) in reads.iter_mut().zip(&slots) {
            if slot.is_none() {
                *read = u64::MAX;
            }
        }
        reads
    }
}
