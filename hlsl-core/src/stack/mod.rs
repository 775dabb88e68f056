//! The stack that a compilation runs on.
//!
//! The compiler recurses as deep as its input nests, so it starts a thread with a large stack. Where it cannot have
//! one, it makes do with less, and the limits of nesting shrink with it; see [`crate::limits::Nesting`].

use std::cell::Cell;
use std::sync::{Condvar, LazyLock, Mutex, PoisonError};
use std::thread;

const MIB: usize = 1 << 20;
/// Only the pages that are touched take memory.
const LARGEST: usize = 512 * MIB;
const SMALLEST: usize = 2 * MIB;
/// The address space that glibc reserves for each thread's heap. A compilation has its caller's thread and its own.
const HEAPS: usize = 2 * 64 * MIB;
/// What the caller's own stack is taken to have left. A program's first thread has 1 MiB on Windows.
///
/// WebAssembly has 1 MiB too, but keeps most variables on a second stack, which is the engine's.
const CALLERS: usize = if cfg!(target_family = "wasm") { 2 * MIB } else { 3 * MIB / 4 };

#[derive(Clone, Copy)]
struct Stack {
    /// An address near its start.
    base: usize,
    size: usize,
}

thread_local! {
    /// The stack of the compilation that this thread is running.
    static CURRENT: Cell<Option<Stack>> = const { Cell::new(None) };
}

/// The size of the current compilation's stack.
pub fn size() -> usize {
    CURRENT.get().map_or(LARGEST, |stack| stack.size)
}

/// How many compilations the process has room for at once. Further threads would only take address space from them.
pub fn most_compilations() -> usize {
    BUDGET.turns
}

/// Whether more than a quarter of the stack is in use. The rest is kept for the deepest syntax that may follow.
pub fn is_filling_up() -> bool {
    CURRENT.get().is_some_and(|stack| stack.base.abs_diff(position()) > stack.size / 4)
}

fn position() -> usize {
    let marker = 0_u8;
    std::ptr::from_ref(std::hint::black_box(&marker)).addr()
}

/// Runs `work` on the largest stack that can be had.
pub fn run<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    let mut work = Some(work);
    let mut result = None;
    run_once(&mut || result = work.take().map(|work| work()));
    result.expect("the work has run")
}

/// Starts `work` on a large stack of its own. It takes no turn, since it may wait for its caller for as long as that lives.
#[cfg(feature = "interpret")]
pub fn spawn(work: impl FnOnce() + Send + 'static) -> std::io::Result<()> {
    let size = BUDGET.stack_size;
    let mut work = Some(work);
    let builder = thread::Builder::new().name("hlsl".into()).stack_size(size);
    builder.spawn(move || run_here(size, &mut || work.take().map_or((), |work| work()))).map(drop)
}

fn run_once(work: &mut (dyn FnMut() + Send)) {
    // A compilation that another one starts would otherwise wait for its own turn to end.
    if CURRENT.get().is_some() {
        return work();
    }
    if !cfg!(target_family = "wasm") {
        let _turn = BUDGET.take_turn();
        let mut size = BUDGET.stack_size;
        while size >= SMALLEST {
            if run_on_new_thread(size, work) {
                return;
            }
            size /= 2;
        }
    }
    run_here(CALLERS, work);
}

/// Returns whether the system could start the thread.
fn run_on_new_thread(size: usize, work: &mut (dyn FnMut() + Send)) -> bool {
    thread::scope(|scope| {
        let builder = thread::Builder::new().name("hlsl".into()).stack_size(size);
        let Ok(handle) = builder.spawn_scoped(scope, || run_here(size, work)) else { return false };
        if let Err(panic) = handle.join() {
            std::panic::resume_unwind(panic);
        }
        true
    })
}

fn run_here(size: usize, work: &mut dyn FnMut()) {
    struct Leave;
    impl Drop for Leave {
        fn drop(&mut self) {
            CURRENT.set(None);
        }
    }
    CURRENT.set(Some(Stack { base: position(), size }));
    let _leave = Leave;
    work();
}

/// How compilations share an address space that is limited, so that their stacks leave room for the heap.
///
/// They wait for one another, and do not take smaller stacks, so that no result depends on what else is running.
struct Budget {
    stack_size: usize,
    turns: usize,
    free_turns: Mutex<usize>,
    turn_ended: Condvar,
}

static BUDGET: LazyLock<Budget> = LazyLock::new(|| {
    let space = address_space();
    let stack_size = (space / 16).clamp(SMALLEST, LARGEST);
    let turns = (space / 2 / (stack_size + HEAPS)).max(1);
    Budget { stack_size, turns, free_turns: Mutex::new(turns), turn_ended: Condvar::new() }
});

/// The right to have a stack, until it is dropped.
struct Turn<'a>(&'a Budget);

impl Budget {
    fn take_turn(&self) -> Turn<'_> {
        let free = self.free_turns.lock().unwrap_or_else(PoisonError::into_inner);
        let mut free = self.turn_ended.wait_while(free, |free| *free == 0).unwrap_or_else(PoisonError::into_inner);
        *free -= 1;
        Turn(self)
    }
}

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        *self.0.free_turns.lock().unwrap_or_else(PoisonError::into_inner) += 1;
        self.0.turn_ended.notify_one();
    }
}

/// The bytes that this process may map. Trying would not tell: a stack that just fits leaves none for the heap.
fn address_space() -> usize {
    let mut space = usize::MAX / 2;
    if cfg!(any(target_os = "linux", target_os = "android"))
        && let Ok(table) = std::fs::read_to_string("/proc/self/limits")
    {
        // These are `ulimit -v` and `ulimit -d`. The first column is a number or `unlimited`.
        for line in table.lines() {
            if let Some(columns) = line.strip_prefix("Max address space").or(line.strip_prefix("Max data size"))
                && let Some(Ok(limit)) = columns.split_whitespace().next().map(str::parse)
            {
                space = space.min(limit);
            }
        }
    }
    space
}

#[cfg(test)]
mod shapes;
#[cfg(test)]
mod tests;
