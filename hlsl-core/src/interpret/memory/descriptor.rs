//! The resources of a shader, and what the caller has bound to each.

use super::clock::Scope;
use super::region::Region;
use crate::Options;
use crate::interpret::values::cells::{Cells, Form};
use crate::interpret::{Binding, Memory, MemoryId, Resources};
use crate::layout::Rule;
use crate::types::{BufferKind, Object};

/// A resource as a cell: its descriptor's number from 1 in the high half, and its place in an array in the low half.
pub type Handle = u64;

/// One resource, or an array of them.
pub struct Descriptor {
    pub name: String,
    pub form: Form,
    pub bound: Vec<Binding>,
}

/// How a resource is declared.
#[derive(Clone, Copy)]
pub struct Declaration {
    pub object: Object,
    pub is_coherent: bool,
    pub is_push_constant: bool,
}

impl Declaration {
    /// A resource that is neither coherent nor a push constant.
    pub fn plain(object: Object) -> Self {
        Self { object, is_coherent: false, is_push_constant: false }
    }

    fn form(self, options: &Options) -> Form {
        let layout = options.layout;
        match self.object {
            Object::Constant { texture: true, .. } => Form::new(Rule::texture_buffer(layout), false),
            Object::Constant { .. } if !self.is_push_constant => Form::new(Rule::uniform(layout), false),
            Object::Structured { row_major, .. } => Form::new(Rule::storage(layout), row_major),
            Object::Raw(_) => {
                let row_major = options.legacy_buffer_matrix_order;
                Form { rule: Rule::Packed, row_major, raw_row_major: Some(row_major) }
            }
            _ => Form::new(Rule::storage(layout), false),
        }
    }

    /// Whether two invocations can race in it. A rasterizer-ordered view takes them in order.
    fn can_race(self) -> bool {
        let access = match self.object {
            Object::Image(kind, _) => kind.access,
            Object::Structured { kind, .. } | Object::Raw(kind) => kind,
            _ => BufferKind::Read,
        };
        !matches!(access, BufferKind::Read | BufferKind::RasterizerOrdered)
    }
}

/// The caller's memories as regions, and the descriptors that lead to them.
pub struct Descriptors {
    pub regions: Vec<Region>,
    /// The size of the smallest scalar type.
    pub unit: usize,
    all: Vec<Descriptor>,
    bindings: Vec<(String, Binding)>,
    /// For each of the caller's memories.
    element_sizes: Vec<Option<u32>>,
    finds_races: bool,
}

/// The number of the region that a memory has become.
pub fn region_number(memory: MemoryId) -> usize {
    memory.0 + 1
}

impl Descriptors {
    /// Takes the memories out of `resources`, until [`give_back`](Self::give_back).
    pub fn new(resources: &mut Resources, options: &Options, finds_races: bool) -> Self {
        let unit = if options.enable_16bit_types { 2 } else { 4 };
        let element_sizes = resources.memories.iter().map(|memory| memory.element_size).collect();
        let mut regions = vec![Region::new(String::new(), Memory::default(), Scope::Device, unit)];
        for (index, memory) in resources.memories.iter_mut().enumerate() {
            let taken = Memory { bytes: std::mem::take(&mut memory.bytes), ..*memory };
            let id = Some(MemoryId(index));
            let named = resources.bindings.iter().find(|(_, binding)| binding.memory == id || binding.counter == id);
            let name = named.map_or_else(|| format!("buffer {index}"), |(name, _)| name.clone());
            let mut region = Region::new(name, taken, Scope::Device, unit);
            // Only a pointer can reach it, and any pointer may write.
            if named.is_none() && finds_races {
                region.watch(true);
            }
            regions.push(region);
        }
        Self { regions, unit, all: Vec::new(), bindings: resources.bindings.clone(), element_sizes, finds_races }
    }

    /// Returns the memories, with what the run has written to them.
    pub fn give_back(self, resources: &mut Resources) {
        for (memory, region) in resources.memories.iter_mut().zip(self.regions.into_iter().skip(1)) {
            memory.bytes = region.bytes;
        }
    }

    /// Adds a descriptor for what is bound under `name`, and gives the handle of its first element.
    ///
    /// # Errors
    /// Why what is bound does not suit the declaration.
    pub fn add(
        &mut self,
        name: &str,
        declared: Declaration,
        cells: &Cells,
        options: &Options,
    ) -> Result<Handle, String> {
        let form = declared.form(options);
        let bound: Vec<_> = self.bindings.iter().filter(|(own, _)| own == name).map(|&(_, binding)| binding).collect();
        for memory in bound.iter().filter_map(|binding| binding.memory) {
            let Some(region) = self.regions.get_mut(region_number(memory)) else {
                return Err(format!("the memory of `{name}` belongs to other resources"));
            };
            if let Object::Structured { element, .. } = declared.object {
                let stride = cells.stride(element, form);
                region.stride = Some(stride as usize);
                if let Some(size) = self.element_sizes[memory.0]
                    && !stride.is_multiple_of(size)
                {
                    return Err(format!(
                        "the elements of `{name}` are {stride} bytes apart, but those given take {size}"
                    ));
                }
            }
            if declared.can_race() && self.finds_races && region.history.is_none() {
                region.watch(declared.is_coherent);
            }
        }
        self.all.push(Descriptor { name: name.to_owned(), form, bound });
        Ok((self.all.len() as u64) << 32)
    }

    /// The descriptor of a handle, and the index in it. `None` for a variable that was never given a resource.
    pub fn get(&self, handle: Handle) -> Option<(&Descriptor, usize)> {
        let descriptor = self.all.get(((handle >> 32) as usize).checked_sub(1)?)?;
        Some((descriptor, handle as u32 as usize))
    }

    /// The names under which anything is bound.
    pub fn bound_names(&self) -> impl Iterator<Item = &str> {
        self.bindings.iter().map(|(name, _)| name.as_str())
    }
}
