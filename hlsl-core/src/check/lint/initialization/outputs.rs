//! Finds the outputs that a function leaves out: its `out` parameters, and the variable that an entry point returns.

use super::status::Status;
use super::{Analysis, Part, Purpose, Written, low_bits, width};
use crate::diagnostic::Warning;
use crate::handle::Handle;
use crate::source::Span;
use crate::typed::ExprId;

/// A way out of the function.
pub struct Exit {
    /// That of the result, if there is one.
    span: Option<Span>,
    status: Status,
    state: Vec<Written>,
}

impl Analysis<'_> {
    /// The function returns here.
    pub(super) fn leave(&mut self, value: Option<ExprId>) {
        let span = value.map(|value| self.program[value].span);
        if let Some(value) = value
            && let Some(part) = self.part(value)
        {
            if !self.is_entry() {
                self.read_part(part, value);
            } else if let Some(written) = self.incomplete(part) {
                self.report_output(part, written, span);
            }
        }
        let status = match value {
            Some(value) if !self.is_entry() => Status::of(self.program, value, &|local| self.starts_constant[local]),
            _ => Status::Data,
        };
        if let Some(state) = self.state.take() {
            self.exits.push(Exit { span, status, state });
        }
    }

    fn is_entry(&self) -> bool {
        matches!(self.purpose, Purpose::Warn { is_entry: true, .. })
    }

    /// Reports each `out` parameter that an exit leaves out, unless the result there says so.
    pub(super) fn check_out_parameters(&mut self) {
        let exits = std::mem::take(&mut self.exits);
        // The `out` parameters have the first slots.
        for slot in 0..self.followed.len() {
            let local = self.followed[slot];
            let Some(argument) = self.function.arguments().get(local.index()) else { break };
            let bits = low_bits(width(&self.program.types, argument.ty));
            let mut writing = Vec::new();
            for exit in exits.iter().filter(|exit| bits & !exit.state[slot].sometimes == 0) {
                if !writing.contains(&exit.status) {
                    writing.push(exit.status);
                }
            }
            let is_faulty = |exit: &&Exit| bits & !exit.state[slot].always != 0 && !exit.status.excuses(&writing);
            // The exit that has written the most is the one that was meant to write all.
            let fullest =
                exits.iter().filter(is_faulty).min_by_key(|exit| (bits & !exit.state[slot].sometimes).count_ones());
            if let Some(exit) = fullest
                && self.reported >> slot & 1 == 0
            {
                self.report_output(Part { local, slot, bits, is_exact: true }, exit.state[slot], exit.span);
            }
        }
    }

    fn report_output(&mut self, part: Part, written: Written, exit: Option<Span>) {
        let never = part.bits & !written.sometimes;
        let missing = if never == 0 { part.bits & !written.always } else { never };
        let name = self.describe(part.local, missing);
        let is_other_path_likely = never == 0 || (written.sometimes == 0 && exit.is_some());
        let message = if is_other_path_likely {
            format!("the output `{name}` is not written on every path")
        } else {
            format!("the output `{name}` is not written")
        };
        self.reported |= 1 << part.slot;
        let Purpose::Warn { reports, .. } = &mut self.purpose else { return };
        let report = reports.warning(Warning::UnwrittenOutput, self.function.local(part.local).span, message);
        if let Some(exit) = exit {
            report.label(exit, "the function returns here");
        }
    }
}
