use std::fs;

use crate::engine::{Cancelled, Progress};
use crate::games::ur::cache::Cache;
use crate::games::ur::position::{Juncture, Variant};
use crate::games::ur::rule_set::Rules::{self, Blitz, Finkel, House, Masters};
use crate::games::ur::solver::layout::Layout;
use crate::games::ur::solver::plain::Plain;
use crate::games::ur::solver::{self, Solution};
use crate::store::Home;

fn solved(variant: Variant) -> Solution {
    Solution::solve(variant, &Progress::default()).unwrap()
}

fn first_player(table: &Solution) -> f32 {
    table.chance(Juncture::Throw(table.variant().start()))
}

/// The values come from two solvers that are independent of this project.
#[test]
fn both_solvers_find_the_known_values() {
    for (rules, pieces, known) in
        [(House, 1, 0.529_805), (House, 2, 0.523_159), (Finkel, 2, 0.518_573)]
    {
        let variant = Variant::new(rules, pieces);
        assert!((first_player(&solved(variant)) - known).abs() < 3e-5, "{variant}");
        assert!((Plain::solve(variant).chance(variant.start()) - known).abs() < 3e-6, "{variant}");
    }
}

#[test]
fn the_layout_has_the_known_numbers_of_positions() {
    let counts = [1, 2, 5, 7].map(|pieces| Layout::new(Variant::new(House, pieces)).positions());
    let millions = [(Blitz, 5), (Masters, 7)].map(|(rules, pieces)| {
        (Layout::new(Variant::new(rules, pieces)).positions() + 500_000) / 1_000_000
    });
    assert_eq!(millions, [41, 501]);
    assert_eq!(counts, [217, 12_869, 14_669_769, 137_870_097]);
}

#[test]
fn the_solvers_agree_on_every_position() {
    for variant in
        Rules::ALL.map(|rules| Variant::new(rules, 2)).into_iter().chain([Variant::new(House, 3)])
    {
        let (plain, layout) = (Plain::solve(variant), Layout::new(variant));
        assert!(plain.distance_from(&solved(variant)) < 5e-5, "{variant}");
        let mut places: Vec<_> = plain.positions().map(|at| layout.index(at).unwrap()).collect();
        places.sort_unstable();
        assert!(places.into_iter().eq(0..layout.positions()), "{variant}");
    }
}

#[test]
fn the_table_is_the_same_on_any_number_of_threads() {
    for rules in Rules::ALL {
        let [one, five] = [1, 5].map(|threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| {
                let variant = Variant::new(rules, 2);
                solver::solve(variant, &Layout::new(variant), &Progress::default())
            })
        });
        assert!(one.is_ok() && one == five);
    }
}

/// These are the checksums of the tables that `master`'s released moves follow from.
#[test]
fn the_short_paths_tables_stay_the_same_to_the_bit() {
    let checksum = |rules| {
        let variant = Variant::new(rules, 3);
        let table = solver::solve(variant, &Layout::new(variant), &Progress::default()).unwrap();
        crc32fast::hash(&table.into_iter().flat_map(u16::to_le_bytes).collect::<Vec<_>>())
    };
    assert_eq!([House, Finkel].map(checksum), [0x490a_927b, 0x4f84_1577]);
}

#[test]
fn a_cancelled_solve_leaves_nothing() {
    let (folder, progress) = (tempfile::tempdir().unwrap(), Progress::default());
    let cache = Cache::new(Variant::new(House, 2), &Home::under(folder.path()));
    progress.cancel();
    assert_eq!(cache.consult(&progress, first_player), Err(Cancelled));
    assert!(!cache.is_ready() && !cache.path().exists());
}

#[test]
fn a_damaged_table_is_noticed_and_rebuilt() {
    let (variant, folder) = (Variant::new(House, 2), tempfile::tempdir().unwrap());
    let bytes_of = |variant| {
        let path = folder.path().join("whole");
        solved(variant).save(&path).unwrap();
        fs::read(path).unwrap()
    };
    let whole = bytes_of(variant);
    let flipped = |at: usize| {
        let mut bytes = whole.clone();
        bytes[at] ^= 1;
        bytes
    };
    let half = whole.len() / 2;
    let damages = [
        flipped(3),
        flipped(half),
        flipped(whole.len() - 1),
        whole[..half].to_vec(),
        [&whole[..half], &vec![0; whole.len() - half]].concat(),
        bytes_of(Variant::new(Finkel, 2)),
        Vec::new(),
    ];
    let plain = Plain::solve(variant);
    for (number, damaged) in damages.into_iter().enumerate() {
        let home = Home::under(&folder.path().join(number.to_string()));
        let cache = Cache::new(variant, &home);
        fs::create_dir_all(&home.cache).unwrap();
        fs::write(cache.path(), damaged).unwrap();
        let read_all = |table: &Solution| plain.distance_from(table);
        assert_eq!(cache.peek(read_all), None, "damage {number}");
        assert!(cache.consult(&Progress::default(), read_all).unwrap() < 5e-5);
        assert!(fs::read(cache.path()).unwrap() == whole && cache.peek(read_all).is_some());
    }
}

#[test]
fn a_table_that_cannot_be_saved_still_plays() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let cache = Cache::new(Variant::new(House, 1), &Home::under(file.path()));
    assert!(cache.rebuild(&Progress::default()).unwrap().1.is_err());
    assert!((cache.peek(first_player).unwrap() - 0.529_805).abs() < 1e-4);
}
