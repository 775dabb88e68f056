//! The memory of one run. A typical shader compiles in under a millisecond, of which the system's allocator and its
//! page faults would take a third. So the first megabytes come from one region, which Linux can map with one fault.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::ptr;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

const HUGE_PAGE: usize = 2 << 20;
const REGION: usize = 2 * HUGE_PAGE;
/// The size and the alignment of the smallest block. Each class of blocks is twice the size of the one before.
const SMALLEST: usize = 16;
const CLASSES: usize = 15;

pub struct Heap {
    /// The region's address, or zero if the system gave none.
    start: OnceLock<usize>,
    used: AtomicUsize,
}

thread_local! {
    /// For each class, a free block. Its first word points to the next.
    static FREE: [Cell<*mut u8>; CLASSES] = const { [const { Cell::new(ptr::null_mut()) }; CLASSES] };
}

fn class_of(size: usize) -> usize {
    ((size - 1) | (SMALLEST - 1)).ilog2() as usize + 1 - SMALLEST.ilog2() as usize
}

fn reserve_region() -> usize {
    // SAFETY: the size is not zero, and the alignment is a power of two.
    let start = unsafe { System.alloc(Layout::from_size_align_unchecked(REGION, HUGE_PAGE)) };
    #[cfg(target_os = "linux")]
    if !start.is_null() {
        const MADV_HUGEPAGE: i32 = 14;
        unsafe extern "C" {
            fn madvise(start: *mut u8, length: usize, advice: i32) -> i32;
        }
        // SAFETY: the range is ours, and the advice does not change what it holds.
        unsafe { madvise(start, REGION, MADV_HUGEPAGE) };
    }
    start.expose_provenance()
}

impl Heap {
    pub const fn new() -> Self {
        Self { start: OnceLock::new(), used: AtomicUsize::new(0) }
    }

    fn holds(&self, block: *mut u8) -> bool {
        self.start.get().is_some_and(|&start| start != 0 && block.addr().wrapping_sub(start) < REGION)
    }

    fn fresh_block(&self, size: usize) -> Option<*mut u8> {
        let start = Some(*self.start.get_or_init(reserve_region)).filter(|&start| start != 0)?;
        let grow = |used: usize| Some(used + size).filter(|&end| end <= REGION);
        let offset = self.used.fetch_update(Ordering::Relaxed, Ordering::Relaxed, grow).ok()?;
        Some(ptr::with_exposed_provenance_mut(start + offset))
    }
}

// SAFETY: a block of the region has its class's size and is aligned to `SMALLEST`. It is handed out once by
// `fresh_block`, and after that only from the one free list that `dealloc` put it on. All others are the system's.
unsafe impl GlobalAlloc for Heap {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let class = class_of(layout.size());
        if class < CLASSES && layout.align() <= SMALLEST {
            let block = FREE.with(|free| free[class].get());
            if !block.is_null() {
                // SAFETY: `dealloc` wrote the link.
                FREE.with(|free| free[class].set(unsafe { block.cast::<*mut u8>().read() }));
                return block;
            } else if let Some(block) = self.fresh_block(SMALLEST << class) {
                return block;
            }
        }
        // SAFETY: the caller's promises are the same.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        if self.holds(block) {
            let next = FREE.with(|free| free[class_of(layout.size())].replace(block));
            // SAFETY: the block is no longer in use, and it is large and aligned enough for a pointer.
            unsafe { block.cast::<*mut u8>().write(next) };
        } else {
            // SAFETY: it came from the system, with this layout.
            unsafe { System.dealloc(block, layout) };
        }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        if !self.holds(block) {
            // SAFETY: it came from the system, with this layout.
            return unsafe { System.realloc(block, layout, size) };
        } else if class_of(size) == class_of(layout.size()) {
            return block;
        }
        // SAFETY: the caller promises that the new layout is valid, and the two blocks are distinct.
        unsafe {
            let moved = self.alloc(Layout::from_size_align_unchecked(size, layout.align()));
            if !moved.is_null() {
                ptr::copy_nonoverlapping(block, moved, size.min(layout.size()));
                self.dealloc(block, layout);
            }
            moved
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_class_is_the_smallest_that_holds_the_size() {
        assert_eq!([1, 16, 17, 32, 33, 4096].map(class_of), [0, 0, 1, 1, 2, 8]);
    }

    #[test]
    fn growing_vectors_keep_their_contents_past_the_end_of_the_region() {
        let mut rows = vec![Vec::new(); 64];
        for number in 0..REGION as u32 / 2 {
            rows[number as usize % 64].push(number);
        }
        assert!((0..).zip(&rows).all(|(first, row)| row.iter().copied().eq((first..REGION as u32 / 2).step_by(64))));
    }
}
