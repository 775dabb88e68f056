//! Threads that take jobs in order.

use std::panic::{AssertUnwindSafe, catch_unwind};

use crossbeam_channel::Sender;

use crate::workspace::{Answer, Failure};

type Job = Box<dyn FnOnce() + Send>;

/// Its threads end once it is dropped and they are idle.
pub struct Pool {
    jobs: Sender<Job>,
}

impl Pool {
    /// Starts the threads.
    pub fn new(threads: usize) -> Self {
        let (jobs, queue) = crossbeam_channel::unbounded::<Job>();
        for queue in std::iter::repeat_n(queue, threads) {
            std::thread::spawn(move || queue.iter().for_each(|job| job()));
        }
        Self { jobs }
    }

    /// Runs `work` on one of them, and hands `then` its result.
    pub fn run<T>(
        &self,
        work: impl FnOnce() -> Answer<T> + Send + 'static,
        then: impl FnOnce(Answer<T>) + Send + 'static,
    ) {
        self.jobs.send(Box::new(move || then(guarded(work)))).ok();
    }
}

/// The result of `work`, of which a panic is one.
pub fn guarded<T>(work: impl FnOnce() -> Answer<T>) -> Answer<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let message = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        Err(Failure::Panicked(message.unwrap_or_default().to_owned()))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_costs_one_answer() {
        let pool = Pool::new(1);
        let (sender, answers) = crossbeam_channel::unbounded();
        for number in [0, 2] {
            let sender = sender.clone();
            pool.run(
                move || if number == 0 { panic!("zero") } else { Ok(number) },
                move |answer| sender.send(answer).unwrap(),
            );
        }
        assert!(matches!(answers.recv(), Ok(Err(Failure::Panicked(message))) if message == "zero"));
        assert!(matches!(answers.recv(), Ok(Ok(2))));
    }
}
