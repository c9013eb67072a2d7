//! The seats of people across a network: their coming and going, their clocks, and what follows
//! if they are late or stay away. The time is always given, so that tests needn't wait for it.

use std::time::{Duration, Instant};

use super::{Action, Agent, Driver};
use crate::engine::grammar::count;
use crate::engine::{ForfeitReason, Refusal, Seat};

/// A player who has been away for this long can be claimed against.
pub const GONE_AFTER: Duration = Duration::from_secs(60);
/// What a player who is to move gets on top of a race's deadline, for the way there and back.
const FOR_A_SLOW_LINE: Duration = Duration::from_millis(1500);
/// Screens show the computers' moves one at a time, which mustn't eat into the next player's time.
const FOR_SHOWING_A_MOVE: Duration = Duration::from_millis(700);

/// Empty at a table that has no peers.
#[derive(Default)]
pub(super) struct PeerSeats {
    all: Vec<Peer>,
    /// The time for each move, if the table has a clock.
    move_time: Option<Duration>,
    /// Somebody who is here has given an answer that the others have yet to see.
    is_answered: bool,
    has_just_moved: bool,
    /// No move is made before this.
    paused_until: Option<Instant>,
}

struct Peer {
    seat: Seat,
    attendance: Attendance,
    /// When their move must have been made, while their clock runs.
    due: Option<Instant>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Attendance {
    /// Nobody has taken the seat yet.
    Vacant,
    Here,
    /// They haven't been here since the table's time started.
    Expected(Instant),
    Away(Instant),
    /// For long enough to be claimed against.
    Gone,
}

impl Peer {
    fn is_here(&self) -> bool {
        self.attendance == Attendance::Here
    }

    /// When they will count as gone, if they are away and don't yet.
    fn gone_at(&self) -> Option<Instant> {
        match self.attendance {
            Attendance::Expected(since) | Attendance::Away(since) => Some(since + GONE_AFTER),
            Attendance::Vacant | Attendance::Here | Attendance::Gone => None,
        }
    }
}

impl PeerSeats {
    fn at(&mut self, seat: Seat) -> Option<&mut Peer> {
        self.all.iter_mut().find(|peer| peer.seat == seat)
    }

    pub(super) fn note_move(&mut self, seat: Seat, is_seen: bool) {
        let is_here = self.all.iter().any(|peer| peer.seat == seat && peer.is_here());
        self.is_answered = !is_seen && (self.is_answered || is_here);
        self.has_just_moved = true;
        if let Some(peer) = self.at(seat) {
            peer.due = None;
        }
    }

    pub(super) fn end_pause(&mut self) {
        self.paused_until = None;
    }
}

impl Driver {
    /// Keeps every human's seat for a peer. The game starts when all have been taken.
    pub fn open_to_peers(&mut self) {
        for seat in Vec::from_iter(self.record().people()) {
            self.fill(seat, Agent::Peer);
            self.peers.all.push(Peer { seat, attendance: Attendance::Vacant, due: None });
        }
    }

    pub fn limit_move_time(&mut self, move_time: Option<Duration>) {
        self.peers.move_time = move_time;
    }

    /// Seats the peers of this table's last deal as they were. Whoever had a stand-in for being
    /// away, and still is, has one in this game too.
    pub fn take_peers_from(&mut self, last: &Self) {
        self.peers = PeerSeats { move_time: last.peers.move_time, ..PeerSeats::default() };
        for peer in last.peers.all.iter().filter(|peer| peer.attendance != Attendance::Vacant) {
            self.fill(peer.seat, Agent::Peer);
            if last.has_stand_in(peer.seat) && !last.has_resigned(peer.seat) {
                self.seat_stand_in(peer.seat, Some(ForfeitReason::Absence));
            }
            self.peers.all.push(Peer { due: None, ..*peer });
        }
    }

    pub fn vacant_seat(&self) -> Option<Seat> {
        let vacant = self.peers.all.iter().find(|peer| peer.attendance == Attendance::Vacant);
        vacant.map(|peer| peer.seat)
    }

    pub fn has_started(&self) -> bool {
        self.vacant_seat().is_none()
    }

    /// The seat has an owner, who has yet to connect.
    pub fn expect(&mut self, seat: Seat, now: Instant) {
        if let Some(peer) = self.peers.at(seat) {
            peer.attendance = Attendance::Expected(now);
        }
    }

    pub fn arrive(&mut self, seat: Seat, now: Instant) {
        // Time passes at a table only while a player is there. The fault may have been the server's.
        if !self.peers.all.iter().any(Peer::is_here) {
            self.stop_clocks();
            for peer in self.peers.all.iter_mut().filter(|it| it.attendance != Attendance::Vacant) {
                peer.attendance = Attendance::Expected(now);
            }
        }
        let Some(peer) = self.peers.at(seat) else { return };
        // The server's restart costs them no time, although another was quicker to come back.
        if let Attendance::Expected(_) = peer.attendance {
            peer.due = None;
        }
        let was_away =
            std::mem::replace(&mut peer.attendance, Attendance::Here) != Attendance::Here;
        if was_away && self.has_stand_in(seat) && !self.has_resigned(seat) {
            self.seat_change.get_or_insert(Action::Returned(seat));
        }
    }

    pub fn disconnect(&mut self, seat: Seat, now: Instant) {
        if let Some(peer) = self.peers.at(seat) {
            peer.attendance = Attendance::Away(now);
        }
    }

    /// Stops everything until then, as when the last action couldn't be written down.
    pub fn postpone(&mut self, until: Instant) {
        self.peers.paused_until = Some(until);
        self.stop_clocks();
    }

    fn stop_clocks(&mut self) {
        self.shown = None;
        self.peers.all.iter_mut().for_each(|peer| peer.due = None);
    }

    pub fn has_stand_in(&self, seat: Seat) -> bool {
        matches!(self.agent(seat), Some(Agent::StandIn(_)))
    }

    /// Somebody who chose to leave can't come back to this game.
    pub fn has_resigned(&self, seat: Seat) -> bool {
        self.record().left.iter().any(|it| it.seat == seat && it.forfeit.is_none())
    }

    pub fn is_claimable(&self, seat: Seat) -> bool {
        let is_gone = |peer: &Peer| peer.seat == seat && peer.attendance == Attendance::Gone;
        self.peers.all.iter().any(is_gone) && !self.has_stand_in(seat)
    }

    /// The departure of the first player who has been gone for long enough.
    pub fn claim(&self, now: Instant) -> Result<Action, Refusal> {
        let playing = || self.peers.all.iter().filter(|peer| !self.has_stand_in(peer.seat));
        if let Some(gone) = playing().find(|peer| self.is_claimable(peer.seat)) {
            return Ok(self.departure(gone.seat, Some(ForfeitReason::Absence)));
        }
        let Some(at) = playing().filter_map(Peer::gone_at).min() else {
            return Err(Refusal::new("Nobody has left, so there is nothing to claim."));
        };
        let wait = count((at - now).as_secs_f32().ceil() as usize, "second");
        Err(Refusal::new(format!("They have a minute to come back. You can claim in {wait}.")))
    }

    /// When this seat's move must have been made, while its clock runs.
    pub fn move_due_at(&self, seat: Seat) -> Option<Instant> {
        self.peers.all.iter().find(|peer| peer.seat == seat)?.due
    }

    /// When something will next be due by itself.
    pub fn wake_at(&self) -> Option<Instant> {
        let race = self.clock().map(|clock| clock.started + clock.deadline.after);
        let peers = self.peers.all.iter().flat_map(|peer| [peer.due, peer.gone_at()]);
        peers.chain([race, self.peers.paused_until]).flatten().min()
    }

    /// The peers who are to move.
    fn awaited(&self) -> impl Iterator<Item = &Peer> {
        let turn = self.referee.turn();
        let is_awaited =
            move |peer: &&Peer| turn.includes(peer.seat) && !self.has_stand_in(peer.seat);
        self.peers.all.iter().filter(is_awaited)
    }

    pub(super) fn notice_the_time(&mut self, now: Instant) {
        self.peers.paused_until.take_if(|until| *until <= now);
        for peer in &mut self.peers.all {
            if peer.gone_at().is_some_and(|at| at <= now) {
                peer.attendance = Attendance::Gone;
            }
        }
    }

    /// A peer's running out of time, or taking their seat back once a stand-in's turn has ended.
    pub(super) fn peer_change_due(&self, now: Instant) -> Option<Action> {
        let here = self.peers.all.iter().filter(|peer| peer.is_here());
        if here.clone().next().is_none() || self.peers.paused_until.is_some() {
            return None;
        }
        // Of two who run out together, one who isn't even here is the one to lose.
        let late = self.awaited().filter(|peer| peer.due.is_some_and(|due| due <= now));
        if let Some(peer) = late.min_by_key(|peer| peer.is_here()) {
            return Some(match self.departure(peer.seat, Some(ForfeitReason::Time)) {
                Action::Left(..) if peer.is_here() => Action::Replaced(peer.seat),
                departure => departure,
            });
        }
        let mut back = here.map(|peer| peer.seat).filter(|&seat| self.has_stand_in(seat));
        back.find(|&seat| !self.has_resigned(seat) && !self.referee.turn().includes(seat))
            .map(Action::Returned)
    }

    /// Whether the computers must wait, so that the peers can follow their moves.
    pub(super) fn is_pausing_for_peers(&mut self, now: Instant) -> bool {
        if self.peers.all.is_empty() {
            return false;
        }
        let is_computers_turn = self.awaited().next().is_none();
        let has_just_moved = std::mem::take(&mut self.peers.has_just_moved);
        if has_just_moved && is_computers_turn && self.move_time().is_some() {
            self.peers.paused_until = Some(now + FOR_SHOWING_A_MOVE);
        }
        if self.peers.paused_until.is_some() {
            return true;
        }
        // Each player's own arcade times their answer. This clock only keeps a race from stalling.
        if let Some(deadline) = self.referee.deadline() {
            let is_awaited = self.awaited().any(Peer::is_here);
            let slack = if is_awaited { FOR_A_SLOW_LINE } else { Duration::ZERO };
            self.start_clock(now + deadline.lead + slack);
        }
        is_computers_turn && self.clock().is_some_and(|clock| !clock.has_run_out(now))
    }

    /// In a race, those who are here don't wait for those who have dropped.
    pub(super) fn only_the_absent_are_awaited(&self) -> bool {
        self.peers.is_answered && !self.awaited().any(Peer::is_here)
    }

    /// A table with a clock may have changed to a race, which keeps its own time.
    fn move_time(&self) -> Option<Duration> {
        self.peers.move_time.filter(|_| !self.game().is_race)
    }

    pub(super) fn run_move_clocks(&mut self, now: Instant) {
        let Some(allowed) = self.move_time() else { return };
        let awaited: Vec<Seat> = self.awaited().map(|peer| peer.seat).collect();
        for peer in &mut self.peers.all {
            peer.due = awaited.contains(&peer.seat).then(|| peer.due.unwrap_or(now + allowed));
        }
    }
}
