//! Spreads work over threads, within the job slots that Cargo grants.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, OnceLock, PoisonError, mpsc};
use std::thread;

/// The threads of one build.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Workers {
    count: usize,
    slots: Option<&'static jobserver::Client>,
}

impl Workers {
    /// `count` threads, or one for each core.
    pub(crate) fn new(count: Option<usize>) -> Self {
        Self { count: count.unwrap_or_else(|| thread::available_parallelism().map_or(1, usize::from)), slots: None }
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
        let results: Vec<_> = items.iter().map(|_| Mutex::new(None)).collect();
        let next = AtomicUsize::new(0);
        self.run(self.count.min(items.len()).saturating_sub(1), &|| {
            loop {
                let index = next.fetch_add(1, Ordering::Relaxed);
                let Some(item) = items.get(index) else { break };
                let result = work(item);
                *results[index].lock().unwrap_or_else(PoisonError::into_inner) = Some(result);
            }
        });
        results.into_iter().filter_map(|result| result.into_inner().unwrap_or_else(PoisonError::into_inner)).collect()
    }

    /// Runs `work` on this thread and on up to `extra` others.
    fn run(self, extra: usize, work: &(dyn Fn() + Sync)) {
        if extra == 0 {
            return work();
        }
        let (sender, granted) = mpsc::channel();
        let granted = Mutex::new(granted);
        let helper =
            self.slots.and_then(|slots| slots.clone().into_helper_thread(move |slot| drop(sender.send(slot))).ok());
        let is_limited = helper.is_some();
        thread::scope(|scope| {
            for _ in 0..extra {
                helper.iter().for_each(jobserver::HelperThread::request_token);
                // A thread that cannot start leaves its share to the others.
                let _ = thread::Builder::new().spawn_scoped(scope, || {
                    let slot = is_limited.then(|| granted.lock().unwrap_or_else(PoisonError::into_inner).recv());
                    if !matches!(slot, Some(Err(_))) {
                        work();
                    }
                });
            }
            work();
            // This closes the channel, which wakes the threads that never got a slot.
            drop(helper);
        });
    }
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
