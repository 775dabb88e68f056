//! One flat list: its objects, their look-up by name, and the merging of stages.

use rustc_hash::FxHashMap;

use crate::reflect::StageMask;
use crate::{Code, Diagnostic, Label, Location, Slot};

/// Arrays of structs multiply, so a short declaration can stand for more names than memory holds.
const MOST_OBJECTS: usize = 1 << 20;

/// A block, a block's member, a texture, a sampler, or a stage input or output.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Object {
    /// Its name, such as `lights.@data.colour`.
    pub name: String,
    /// For a member, its offset in its block, in bytes.
    pub offset: Option<u32>,
    /// Its GL type enum, such as `0x8b52` for `GL_FLOAT_VEC4`; 0 where GL has none. A block has no type.
    pub gl_type: Option<u32>,
    /// A block's size in bytes; for anything else its array length, which is 0 if unbounded and 1 if not an array.
    pub size: u32,
    /// The index of its block in the list of blocks. A block has its own.
    pub block: Option<usize>,
    /// The set and binding of a block, a texture or a sampler.
    pub slot: Option<Slot>,
    /// The stages that use it.
    pub stages: StageMask,
    /// The index of the block that holds this block's counter.
    pub counter: Option<usize>,
    /// For a block, how many members of basic type it has, counting every element of an array of structs.
    pub members: Option<u32>,
    /// For an array, the bytes from one element to the next.
    pub array_stride: Option<u32>,
    /// The stride of the outermost array that it is or lies in.
    pub top_level_array_stride: Option<u32>,
}

/// Objects in the order of their declarations. It dereferences to a slice.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct List {
    objects: Vec<Object>,
    names: FxHashMap<String, Known>,
}

/// The object that has some name.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Known {
    index: usize,
    /// Where the first stage that has it declares it.
    declared_at: Location,
}

impl List {
    /// The index of the object with this name.
    pub fn index_of(&self, name: &str) -> Option<usize> {
        self.names.get(name).map(|known| known.index)
    }

    /// The object with this name.
    pub fn find(&self, name: &str) -> Option<&Object> {
        self.index_of(name).map(|index| &self.objects[index])
    }

    /// Adds `object`, or its stages to the object of the same name, and gives the index.
    pub(super) fn merge(&mut self, object: Object, declared_at: &Location) -> Result<usize, Box<Diagnostic>> {
        let Some(known) = self.names.get(&object.name) else {
            if self.objects.len() == MOST_OBJECTS {
                let message = format!("flat reflection is limited to {MOST_OBJECTS} objects in a list");
                return Err(Diagnostic::new(Code::Limit, message, Some(declared_at.clone())).into());
            }
            self.names
                .insert(object.name.clone(), Known { index: self.objects.len(), declared_at: declared_at.clone() });
            self.objects.push(object);
            return Ok(self.objects.len() - 1);
        };
        let first = &mut self.objects[known.index];
        if let Some(what) = difference(first, &object) {
            let message = format!("`{}` has another {what} in an earlier stage", object.name);
            let mut clash = Diagnostic::new(Code::StageMismatch, message, Some(declared_at.clone()));
            clash.labels.push(Label { location: known.declared_at.clone(), message: "the earlier declaration".into() });
            return Err(clash.into());
        }
        first.stages = first.stages | object.stages;
        first.counter = first.counter.or(object.counter);
        Ok(known.index)
    }
}

fn difference(first: &Object, second: &Object) -> Option<&'static str> {
    let comparisons = [
        ("type", first.gl_type != second.gl_type),
        ("offset", first.offset != second.offset),
        ("size", first.size != second.size),
        ("binding", first.slot != second.slot),
    ];
    comparisons.into_iter().find_map(|(what, differs)| differs.then_some(what))
}

impl std::ops::Deref for List {
    type Target = [Object];

    fn deref(&self) -> &[Object] {
        &self.objects
    }
}

impl<'a> IntoIterator for &'a List {
    type Item = &'a Object;
    type IntoIter = std::slice::Iter<'a, Object>;

    fn into_iter(self) -> Self::IntoIter {
        self.objects.iter()
    }
}
