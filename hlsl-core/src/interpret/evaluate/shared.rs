//! Loads and stores of buffers and `groupshared` memory, and the report of a race.

use super::Place;
use crate::diagnostic::Code;
use crate::interpret::Check;
use crate::interpret::fault::{Fault, Run};
use crate::interpret::machine::Machine;
use crate::interpret::memory::clock::Scope;
use crate::interpret::memory::history::{Access, Action, Conflict, SiteId};
use crate::interpret::memory::region::{Address, NOWHERE, offset_of, region_of};
use crate::interpret::values::Value;
use crate::interpret::values::cells::{Form, Leaf};
use crate::interpret::values::mark::{DEFINED, Mark};
use crate::interpret::values::scalar::{self, Kind};
use crate::source::Span;

/// What all the accesses of one load, store or atomic operation have in common.
#[derive(Clone, Copy)]
pub struct MemoryOp {
    action: Action,
    span: Span,
    site: SiteId,
}

impl Place {
    /// The address at which the place starts for position `at`.
    #[inline(always)]
    pub fn address(&self, at: usize) -> Address {
        let offsets = self.offsets.as_slice();
        if at < offsets.len() { self.base.saturating_add(offsets[at]) } else { self.base }
    }
}

impl Machine<'_> {
    /// The operation at `span` in the running call.
    pub(in crate::interpret) fn memory_op(&mut self, action: Action, span: Span) -> MemoryOp {
        let site = self.site(span);
        MemoryOp { action, span, site: self.sites.id(site) }
    }

    fn leaves_of(&self, place: &Place, form: Form) -> Vec<Leaf> {
        let Some(picked) = &place.picked else { return self.cells.leaves(place.ty, form) };
        let kind = Some(place.bits.map_or(self.cells.kind(place.ty), |range| range.unit));
        picked.iter().map(|&offset| Leaf { offset, kind }).collect()
    }

    /// Reads a place in a buffer or in `groupshared` memory. What is out of bounds reads as zero, if that is no fault.
    pub(super) fn load_shared(&mut self, place: &Place, form: Form, span: Span) -> Run<Value> {
        self.cells_of(place.ty, span)?;
        let leaves = self.leaves_of(place, form);
        let operation = self.memory_op(Action::Read, span);
        let mut value = Value::zeros(leaves.len(), self.mask.width());
        for (cell, leaf) in leaves.iter().enumerate() {
            let Some(kind) = leaf.kind else { continue };
            let size = kind.size() as usize;
            let mut at = 0;
            while at < value.width {
                let address = place.address(at).saturating_add(leaf.offset);
                if self.record_access(address, size, at, operation)? {
                    let (bits, mark) = self.read_scalar(address, kind, size);
                    value.set(cell, at, bits);
                    if mark != DEFINED {
                        value.set_mark(cell, at, mark);
                    }
                }
                at += 1;
            }
        }
        Ok(value)
    }

    /// Writes a place in a buffer or in `groupshared` memory. Helper lanes write nothing.
    pub(super) fn store_shared(&mut self, place: &Place, form: Form, value: &Value, span: Span) -> Run<()> {
        let operation = self.memory_op(Action::Write, span);
        for (cell, leaf) in self.leaves_of(place, form).iter().enumerate() {
            let Some(kind) = leaf.kind else { continue };
            let size = kind.size() as usize;
            let mut at = 0;
            while at < value.width {
                let address = place.address(at).saturating_add(leaf.offset);
                if !self.is_helper(at) && self.record_access(address, size, at, operation)? {
                    self.write_scalar(address, size, (value.get(cell, at), value.mark(cell, at)), at, span)?;
                }
                at += 1;
            }
        }
        Ok(())
    }

    /// The scalar at an address that [`record_access`](Self::record_access) has found, with its mark.
    #[inline(always)]
    pub(in crate::interpret) fn read_scalar(&self, address: Address, kind: Kind, size: usize) -> (u64, Mark) {
        let region = &self.descriptors.regions.as_slice()[region_of(address)];
        let offset = offset_of(address);
        let mark =
            if matches!(region.scope, Scope::Group) { region.marks.as_slice()[offset / region.unit] } else { DEFINED };
        (scalar::from_stored(kind, scalar::read(region.bytes.as_slice(), offset, size)), mark)
    }

    /// The reverse of [`read_scalar`](Self::read_scalar), for position `at`.
    #[inline(always)]
    pub(in crate::interpret) fn write_scalar(
        &mut self,
        address: Address,
        size: usize,
        (bits, mark): (u64, Mark),
        at: usize,
        span: Span,
    ) -> Run<()> {
        let region = &mut self.descriptors.regions.as_mut_slice()[region_of(address)];
        let offset = offset_of(address);
        scalar::write(region.bytes.as_mut_slice(), offset, size, bits);
        if matches!(region.scope, Scope::Group) {
            region.marks.as_mut_slice()[offset / region.unit] = mark;
        } else if mark != DEFINED {
            let role = format!("is stored in {}", region.describe(offset));
            return Err(self.undefined(mark, span, at, &role));
        }
        Ok(())
    }

    /// Checks and records that position `at` touches `size` bytes. Returns whether they exist.
    pub(in crate::interpret) fn record_access(
        &mut self,
        address: Address,
        size: usize,
        at: usize,
        operation: MemoryOp,
    ) -> Run<bool> {
        let regions = self.descriptors.regions.as_mut_slice();
        let offset = offset_of(address);
        if region_of(address) >= regions.len() || offset + size > regions[region_of(address)].bytes.len() {
            return self.past_the_end(address, at, operation.span).map(|()| false);
        }
        let region = &mut regions[region_of(address)];
        let Some(history) = &mut region.history else { return Ok(true) };
        let lane = self.mask.active[at];
        if !self.helpers.is_empty() && self.helpers[lane] {
            return Ok(true);
        }
        let access = Access { time: self.clock.now, site: operation.site, lane: lane as u16 };
        let mut unit = offset / region.unit;
        while unit * region.unit < offset + size {
            if let Some(conflict) = history.record(unit, operation.action, access, &self.clock) {
                return Err(self.race(address, at, operation, conflict));
            }
            unit += 1;
        }
        Ok(true)
    }

    fn past_the_end(&self, address: Address, at: usize, span: Span) -> Run<()> {
        if address == NOWHERE || !self.should_report(Check::OutOfBounds, at) {
            return Ok(());
        }
        let message = match self.descriptors.regions.get(region_of(address)) {
            Some(region) if region_of(address) != 0 => {
                format!(
                    "byte {} is past the end of `{}`, which has {}",
                    offset_of(address),
                    region.name,
                    region.bytes.len()
                )
            }
            _ => format!("the address {address:#x} is in no buffer"),
        };
        Err(self.lane_fault(Code::OutOfBounds, span, at, message))
    }

    #[cold]
    fn race(&self, address: Address, at: usize, operation: MemoryOp, conflict: Conflict) -> Box<Fault> {
        let region = &self.descriptors.regions[region_of(address)];
        let earlier = conflict.access;
        let other = self.clock.batch_at(earlier.time).describe(earlier.lane.into());
        let does = match operation.action {
            Action::Read => "reads",
            Action::Write => "writes",
            Action::Atomic => "atomically changes",
        };
        let did = match conflict.action {
            Action::Read => "read",
            Action::Write => "wrote",
            Action::Atomic => "atomically changed",
        };
        let what = region.describe(offset_of(address));
        let message = format!("{} {does} {what}, which {other} {did} with no barrier in between", self.invocation(at));
        let mut fault = self.fault(Code::Race, operation.span, message);
        if let Some(site) = self.sites.get(earlier.site) {
            fault = fault.label(site.span, format!("{other} {did} it here"));
            if site.caller != self.site(operation.span).caller {
                fault.labels.extend(self.calls_to(site, "its"));
            }
        }
        fault.help(match region.scope {
            _ if earlier.time < self.clock.start => {
                "no barrier orders workgroups, vertices or pixels: use atomic operations, or a second pass"
            }
            Scope::Group => "call `GroupMemoryBarrierWithGroupSync()` between the two",
            Scope::Device if self.clock.has_waited_since(earlier.time) => {
                "the barrier between them orders only `groupshared` memory: `AllMemoryBarrierWithGroupSync()` orders buffers too"
            }
            Scope::Device => "call `DeviceMemoryBarrierWithGroupSync()` between the two",
        })
    }
}
