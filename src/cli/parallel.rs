//! Shares numbered pieces of work among threads.

use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;

use crate::engine::Failure;

pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// Each thread folds the numbers below `count` that fall to it into a total of its own.
///
/// These are plain threads, because a game may itself need rayon's pool while it holds a lock.
pub fn fold<T: Send>(
    threads: usize,
    count: u64,
    empty: impl Fn() -> T + Sync,
    add: impl Fn(&mut T, u64) -> Result<(), Failure> + Sync,
) -> Result<Vec<T>, Failure> {
    let taken = AtomicU64::new(0);
    let work = || {
        let mut total = empty();
        std::iter::repeat_with(|| taken.fetch_add(1, Ordering::Relaxed))
            .take_while(|&number| number < count)
            .try_for_each(|number| add(&mut total, number))
            .inspect_err(|_| taken.store(count, Ordering::Relaxed))
            .map(|()| total)
    };
    thread::scope(|scope| {
        let others: Vec<_> = (1..count.min(threads as u64)).map(|_| scope.spawn(work)).collect();
        let own = work();
        let crashed = |_| Err(Failure::Failed("A game crashed.".to_owned()));
        let others = others.into_iter().map(|thread| thread.join().unwrap_or_else(crashed));
        [own].into_iter().chain(others).collect()
    })
}
