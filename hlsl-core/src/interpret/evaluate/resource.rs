//! From a resource's handle to what is bound to it.

use super::Place;
use crate::diagnostic::{Code, suggest};
use crate::interpret::fault::{Fault, Run};
use crate::interpret::machine::Machine;
use crate::interpret::memory::descriptor::{Declaration, Handle, region_number};
use crate::interpret::memory::region::{Address, NOWHERE, region_of, start_of};
use crate::interpret::values::Value;
use crate::interpret::values::cells::Form;
use crate::interpret::{Binding, Check, MemoryId};
use crate::source::Span;
use crate::types::{Object, TypeId};

impl Machine<'_> {
    /// A new descriptor for what is bound under `name`.
    pub(in crate::interpret) fn add_descriptor(
        &mut self,
        name: &str,
        declared: Declaration,
        span: Span,
    ) -> Run<Handle> {
        let added = self.descriptors.add(name, declared, &self.cells, &self.file.options);
        added.map_err(|message| Fault::new(Code::TestSetup, span, message))
    }

    /// The elements of a descriptor heap at `indices`, as resources of one type.
    pub(super) fn heap_item(&mut self, indices: Value, object: Object, span: Span) -> Run<Value> {
        let first = match self.globals.heaps.iter().find(|(own, _)| *own == object) {
            Some(&(_, first)) => first,
            None => {
                let heap = match object {
                    Object::Sampler { .. } | Object::LegacySampler(_) => "SamplerDescriptorHeap",
                    _ => "ResourceDescriptorHeap",
                };
                let first = self.add_descriptor(heap, Declaration::plain(object), span)?;
                self.globals.heaps.push((object, first));
                first
            }
        };
        Ok(indices.map(|index| first + u64::from(index as u32)))
    }

    /// One part of what is bound to the resource at position `at`, such as its `noun` "counter".
    /// `None` for an element past those that are bound, where that is no fault.
    pub(in crate::interpret) fn bound<T>(
        &self,
        handles: &Value,
        at: usize,
        span: Span,
        noun: &str,
        part: impl Fn(&Binding) -> Option<T>,
    ) -> Run<Option<T>> {
        let Some((descriptor, index)) = self.descriptors.get(handles.get(0, at)) else {
            if self.is_helper(at) || !self.settings.checks(Check::OutOfBounds) && !handles.has_marks() {
                return Ok(None);
            }
            return Err(self.lane_fault(Code::Uninitialized, span, at, "this has not been given a resource"));
        };
        let name = &descriptor.name;
        match descriptor.bound.get(index) {
            None if descriptor.bound.is_empty() => Err(self.unbound(name, span)),
            None if !self.should_report(Check::OutOfBounds, at) => Ok(None),
            None => {
                let message = format!("`{name}` has no element {index}: {} are bound", descriptor.bound.len());
                Err(self.lane_fault(Code::OutOfBounds, span, at, message))
            }
            Some(binding) => match part(binding) {
                None => Err(self.fault(Code::Unbound, span, format!("`{name}` has been given no {noun}"))),
                found => Ok(found),
            },
        }
    }

    /// The fault of using the resource `name`, to which nothing is bound.
    pub(super) fn unbound(&self, name: &str, span: Span) -> Box<Fault> {
        let fault = self.fault(Code::Unbound, span, format!("nothing is bound to `{name}`"));
        match suggest(name, self.descriptors.bound_names()) {
            Some(similar) => fault.help(format!("something is bound to `{similar}`")),
            None => fault.help("a `[test]` function has no resources; a test in Rust binds them by name"),
        }
    }

    /// For each position, the first address of one of its resource's memories, or [`NOWHERE`].
    pub(in crate::interpret) fn addresses_of(
        &self,
        handles: &Value,
        span: Span,
        noun: &str,
        memory: impl Fn(&Binding) -> Option<MemoryId>,
    ) -> Run<Vec<Address>> {
        let mut addresses = vec![0; handles.width];
        let slots = addresses.as_mut_slice();
        let all = handles.bits.as_slice();
        let mut at = 0;
        while at < slots.len() {
            slots[at] = if at > 0 && all[at] == all[at - 1] && slots[at - 1] != NOWHERE {
                slots[at - 1]
            } else {
                self.bound(handles, at, span, noun, &memory)?.map_or(NOWHERE, |found| start_of(region_number(found)))
            };
            at += 1;
        }
        Ok(addresses)
    }

    /// The start of each position's buffer, as the place of a `ty`.
    pub(in crate::interpret) fn buffer_place(
        &self,
        handles: &Value,
        ty: TypeId,
        is_writable: bool,
        span: Span,
    ) -> Run<Place> {
        let addresses = self.addresses_of(handles, span, "buffer", |binding| binding.memory)?;
        let form_of = |handle| self.descriptors.get(handle).map(|(descriptor, _)| descriptor.form);
        let first = handles.get(0, 0);
        let form = form_of(first).unwrap_or(Form::PACKED);
        if handles.bits != [first].repeat(handles.width)
            && handles.bits.iter().any(|&handle| form_of(handle).is_some_and(|other| other != form))
        {
            return Err(self.unsupported(span, "a choice among buffers of different matrix orders"));
        }
        Ok(Place::memory(addresses, form, is_writable, ty))
    }

    /// The bytes of the region that starts at `address`.
    #[inline(always)]
    pub(in crate::interpret) fn size_at(&self, address: Address) -> u64 {
        if address == NOWHERE { 0 } else { self.descriptors.regions.as_slice()[region_of(address)].bytes.len() as u64 }
    }

    /// Elements of structured buffers.
    pub(in crate::interpret) fn element_place(
        &self,
        handles: &Value,
        indices: Value,
        element: TypeId,
        is_writable: bool,
        span: Span,
    ) -> Run<Place> {
        let mut place = self.buffer_place(handles, element, is_writable, span)?;
        let stride = u64::from(self.cells.stride(element, place.form()));
        let mut indices = indices.bits;
        let slots = indices.as_mut_slice();
        let mut at = 0;
        while at < slots.len() {
            let start = place.address(at);
            // The last element needs no padding after it.
            let length = self.size_at(start).div_ceil(stride);
            if slots[at] >= length {
                if start != NOWHERE && self.should_report(Check::OutOfBounds, at) {
                    let name = &self.descriptors.regions[region_of(start)].name;
                    let message = format!("`{name}` has no element {}: its length is {length}", slots[at] as i64);
                    return Err(self.lane_fault(Code::OutOfBounds, span, at, message));
                }
                slots[at] = NOWHERE;
            }
            at += 1;
        }
        place.advance(&indices, |index| index * stride);
        Ok(place)
    }
}
