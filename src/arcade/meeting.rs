//! A deal counts once: only a player's first meeting with it ranks or earns anything.
//!
//! A first meeting is a save, for as long as it lasts. The deal is noted as met when that ends, or
//! as soon as it is played in any other way, because what is seen there helps the first too.

use super::{Arcade, daily};
use crate::active_game::ActiveGame;
use crate::engine::{Aid, Record};
use crate::store::deals::{Deal, MetDeals};
use crate::store::saves::SaveFolder;
use crate::store::{FileLock, SharedFile};

/// `None` for a network game that isn't over, whose deal only its server knows.
fn deal_of(active: &ActiveGame) -> Option<Deal> {
    let deal = Deal::of(active.record()?);
    Some(if active.peers().is_some() { deal.at(active.presenter.seat()) } else { deal })
}

impl Arcade {
    pub fn has_met(&mut self, record: &Record) -> bool {
        self.is_met(&Deal::of(record))
    }

    fn is_met(&mut self, deal: &Deal) -> bool {
        self.writer.flush();
        self.recall::<MetDeals>().met.contains(deal)
    }

    pub(super) fn has_met_in(&mut self, active: &ActiveGame) -> bool {
        deal_of(active).is_some_and(|deal| self.is_met(&deal))
    }

    /// A pipe stores this only of a daily deal, or where its player could rank among strangers.
    pub(super) fn note_met(&mut self, active: &ActiveGame) {
        let (Some(deal), Some(record)) = (deal_of(active), active.record()) else { return };
        let is_chosen = self.options.seed == Some(record.seed);
        let is_daily = daily::Daily::of(active).is_some() || is_chosen && daily::may_deal(record);
        if self.permissions.keep_files || is_daily || self.visitors.is_some() {
            self.store_met(deal);
        }
    }

    pub(super) fn store_met(&mut self, deal: Deal) {
        let (home, notices) = (self.home.clone(), self.notices.clone());
        self.writer.run(move || MetDeals::change(&home, &notices, |it| _ = it.met.insert(deal)));
    }

    /// For a record that is opened from anywhere but its own save. If it is as far on as that
    /// save, it is the same meeting, and takes the save over. Otherwise it is a second one.
    pub(super) fn join_meeting(&mut self, active: &mut ActiveGame) {
        let Some(record) = active.record().filter(|_| !active.is_over()).cloned() else { return };
        active.is_second_meeting = !self.permissions.keep_files;
        let saves = self.kept_in().map(|home| SaveFolder::Unfinished.list(&home));
        let saves = saves.into_iter().flatten().filter(|saved| saved.game == record.game);
        let mut saves = saves.filter_map(|it| Some((Record::read(&it.path).ok()?, it.path)));
        let Some((saved, path)) = saves.find(|(it, _)| Deal::of(it) == Deal::of(&record)) else {
            return;
        };
        active.save = saved.leads_to(&record).then(|| FileLock::take(&path)).flatten();
        active.is_second_meeting = active.save.is_none();
        saved.aids.into_iter().for_each(|aid| active.note_aid(aid));
    }

    /// Marks a game that would otherwise pass for unaided, if its deal has been met elsewhere.
    pub(super) fn mark_if_met(&mut self, active: &mut ActiveGame) {
        if active.record().is_some_and(|it| it.aids.is_empty()) && self.has_met_in(active) {
            active.note_aid(Aid::ChosenSeed);
        }
    }
}
