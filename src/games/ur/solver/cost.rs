//! What a large solve will take, and whether this machine has it.

use std::path::Path;

use rustix::process::{Resource, getrlimit};
use sysinfo::System;

use super::Solution;
use super::layout::Layout;
use crate::engine::Refusal;
use crate::engine::grammar::count;
use crate::games::ur::position::Variant;

/// A solve that takes less processor time than this starts without a word.
const SECONDS_UNANNOUNCED: f64 = 60.0;

/// For each position, as `benches/ur.rs` measures them: processor time, and memory at the peak.
fn seconds_and_bytes(variant: Variant) -> (f64, f64) {
    if variant.rules.path.head_on() == 0 { (0.3e-6, 4.0) } else { (0.7e-6, 7.0) }
}

/// The words for it, unless it is small. `table` is where it would be kept.
pub fn of_solving(variant: Variant, table: &Path) -> Result<Option<String>, Refusal> {
    let (positions, (seconds, bytes)) =
        (Layout::new(variant).positions(), seconds_and_bytes(variant));
    let (seconds, memory) =
        (seconds * positions as f64, (bytes * positions as f64) as u64 + (250 << 20));
    let lacking = |needed: u64, what: &str, free: u64| {
        let (needed, free) = (size(needed), size(free));
        Refusal::new(format!(
            "Solving {variant} takes {needed} of {what}, and only {free} is free. Choose fewer pieces, or a level below master."
        ))
    };
    if let Some(free) = free_memory().filter(|free| *free < memory && positions > 20_000_000) {
        return Err(lacking(memory, "memory", free));
    }
    if seconds < SECONDS_UNANNOUNCED {
        return Ok(None);
    }
    let disk = Solution::bytes_for(variant, positions);
    if let Some(free) = free_disk(table).filter(|free| *free < disk) {
        return Err(lacking(disk, "disk in the cache folder", free));
    }
    // Some of the work isn't shared, so more cores than this hardly help.
    let cores = std::thread::available_parallelism().map_or(1, usize::from).min(4);
    let minutes = count((seconds / 60.0 / (0.2 + 0.8 * cores as f64)).ceil() as usize, "minute");
    let (memory, disk) = (size(memory), size(disk));
    Ok(Some(format!(
        "Solving {variant} takes about {minutes}, {memory} of memory and {disk} of disk, once."
    )))
}

fn size(bytes: u64) -> String {
    if bytes < 1_000_000_000 {
        format!("{} MB", bytes / 1_000_000)
    } else {
        format!("{:.1} GB", bytes as f64 / 1e9)
    }
}

/// The least that the machine, its container and this process's limits allow.
fn free_memory() -> Option<u64> {
    let mut system = System::new();
    system.refresh_memory();
    let container = system.cgroup_limits().map(|it| it.total_memory.saturating_sub(it.rss));
    let limits = [Resource::As, Resource::Data].map(|resource| getrlimit(resource).current);
    let machine = Some(system.available_memory()).filter(|bytes| *bytes > 0);
    [machine, container].into_iter().chain(limits).flatten().min()
}

fn free_disk(file: &Path) -> Option<u64> {
    let disk = file.ancestors().find_map(|folder| rustix::fs::statvfs(folder).ok())?;
    let room = disk.f_bavail.saturating_mul(disk.f_frsize);
    Some(getrlimit(Resource::Fsize).current.map_or(room, |limit| limit.min(room)))
}
