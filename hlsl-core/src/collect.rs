//! Fills vectors from iterators with a plain loop.
//!
//! `collect` and `extend` are compiled anew for each iterator, as a dozen functions that only an optimiser joins. A user's
//! first build pays for them all, and then runs them one by one.

/// `collect`, for a `Vec`.
pub trait CollectVec: Iterator + Sized {
    /// Its items, in their order.
    fn collect_vec(self) -> Vec<Self::Item> {
        let mut items = Vec::new();
        for item in self {
            items.push(item);
        }
        items
    }
}

impl<I: Iterator> CollectVec for I {}

/// `extend`, for a `Vec`.
pub trait PushAll<T> {
    /// Adds `items` at the end.
    fn push_all(&mut self, items: impl IntoIterator<Item = T>);
}

impl<T> PushAll<T> for Vec<T> {
    fn push_all(&mut self, items: impl IntoIterator<Item = T>) {
        for item in items {
            self.push(item);
        }
    }
}
