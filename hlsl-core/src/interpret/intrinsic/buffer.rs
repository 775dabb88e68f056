//! The methods of structured and raw buffers.

use spirv::Op;

use super::Call;
use super::atomic::Change;
use crate::diagnostic::Code;
use crate::interpret::evaluate::Place;
use crate::interpret::fault::Run;
use crate::interpret::machine::Machine;
use crate::interpret::values::Value;
use crate::interpret::values::scalar::{Kind, wrap};
use crate::intrinsics::{BufferOp, Role};
use crate::types::{Object, TypeId};

impl Machine<'_> {
    /// A method of the buffer that is the first argument.
    pub(super) fn buffer(&mut self, op: BufferOp, call: &Call) -> Run<Value> {
        self.report_resident(call)?;
        let handles = &call.args[0].value;
        let span = call.span;
        match op {
            BufferOp::Dimensions => self.buffer_dimensions(call)?,
            BufferOp::Increment => return self.step_counter(call, 1),
            BufferOp::Decrement => return self.step_counter(call, -1),
            BufferOp::Load | BufferOp::Consume => {
                let indices = if op == BufferOp::Load { call.value(1) } else { self.step_counter(call, -1)? };
                self.require_defined(&indices, span, "is used as an index")?;
                let place = self.element_place(handles, indices, call.result, false, span)?;
                return self.load(&place, span);
            }
            BufferOp::Append => {
                let indices = self.step_counter(call, 1)?;
                let place = self.element_place(handles, indices, call.args[1].ty, true, span)?;
                self.store(&place, &call.args[1].value, span)?;
            }
            BufferOp::RawLoad => {
                let place = self.raw_place(call, call.result)?;
                return self.load(&place, span);
            }
            BufferOp::RawStore => {
                let place = self.raw_place(call, call.args[2].ty)?;
                self.store(&place, &call.args[2].value, span)?;
            }
            BufferOp::RawAtomic(ops, _) => {
                let place = self.raw_place(call, call.args[2].ty)?;
                return self.atomic_at(&place.offsets, ops, &call.args[2..], span);
            }
        }
        Ok(self.nothing())
    }

    /// Writes any status argument: all memory is resident.
    pub(super) fn report_resident(&mut self, call: &Call) -> Run<()> {
        let Some(status) = call.with_role(Role::Status).next() else { return Ok(()) };
        self.write_out(Some(status), Value::uniform(&[1], self.mask.width()))
    }

    /// Changes the counter. Gives its value before an increment, and after a decrement.
    fn step_counter(&mut self, call: &Call, step: i64) -> Run<Value> {
        let addresses = self.addresses_of(&call.args[0].value, call.span, "counter", |binding| binding.counter)?;
        let steps = Value::uniform(&[step as u64], addresses.len());
        let change = Change { op: Op::AtomicIAdd, kind: Kind::U32, value: &steps, expected: None };
        let olds = self.change_atomically(&addresses, &change, call.span)?;
        Ok(olds.map(|old| wrap(Kind::U32, old.wrapping_add_signed(step.min(0)))))
    }

    fn buffer_dimensions(&mut self, call: &Call) -> Run<()> {
        let place = self.buffer_place(&call.args[0].value, TypeId::UINT, false, call.span)?;
        let sizes = Value::of_cell(place.offsets.iter().map(|&start| self.size_at(start)).collect());
        let Some(Object::Structured { element, .. }) = self.cells.types.object(call.args[0].ty) else {
            return self.write_out(call.args.get(1), sizes.map(|size| size / 4 * 4));
        };
        let stride = u64::from(self.cells.stride(element, place.form()));
        self.write_out(call.args.get(1), sizes.map(|size| size / stride))?;
        self.write_out(call.args.get(2), Value::uniform(&[stride], self.mask.width()))
    }

    /// The `ty` at the byte address that is a raw method's first argument.
    fn raw_place(&mut self, call: &Call, ty: TypeId) -> Run<Place> {
        let addresses = &call.args[1].value;
        self.require_defined(addresses, call.span, "is used as an address")?;
        let mut place = self.buffer_place(&call.args[0].value, ty, true, call.span)?;
        let alignment = self.cells.kinds(ty).into_iter().map(|kind| kind.size().min(4)).max().unwrap_or(4);
        let alignment = u64::from(alignment);
        let is_misaligned = |&at: &usize| !addresses.get(0, at).is_multiple_of(alignment) && !self.is_helper(at);
        if let Some(at) = (0..addresses.width).find(is_misaligned) {
            let message = format!("the address {} is not a multiple of {alignment}", addresses.get(0, at));
            return Err(self.lane_fault(Code::Misaligned, call.span, at, message));
        }
        // No buffer is this long, and the sum with a member's offset stays in its region.
        let beyond = u64::from(u32::MAX) - u64::from(self.cells.size(ty, place.form()));
        place.advance(&addresses.bits, |address| address.min(beyond));
        Ok(place)
    }
}
