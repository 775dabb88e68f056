//! Finds how much of its arguments a callee reads, so that to pass a variable without a value is no fault in itself.

use rustc_hash::FxHashMap;

use super::{Analysis, Purpose, low_bits, width};
use crate::handle::Handle;
use crate::typed::{ExprId, FunctionId, LocalId};

/// Deeper calls are taken to read all of their arguments.
const DEEPEST_CALL: usize = 16;

/// Which scalars of their `in` parameters functions may read before they overwrite them.
#[derive(Default)]
pub struct ParameterReads {
    /// For each parameter. Empty while the function is being gone through.
    known: FxHashMap<FunctionId, Vec<u64>>,
    depth: usize,
}

impl Analysis<'_> {
    /// Reads as much of an `in` argument as the callee does.
    pub(super) fn read_argument(&mut self, callee: FunctionId, index: usize, arg: ExprId) {
        let Some(part) = self.part(arg) else { return };
        let Some(written) = self.incomplete(part) else { return };
        let bits = self.reads_of(callee, index) & low_bits(width(&self.program.types, self.program[arg].ty));
        let read = part.narrowed(bits, false);
        if bits == 0 || read.bits & !written.always == 0 {
            return;
        }
        // To pass a struct of which some is written is a copy like any other.
        let is_copy = !self.program[arg].ty.is_numeric() && matches!(self.purpose, Purpose::Warn { .. });
        self.read_part(if is_copy { part } else { read }, arg);
    }

    /// The scalars of a parameter that `callee` may read. All of them, where that is not known.
    fn reads_of(&mut self, callee: FunctionId, index: usize) -> u64 {
        let function = &self.program[callee];
        if let Some(body) = &function.body
            && !self.parameter_reads.known.contains_key(&callee)
            && self.parameter_reads.depth < DEEPEST_CALL
        {
            self.parameter_reads.known.insert(callee, Vec::new());
            self.parameter_reads.depth += 1;
            let mut reads = vec![0; function.arguments().len()];
            let purpose = Purpose::FindReads(&mut reads);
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
            self.parameter_reads.depth -= 1;
            self.parameter_reads.known.insert(callee, reads);
        }
        let known = self.parameter_reads.known.get(&callee).and_then(|reads| reads.get(index));
        known.copied().unwrap_or(u64::MAX)
    }
}
