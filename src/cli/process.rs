//! What the arcade needs of its process, whichever way it was started.

use std::io;
use std::os::fd::AsFd;
use std::sync::Arc;

use rustix::fs::{OFlags, fcntl_getfl, fcntl_setfl};
use signal_hook::consts::SIGXFSZ;

/// Makes a file that passes `ulimit -f` fail like any other writing, rather than kill us.
pub fn survive_file_size_limit() {
    signal_hook::flag::register(SIGXFSZ, Arc::default()).ok();
}

/// Runs with standard streams that wait, which a parent may have told them not to.
pub fn with_blocking_streams<T>(run: impl FnOnce() -> T) -> T {
    let (stdin, stdout) = (io::stdin(), io::stdout());
    let streams = [stdin.as_fd(), stdout.as_fd()].into_iter();
    let flags = streams.filter_map(|stream| Some((stream, fcntl_getfl(stream).ok()?)));
    let changed: Vec<_> = flags.filter(|(_, flags)| flags.contains(OFlags::NONBLOCK)).collect();
    let set =
        |less| changed.iter().for_each(|&(stream, flags)| _ = fcntl_setfl(stream, flags - less));
    set(OFlags::NONBLOCK);
    let result = run();
    set(OFlags::empty());
    result
}
