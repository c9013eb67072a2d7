//! Solves the game: the chance of winning every position, when both sides play perfectly.
//!
//! A piece that has left the shared squares is never sent back, so the game falls into *layers*, one
//! for each pair of [tails](layout::Tail), that play passes through and never returns to. Each is
//! solved from the layers after it. No thread reads what another is writing, so the table is the
//! same on any number of threads.

mod block;
pub mod cost;
mod layer;
pub mod layout;
pub mod plain;
mod program;
mod solution;

use std::cmp::Reverse;
use std::sync::atomic::{AtomicUsize, Ordering};

use layer::{Layer, Solved};
use layout::{Layout, Tail};
use rayon::prelude::*;
pub use solution::Solution;

use super::position::Variant;
use crate::engine::{Cancelled, Progress};

/// A chance of winning, in 65,535ths.
pub type Packed = u16;

pub fn unpack(value: Packed) -> f32 {
    f32::from(value) * (1.0 / f32::from(Packed::MAX))
}

fn pack(chance: f32) -> Packed {
    (chance * f32::from(Packed::MAX) + 0.5) as Packed
}

/// The mover's chance in every position, in the order of the layout.
pub fn solve(
    variant: Variant,
    layout: &Layout,
    progress: &Progress,
) -> Result<Vec<Packed>, Cancelled> {
    let mut table = vec![0; layout.positions()];
    let doing = format!("Solving {variant}");
    let done = AtomicUsize::new(0);
    progress.report(&doing, 0.0);
    for wave in waves(layout) {
        let solve_layer = |tails @ [a, b]: [Tail; 2]| {
            let size = layout.section(a, b).len() * if a == b { 1 } else { 2 };
            let mut layer =
                Layer::new(Solved { rules: variant.rules, layout, table: &table }, tails);
            layer.solve(|part| {
                let done = done.load(Ordering::Relaxed) as f64 + part.max(0.0) * size as f64;
                // Layers that run side by side would make the bar jump about.
                if wave.len() == 1 {
                    progress.report(&doing, done / table.len() as f64);
                }
                progress.check()
            })?;
            let done = size + done.fetch_add(size, Ordering::Relaxed);
            progress.report(&doing, done as f64 / table.len() as f64);
            let second = || Some((layout.section(b, a), layer.section(1)));
            let (second, first) =
                rayon::join(second, || (a != b).then(|| (layout.section(a, b), layer.section(0))));
            Ok([first, second])
        };
        // `par_bridge` hands the layers out in order, so the largest are never left until last.
        let solved: Result<Vec<_>, Cancelled> =
            wave.iter().copied().par_bridge().map(solve_layer).collect();
        for (place, section) in solved?.into_iter().flatten().flatten() {
            table[place].copy_from_slice(&section);
        }
    }
    Ok(table)
}

/// The layers, last first, in groups whose members don't depend on one another.
fn waves(layout: &Layout) -> Vec<Vec<[Tail; 2]>> {
    let tails = layout.tails();
    let height = |&[a, b]: &[Tail; 2]| a.height() + b.height();
    let pairs = tails.iter().flat_map(|&a| tails.iter().map(move |&b| [a, b]));
    let mut layers: Vec<_> = pairs.filter(|[a, b]| a <= b).collect();
    layers.sort_by_key(|layer @ &[a, b]| (height(layer), Reverse(layout.section(a, b).len())));
    layers.chunk_by(|one, next| height(one) == height(next)).map(<[_]>::to_vec).collect()
}
