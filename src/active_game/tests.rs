use std::path::Path;

use super::*;
use crate::catalog;
use crate::engine::{Choices, Player, Runner};

#[test]
fn a_visitors_round_trip_is_taken_off_their_reaction() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "200").unwrap();
    let mut record = Record::new("slapjack", Seed(1), vec![Player::Human; 2], Choices::default());
    let game = catalog::find("slapjack").unwrap();
    let prepared = game.prepare(&mut record, &Home::under(Path::new("/dev/null"))).unwrap();
    let facilities = Facilities {
        scratch: Default::default(),
        permissions: Permissions::PLAYER,
        notices: Notices::default(),
        round_trip: RoundTrip::in_file(file.path().into()),
        keeps_lines: false,
    };
    let driver = Driver::load(prepared, record, Runner::default()).unwrap();
    let mut active = ActiveGame::local(driver, Audience::default(), facilities).unwrap();
    let shown = Instant::now();
    active.start_clock(shown);
    let reaction = active.clock().unwrap().reaction(shown + Duration::from_millis(500));
    assert_eq!(reaction, Some(Duration::from_millis(300)));
}
