//! Stable sorts that share one copy of the algorithm.
//!
//! Each call of a slice's own `sort` methods is compiled anew for its closure, which takes a user's first build some 50 ms.

use std::cmp::Ordering;

use crate::collect::CollectVec;

/// Sorts `items` by `key`. Equal ones keep their order.
pub fn by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    let order = sorted_positions(items.len(), &|one, other| key(&items[one]).cmp(&key(&items[other])));
    rearrange(order, &mut |one, other| items.swap(one, other));
}

/// Sorts `items`, the least first.
pub fn ascending<T: Ord>(items: &mut [T]) {
    let order = sorted_positions(items.len(), &|one, other| items[one].cmp(&items[other]));
    rearrange(order, &mut |one, other| items.swap(one, other));
}

/// Each of `items` once, the least first.
pub fn distinct<T: Ord>(mut items: Vec<T>) -> Vec<T> {
    ascending(&mut items);
    items.dedup();
    items
}

fn sorted_positions(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut positions = (0..count).collect_vec();
    positions.sort_by(|&one, &other| compare(one, other));
    positions
}

/// Brings the item at `sources[i]` to `i`, by following each cycle of the permutation.
fn rearrange(mut sources: Vec<usize>, swap: &mut dyn FnMut(usize, usize)) {
    for start in 0..sources.len() {
        let mut position = start;
        loop {
            let source = std::mem::replace(&mut sources[position], position);
            if source == start {
                break;
            }
            swap(position, source);
            position = source;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_short_list_comes_out_as_from_the_standard_sort() {
        for digits in 0..4_u32.pow(6) {
            let mut items: Vec<_> = (0..6).map(|position| (digits >> (2 * position) & 3, position)).collect();
            let mut expected = items.clone();
            expected.sort_by_key(|item| item.0);
            by_key(&mut items, |item| item.0);
            assert_eq!(items, expected);
        }
        assert_eq!(distinct(vec![3, 1, 3, 2, 1]), [1, 2, 3]);
    }
}
