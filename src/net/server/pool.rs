//! The few threads on which every table's computers choose their moves.

use std::num::NonZero;
use std::sync::Arc;
use std::thread::available_parallelism;

use rayon::{ThreadPool, ThreadPoolBuilder};
use tokio::sync::mpsc::{self, UnboundedReceiver, UnboundedSender};

use crate::engine::{Failure, Runner};
use crate::net::Code;

const MOST_THREADS: usize = 4;

/// A table asks for one move at a time, and they are served in order, so none can crowd another
/// out. No move takes more than milliseconds.
pub struct Pool {
    threads: Arc<ThreadPool>,
    done: UnboundedSender<Code>,
}

impl Pool {
    /// The receiver hears of each table whose computer has chosen.
    pub fn start() -> Result<(Self, UnboundedReceiver<Code>), Failure> {
        // One core is left to the thread that answers the players.
        let spare = available_parallelism().map_or(1, NonZero::get) - 1;
        let threads = ThreadPoolBuilder::new().num_threads(spare.clamp(1, MOST_THREADS)).build();
        let threads = threads.map_err(|error| Failure::Failed(error.to_string()))?;
        let (done, chosen) = mpsc::unbounded_channel();
        Ok((Self { threads: Arc::new(threads), done }, chosen))
    }

    pub fn runner(&self, code: &Code) -> Runner {
        let (threads, done, code) = (Arc::clone(&self.threads), self.done.clone(), code.clone());
        Runner::Queued(Arc::new(move |work| {
            let (done, code) = (done.clone(), code.clone());
            threads.spawn_fifo(move || {
                work();
                done.send(code).ok();
            });
        }))
    }
}
