//! Handles: small numbers that name the parts of a typed program, and [`Table`], which they index.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut, Index, IndexMut, Range};

/// A position in a [`Table`].
pub trait Handle: Copy {
    fn from_index(index: usize) -> Self;
    fn index(self) -> usize;
}

/// Implements [`Handle`] for structs whose one field is a `u32`.
macro_rules! impl_handle {
    ($($name:ty),+) => {$(
        impl $crate::handle::Handle for $name {
            #[inline(always)]
            fn from_index(index: usize) -> Self {
                Self(index as u32)
            }

            #[inline(always)]
            fn index(self) -> usize {
                self.0 as usize
            }
        }
    )+};
}
pub(crate) use impl_handle;

/// For a table that is private to the type which numbers its items.
impl Handle for u32 {
    #[inline(always)]
    fn from_index(index: usize) -> Self {
        index as u32
    }

    #[inline(always)]
    fn index(self) -> usize {
        self as usize
    }
}

/// Consecutive handles. Without optimisation, a step of a mapped range takes four calls.
pub struct Handles<H> {
    indices: Range<usize>,
    handle: PhantomData<fn(H)>,
}

impl<H> Handles<H> {
    /// Those that have `indices`.
    pub fn new(indices: Range<usize>) -> Self {
        Self { indices, handle: PhantomData }
    }
}

impl<H: Handle> Iterator for Handles<H> {
    type Item = H;

    #[inline(always)]
    fn next(&mut self) -> Option<H> {
        let index = self.indices.start;
        if index >= self.indices.end {
            return None;
        }
        self.indices.start = index + 1;
        Some(H::from_index(index))
    }
}

impl<H: Handle> DoubleEndedIterator for Handles<H> {
    fn next_back(&mut self) -> Option<H> {
        self.indices.next_back().map(H::from_index)
    }
}

/// An expression of the typed tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ExprId(pub u32);

/// A parameter or a variable of one function.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LocalId(pub u32);

/// A global variable, a static local or a block of uniforms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct GlobalId(pub u32);

/// A function, a method, or an instance of a function template.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FunctionId(pub u32);

/// A type. Equal types have equal ids. Only `types` knows what the number means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TypeId(pub u32);

impl_handle!(ExprId, LocalId, GlobalId, FunctionId);

/// A `T` for each handle of type `H`. Everything but indexing and growing comes from the slice that it derefs to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table<H, T> {
    items: Vec<T>,
    handle: PhantomData<fn(H)>,
}

impl<H: Handle, T> Table<H, T> {
    /// An empty table with room for `capacity` items.
    pub fn with_capacity(capacity: usize) -> Self {
        Vec::with_capacity(capacity).into()
    }

    /// A table in which each of the first `len` handles has `item`.
    pub fn filled(item: T, len: usize) -> Self
    where
        T: Copy,
    {
        // Without optimisation, `vec!` clones the item for each place.
        [item].repeat(len).into()
    }

    /// Adds `item`, and returns its handle.
    #[inline(always)]
    pub fn push(&mut self, item: T) -> H {
        let handle = H::from_index(self.items.len());
        self.items.push(item);
        handle
    }

    /// Grows the table with copies of `item`, or cuts it, to `len` items.
    pub fn resize(&mut self, len: usize, item: T)
    where
        T: Clone,
    {
        self.items.resize(len, item);
    }

    /// Cuts the table to at most `len` items.
    pub fn truncate(&mut self, len: usize) {
        self.items.truncate(len);
    }

    /// The item of `handle`, if the table reaches that far.
    #[inline(always)]
    pub fn get(&self, handle: H) -> Option<&T> {
        self.items.as_slice().get(handle.index())
    }

    /// The items, in the order of their handles.
    pub fn into_vec(self) -> Vec<T> {
        self.items
    }

    /// The handles of the items that it has now. They do not borrow the table.
    pub fn handles(&self) -> Handles<H> {
        Handles::new(0..self.items.len())
    }

    /// Each item with its handle.
    pub fn entries(&self) -> impl DoubleEndedIterator<Item = (H, &T)> {
        self.items.iter().enumerate().map(|(index, item)| (H::from_index(index), item))
    }
}

impl<H, T> Default for Table<H, T> {
    fn default() -> Self {
        Vec::new().into()
    }
}

impl<H, T> From<Vec<T>> for Table<H, T> {
    fn from(items: Vec<T>) -> Self {
        Self { items, handle: PhantomData }
    }
}

impl<H, T> FromIterator<T> for Table<H, T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Vec::from_iter(items).into()
    }
}

// Without optimisation, indexing a `Vec` is a chain of calls, and indexing a slice is none.
impl<H: Handle, T> Index<H> for Table<H, T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, handle: H) -> &T {
        &self.items.as_slice()[handle.index()]
    }
}

impl<H: Handle, T> IndexMut<H> for Table<H, T> {
    #[inline(always)]
    fn index_mut(&mut self, handle: H) -> &mut T {
        &mut self.items.as_mut_slice()[handle.index()]
    }
}

impl<H, T> Deref for Table<H, T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        self.items.as_slice()
    }
}

impl<H, T> DerefMut for Table<H, T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        self.items.as_mut_slice()
    }
}

impl<'a, H, T> IntoIterator for &'a Table<H, T> {
    type Item = &'a T;
    type IntoIter = std::slice::Iter<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.items.iter()
    }
}
