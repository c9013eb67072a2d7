//! Shares numbered pieces of work among threads, and takes their results in order.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc;
use std::thread;

use crate::engine::Failure;

pub type Flow = ControlFlow<()>;

pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// Each worker gets a thread, and does the next number below `count` until `take` has had enough.
/// So what `take` sees doesn't depend on how many workers there are.
///
/// These are plain threads, because a game may itself need rayon's pool while it holds a lock.
pub fn in_order<Worker: Send, T: Send>(
    workers: Vec<Worker>,
    count: u64,
    work: impl Fn(&mut Worker, u64) -> Result<T, Failure> + Sync,
    mut take: impl FnMut(T) -> Flow,
) -> Result<(), Failure> {
    let ((finished, results), next, work) = (mpsc::channel(), &AtomicU64::new(0), &work);
    thread::scope(|scope| {
        for mut worker in workers {
            let finished = finished.clone();
            let numbers = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            let mut numbers = numbers.take_while(move |&number| number < count);
            scope.spawn(move || {
                numbers.try_for_each(|it| finished.send((it, work(&mut worker, it))).ok())
            });
        }
        drop(finished);
        let (mut early, mut wanted) = (BTreeMap::new(), 0);
        // Returning drops the receiver, which stops the workers.
        for (number, result) in results {
            early.insert(number, result);
            while let Some(result) = early.remove(&wanted) {
                wanted += 1;
                if take(result?).is_break() {
                    return Ok(());
                }
            }
        }
        Ok(())
    })
}
