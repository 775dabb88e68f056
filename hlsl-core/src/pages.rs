//! A table whose copies share their items until one of them changes an item.

use std::marker::PhantomData;
use std::ops::{Index, IndexMut};
use std::rc::Rc;

use crate::handle::{Handle, Handles};

/// A `T` for each handle of type `H`, which is cheap to clone after [`Pages::share`].
///
/// Changing a shared item copies the `PAGE` items around it, so a table whose old items often change has small pages.
#[derive(Clone, Debug)]
pub struct Pages<H, T, const PAGE: usize> {
    shared: Vec<Rc<[T]>>,
    /// The number of items in `shared`.
    first_own: usize,
    own: Vec<T>,
    handle: PhantomData<fn(H)>,
}

impl<H: Handle, T, const PAGE: usize> Pages<H, T, PAGE> {
    /// An empty table.
    pub fn new() -> Self {
        Self { shared: Vec::new(), first_own: 0, own: Vec::new(), handle: PhantomData }
    }

    /// Makes room for `count` more items.
    pub fn reserve(&mut self, count: usize) {
        self.own.reserve(count);
    }

    /// Adds `item`, and returns its handle.
    #[inline(always)]
    pub fn push(&mut self, item: T) -> H {
        let handle = H::from_index(self.len());
        self.own.push(item);
        handle
    }

    /// The number of items.
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.first_own + self.own.len()
    }

    /// The handles of the items that it has now. They do not borrow the table.
    pub fn handles(&self) -> Handles<H> {
        Handles::new(0..self.len())
    }

    /// Each item with its handle.
    pub fn entries(&self) -> impl Iterator<Item = (H, &T)> {
        self.handles().map(|handle| (handle, &self[handle]))
    }

    /// The items, in the order of their handles.
    pub fn iter(&self) -> impl Iterator<Item = &T> + Clone {
        (0..self.len()).map(|index| &self[H::from_index(index)])
    }

    /// Moves the items that fill whole pages to where clones share them.
    pub fn share(&mut self) {
        let pages = self.own.len() / PAGE;
        let rest = self.own.split_off(pages * PAGE);
        let mut whole = std::mem::replace(&mut self.own, rest);
        let first_new = self.shared.len();
        // From the back, so that no item moves more than once.
        for page in (0..pages).rev() {
            self.shared.push(whole.split_off(page * PAGE).into());
        }
        self.shared[first_new..].reverse();
        self.first_own += pages * PAGE;
    }

    fn shared_item(&self, index: usize) -> &T {
        &self.shared.as_slice()[index / PAGE][index % PAGE]
    }
}

impl<H: Handle, T, const PAGE: usize> Index<H> for Pages<H, T, PAGE> {
    type Output = T;

    #[inline(always)]
    fn index(&self, handle: H) -> &T {
        let index = handle.index();
        if index >= self.first_own { &self.own.as_slice()[index - self.first_own] } else { self.shared_item(index) }
    }
}

impl<H: Handle, T: Clone, const PAGE: usize> IndexMut<H> for Pages<H, T, PAGE> {
    fn index_mut(&mut self, handle: H) -> &mut T {
        let index = handle.index();
        if index >= self.first_own {
            &mut self.own.as_mut_slice()[index - self.first_own]
        } else {
            &mut Rc::make_mut(&mut self.shared[index / PAGE])[index % PAGE]
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::handle::ExprId;

    #[test]
    fn a_change_to_a_clone_leaves_the_original_alone() {
        let mut original = Pages::<ExprId, u32, 4>::new();
        for number in 0..23 {
            original.push(number);
            if number % 10 == 0 {
                original.share();
            }
        }
        let mut clone = original.clone();
        for id in clone.handles() {
            clone[id] += 100;
        }
        assert_eq!(clone.push(123), ExprId(23));
        assert!(original.iter().copied().eq(0..23));
        assert!(clone.iter().copied().eq(100..124));
    }
}
