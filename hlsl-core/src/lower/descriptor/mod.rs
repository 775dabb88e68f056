//! The variables that stand for descriptors. Each is declared when it is first used.

mod access;
mod variable;

use rustc_hash::FxHashMap;

use super::Lowerer;
use super::facts::Fact;
use crate::handle::Table;
use crate::interface::{self, Descriptor, DescriptorId, Format};
use crate::ir::{Id, Liveness};
use crate::reflect::Count;
use crate::types::{Object, TypeId};

/// A descriptor, with the variables that lowering has declared for it.
pub struct LoweredDescriptor<'p> {
    pub descriptor: Descriptor<'p>,
    /// One for each type that it is used as. A Direct3D 9 sampler and a raw buffer can have several.
    pub views: Vec<View>,
    /// The variable of a structured buffer's counter.
    pub counter: Option<Id>,
    /// It is an image that needs a format, because atomic operations use it.
    pub has_atomics: bool,
    /// It is declared `globallycoherent`, or something that is has held it.
    pub(super) is_coherent: bool,
    is_aliased: bool,
}

/// A variable that shows a descriptor as one type.
#[derive(Clone, Copy)]
pub struct View {
    pub object: Object,
    pub variable: Id,
}

impl View {
    /// Whether it is a sampler and nothing more.
    pub fn is_sampler(self) -> bool {
        matches!(self.object, Object::Sampler { .. })
    }
}

impl<'p> LoweredDescriptor<'p> {
    fn new(descriptor: Descriptor<'p>) -> Self {
        let is_coherent = descriptor.is_coherent();
        Self { descriptor, views: Vec::new(), counter: None, has_atomics: false, is_coherent, is_aliased: false }
    }

    /// The first of its views that the module uses. One that is used as an image too is more than a sampler.
    pub fn live_view(&self, live: &Liveness) -> Option<View> {
        let used = self.views.iter().copied().filter(|view| live.has(view.variable));
        used.min_by_key(|view| view.is_sampler())
    }

    /// A Direct3D 9 sampler is what its live view makes of it. A raw buffer stays one, whatever its views are.
    pub fn seen_as(&self, live: &Liveness) -> Object {
        match (self.descriptor.object, self.live_view(live)) {
            (Object::Raw(_), _) | (_, None) => self.descriptor.own_view(),
            (_, Some(view)) => view.object,
        }
    }

    /// Its counter's variable, if the module uses it.
    pub fn live_counter(&self, live: &Liveness) -> Option<Id> {
        self.counter.filter(|&counter| live.has(counter))
    }
}

/// The descriptors of the interface, and after them the views of the descriptor heaps.
pub struct Descriptors<'p> {
    pub all: Table<DescriptorId, LoweredDescriptor<'p>>,
    /// The buffers whose counters are used, in the order of their first uses.
    pub counted: Vec<DescriptorId>,
    /// The code chooses among descriptors at run time, by their positions in `all`.
    pub are_numbered_in_code: bool,
    blocks: FxHashMap<variable::Contents, Id>,
}

impl<'p> Descriptors<'p> {
    /// The descriptors of an interface, with no variables yet.
    pub fn new(declared: &interface::Descriptors<'p>) -> Self {
        let all = declared.all.iter().cloned().map(LoweredDescriptor::new).collect();
        Self { all, counted: Vec::new(), are_numbered_in_code: false, blocks: FxHashMap::default() }
    }

    /// What the source declares it as.
    pub fn get(&self, id: DescriptorId) -> &Descriptor<'p> {
        &self.all[id].descriptor
    }

    /// A heap's view from an earlier attempt exists only once this attempt has got to it too.
    pub fn exists(&self, id: DescriptorId) -> bool {
        self.all.get(id).is_some()
    }

    /// Whether it needs an index.
    pub fn is_array(&self, id: DescriptorId) -> bool {
        self.get(id).count != Count::One
    }
}

impl Lowerer<'_> {
    /// A descriptor heap, seen as an array of the resource type `ty`.
    pub(in crate::lower) fn heap_descriptor(&mut self, ty: TypeId) -> DescriptorId {
        let object = self.types.object(ty).unwrap_or(Object::Effect);
        for (id, LoweredDescriptor { descriptor, .. }) in self.descriptors.all.entries() {
            if descriptor.global.is_none() && descriptor.object == object {
                return id;
            }
        }
        self.descriptors.all.push(LoweredDescriptor::new(Descriptor::heap_view(object)))
    }

    /// The format that an image is declared with.
    pub(in crate::lower) fn image_format(&self, id: DescriptorId) -> Format {
        Format::of(self.input, self.descriptors.get(id), self.facts.has(Fact::AtomicImage(id)))
    }
}
