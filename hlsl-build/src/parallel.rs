//! Spreads work over threads, within the job slots that Cargo grants.

use std::ops::Range;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError, mpsc};
use std::thread;

use hlsl_core::Batch;
use hlsl_core::collect::CollectVec;

/// The threads of one build.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Workers {
    count: usize,
    slots: Option<&'static jobserver::Client>,
}

impl Workers {
    /// `count` threads, or one for each core.
    pub(crate) fn new(count: Option<usize>) -> Self {
        let count = count.unwrap_or_else(|| thread::available_parallelism().map_or(1, usize::from));
        Self { count, slots: None }
    }

    /// As [`Workers::new`], but in a build script each thread after the first waits for one of Cargo's job slots.
    pub(crate) fn of_build_script(count: Option<usize>) -> Self {
        static CLIENT: OnceLock<Option<jobserver::Client>> = OnceLock::new();
        let Some(jobs) = std::env::var("NUM_JOBS").ok().and_then(|jobs| jobs.parse().ok()) else {
            return Self::new(count);
        };
        // SAFETY: Cargo keeps open the descriptors that it names, they are checked to be pipes, and this runs once.
        let slots = CLIENT.get_or_init(|| unsafe { jobserver::Client::from_env_ext(true) }.client.ok());
        Self { count: count.unwrap_or(jobs), slots: slots.as_ref() }
    }

    /// `work` of each item, in the items' order.
    pub(crate) fn map<T: Sync, R: Send>(self, items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
        self.work_through(items.len(), &|queue| {
            let thread = queue.join();
            while let Some(index) = queue.take(thread) {
                queue.finish(index, work(&items[index]));
            }
        })
    }

    /// As [`Workers::map`], for work that compiles. Each thread has a batch, and a new one when that is full.
    pub(crate) fn map_in_batches<T: Sync, R: Send>(
        self,
        items: &[T],
        work: impl Fn(&T, &mut Batch<'_>) -> R + Sync,
    ) -> Vec<R> {
        self.work_through(items.len(), &|queue| {
            let thread = queue.join();
            let mut next = queue.take(thread);
            while next.is_some() {
                Batch::run(|batch| {
                    while let Some(index) = next
                        && !batch.is_full()
                    {
                        queue.finish(index, work(&items[index], batch));
                        next = queue.take(thread);
                    }
                });
            }
        })
    }

    /// Runs `worker` on as many threads as `count` items can keep busy, and gives the results.
    fn work_through<R: Send>(self, count: usize, worker: &(dyn Fn(&Queue<R>) + Sync)) -> Vec<R> {
        let queue = Queue::new(count);
        let extra_threads = self.count.min(count).min(hlsl_core::most_compilations()).saturating_sub(1);
        if extra_threads == 0 {
            worker(&queue);
        } else {
            self.run(extra_threads, &|| worker(&queue));
        }
        queue.results.into_inner().unwrap_or_else(PoisonError::into_inner).into_iter().flatten().collect_vec()
    }

    /// Runs `work` on this thread and on up to `extra_threads` others.
    fn run(self, extra_threads: usize, work: &(dyn Fn() + Sync)) {
        let (sender, granted_slots) = mpsc::channel();
        let granted_slots = Mutex::new(granted_slots);
        let pass_on = move |slot| drop(sender.send(slot));
        let requester = self.slots.and_then(|slots| slots.clone().into_helper_thread(pass_on).ok());
        let work_in_a_slot = || {
            let granted = lock(&granted_slots).recv();
            // The slot goes back to Cargo when it is dropped.
            if let Ok(_slot) = granted {
                work();
            }
        };
        thread::scope(|scope| {
            for _ in 0..extra_threads {
                let task: &(dyn Fn() + Sync) = match &requester {
                    Some(requester) => {
                        requester.request_token();
                        &work_in_a_slot
                    }
                    None => work,
                };
                // A thread that cannot start leaves its share to the others.
                let _ = thread::Builder::new().spawn_scoped(scope, task);
            }
            work();
            // This closes the channel, which wakes the threads that never got a slot.
            drop(requester);
        });
    }
}

/// Hands out the numbers of items, and takes their results.
///
/// A thread gets consecutive items for as long as it can, since neighbours in a folder have the most in common.
struct Queue<R> {
    count: usize,
    /// The items that are left to each thread. The first thread starts with all.
    shares: Mutex<Vec<Range<usize>>>,
    results: Mutex<Vec<Option<R>>>,
}

impl<R> Queue<R> {
    fn new(count: usize) -> Self {
        Self { count, shares: Mutex::default(), results: Mutex::new((0..count).map(|_| None).collect_vec()) }
    }

    /// The number of a new thread.
    fn join(&self) -> usize {
        let mut shares = lock(&self.shares);
        let thread = shares.len();
        shares.push(0..if thread == 0 { self.count } else { 0 });
        thread
    }

    /// The next item of `thread`. One that has none takes the later half of the largest share.
    fn take(&self, thread: usize) -> Option<usize> {
        let mut shares = lock(&self.shares);
        if shares[thread].is_empty() {
            let largest = shares.iter_mut().max_by_key(|share| share.len())?;
            let half = largest.start + largest.len() / 2..largest.end;
            largest.end = half.start;
            shares[thread] = half;
        }
        shares[thread].next()
    }

    fn finish(&self, index: usize, result: R) {
        lock(&self.results)[index] = Some(result);
    }
}

/// Locks `mutex`, even if a thread has panicked with it. That panic ends the build, and is the one to report.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_keep_their_order_however_many_slots_are_free() {
        let items: Vec<u32> = (0..100).collect();
        for free in [None, Some(0), Some(2)] {
            let slots = free.map(|free| &*Box::leak(Box::new(jobserver::Client::new(free).unwrap())));
            assert_eq!(Workers { count: 4, slots }.map(&items, |&item| item), items);
            assert_eq!(slots.map(|slots| slots.available().unwrap()), free);
        }
    }
}
