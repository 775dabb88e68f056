//! Atomic operations. The active lanes take their turns one after another.

use spirv::Op;

use super::{Call, Operand};
use crate::diagnostic::Code;
use crate::interpret::evaluate::{Place, Root};
use crate::interpret::fault::Run;
use crate::interpret::machine::Machine;
use crate::interpret::memory::clock::Scope;
use crate::interpret::memory::history::Action;
use crate::interpret::memory::region::{Address, region_of};
use crate::interpret::values::Value;
use crate::interpret::values::scalar::{self, Kind};
use crate::intrinsics::ByType;
use crate::source::Span;

/// What is done to each position's scalar.
pub struct Change<'a> {
    /// The instruction for floats, which stands for all three types.
    pub op: Op,
    pub kind: Kind,
    pub value: &'a Value,
    /// What a comparing one expects to find.
    pub expected: Option<&'a Value>,
}

impl Change<'_> {
    fn apply(&self, old: u64, at: usize) -> u64 {
        let value = self.value.get(0, at);
        let is_less = if scalar::is_signed(self.kind) { (value as i64) < old as i64 } else { value < old };
        match self.op {
            Op::AtomicIAdd => old.wrapping_add(value),
            Op::AtomicAnd => old & value,
            Op::AtomicOr => old | value,
            Op::AtomicXor => old ^ value,
            Op::AtomicSMin if !is_less => old,
            Op::AtomicSMax if is_less => old,
            _ if self.expected.is_some_and(|expected| expected.get(0, at) != old) => old,
            _ => value,
        }
    }
}

impl Machine<'_> {
    /// An `Interlocked` function, whose first argument is the place that it changes.
    pub(super) fn atomic(&mut self, ops: ByType<Op>, call: &Call) -> Run<Value> {
        let addresses = match &call.args[0].place {
            Some(place @ Place { root: Root::Memory { .. }, bits: None, .. }) => {
                let first = place.cell_offsets(&self.cells)[0];
                (0..self.mask.width()).map(|at| place.address(at).saturating_add(first)).collect()
            }
            Some(Place { root: Root::Texels { addresses, element }, .. }) if self.cells.count(*element) == 1 => {
                self.require_whole_texels(addresses, call.args[0].kind, call.span)?;
                addresses.clone()
            }
            _ => {
                let message = "an atomic operation works on a whole integer in a resource or in `groupshared` memory";
                return Err(self.fault(Code::InvalidOperand, call.span, message));
            }
        };
        self.atomic_at(&addresses, ops, &call.args[1..], call.span)
    }

    fn require_whole_texels(&self, addresses: &[Address], kind: Kind, span: Span) -> Run<()> {
        for &address in addresses.iter().filter(|&&address| self.size_at(address) > 0) {
            let format = self.require_like_format(address, kind, span)?.format;
            if format.channels != 1 || format.size() != kind.size() {
                let message = "an atomic operation needs an image whose format is one component of its own width";
                return Err(self.fault(Code::Resource, span, message));
            }
        }
        Ok(())
    }

    /// `args` are any value to compare with, the value, and any `out` argument for the old value.
    pub(super) fn atomic_at(
        &mut self,
        addresses: &[Address],
        ops: ByType<Op>,
        args: &[Operand],
        span: Span,
    ) -> Run<Value> {
        let (expected, rest) = match ops.0 {
            Op::AtomicCompareExchange => (Some(&args[0].value), &args[1..]),
            _ => (None, args),
        };
        let value = &rest[0];
        let old = self.change_atomically(
            addresses,
            &Change { op: ops.0, kind: value.kind, value: &value.value, expected },
            span,
        )?;
        self.write_out(rest.get(1), old)?;
        Ok(self.nothing())
    }

    /// Changes the scalar at each position's address, and returns the old ones.
    pub(super) fn change_atomically(&mut self, addresses: &[Address], change: &Change, span: Span) -> Run<Value> {
        let size = change.kind.size() as usize;
        let operation = self.memory_op(Action::Atomic, span);
        let mut olds = Value::zeros(1, addresses.len());
        for at in self.atomic_order() {
            let address = addresses[at];
            if self.is_helper(at) || !self.record_access(address, size, at, operation)? {
                continue;
            }
            let (old, old_mark) = self.read_scalar(address, change.kind, size);
            let mut mark = change.value.mark(0, at);
            if let Some(expected) = change.expected {
                mark = mark.max(expected.mark(0, at));
            }
            if change.op != Op::AtomicExchange {
                mark = mark.max(old_mark);
            }
            self.write_scalar(address, size, (change.apply(old, at), mark), at, span)?;
            olds.set(0, at, old);
            olds.set_mark(0, at, old_mark);
            if self.descriptors.regions[region_of(address)].scope == Scope::Device {
                self.clock.communicate();
            }
        }
        Ok(olds)
    }

    /// The positions, ascending unless there is jitter.
    fn atomic_order(&mut self) -> Vec<usize> {
        let mut order: Vec<_> = (0..self.mask.width()).collect();
        if self.settings.jitter.is_some() {
            for last in (1..order.len()).rev() {
                order.swap(last, self.random() as usize % (last + 1));
            }
        }
        order
    }
}
