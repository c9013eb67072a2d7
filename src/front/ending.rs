//! The end of a game: who won, and what goes into the score tables.

use super::daily::{self, Daily};
use super::round::Round;
use super::{Visit, trophies};
use crate::cabinet::{AnyGame, Role, Summary};
use crate::engine::grammar::{capitalised, list};
use crate::engine::{Aid, Player, Record, Refusal, Seat};
use crate::net::wire::Lapse;
use crate::store::scores::{Score, Scores};
use crate::store::settings::Preference;
use crate::store::{Home, SharedFile};

pub(super) const NAMELESS: &str = "Player";
/// For each game, where they are shared.
const MOST_TABLES: usize = 100;

/// The result of a game, and its scores.
pub struct Ending {
    pub game: &'static AnyGame,
    pub headline: String,
    pub summary: Summary,
    /// Whether somebody at this keyboard won.
    pub is_won: bool,
    pub challenge: String,
    /// The tables as they stand with this game in them, whether or not they could be written.
    pub scores: Scores,
    /// The scores of this game that made the table.
    pub entered: Vec<Entered>,
}

/// A score that has gone into a table.
pub struct Entered {
    pub seat: Seat,
    pub score: Score,
    /// It stands under the last name used until the player has been asked.
    pub needs_name: bool,
}

impl Ending {
    /// Tells the result without counting it.
    pub fn of(round: &Round) -> Self {
        let mut summary = round.presenter.summary();
        let winners = round.presenter.turn().outcome().map_or(&[][..], |outcome| &outcome.winners);
        let mut headline = summary.headline.take().unwrap_or_else(|| headline(round, winners));
        if let Some(seat) = round.record().and_then(|record| record.resigned) {
            let (who, forfeit) = (round.roster().who(seat), round.forfeit());
            let given_up = who.does(match round.lapse() {
                Some(Lapse::Time) => "ran out of time.",
                Some(Lapse::Absence) => "left the game.",
                None if forfeit.is_some() => "[forfeit].",
                None => "[resign].",
            });
            headline = format!("{given_up} {}", self::headline(round, winners));
            let is_brief = round.presenter.audience().on_screen;
            let why = forfeit.map(|it| if is_brief { it.briefly() } else { it.told("The reason") });
            (summary.scores, summary.remarks) = (Vec::new(), why.unwrap_or_default());
        }
        if is_demonstration(round) {
            headline = "The solver's demonstration".to_owned();
            let remark = "It scores nothing. Now try it yourself!";
            (summary.scores, summary.remarks) = (Vec::new(), vec![remark.into()]);
        }
        Self {
            game: round.game,
            is_won: !is_demonstration(round)
                && winners.iter().any(|seat| round.roster().local.contains(seat)),
            challenge: round
                .record()
                .map(|record| challenge(round.game, record))
                .unwrap_or_default(),
            scores: Scores::default(),
            entered: Vec::new(),
            headline,
            summary,
        }
    }

    /// Files the game and enters its scores at once, so that nothing hangs on a name being typed.
    pub fn settle(round: &mut Round, visit: &mut Visit) -> Self {
        let mut ending = Self::of(round);
        let counts = std::mem::take(&mut round.counts);
        if counts || round.save.is_some() {
            visit.retire(round);
        }
        // A visit that keeps nothing unasked asks for a score by giving a name.
        let is_kept = visit.permissions.keep_files;
        let is_asked_for = visit.options.name.is_some() && visit.ticket.is_none();
        if is_kept {
            ending.scores = visit.scores();
        }
        let counts = counts && !is_demonstration(round);
        if counts && let Some(seat) = round.roster().local.first() {
            let score = ending.summary.scores.get(seat.index()).copied().flatten();
            ending.summary.remarks.extend(trophies::award(round, score, visit));
        }
        if counts && (is_kept || is_asked_for) && !round.roster().local.is_empty() {
            let candidates =
                round.roster().local.iter().filter_map(|&seat| ending.score(round, seat, visit));
            let candidates: Vec<Entered> = candidates.collect();
            if visit.ticket.is_some() {
                ending.share(round, &candidates, visit);
            } else {
                ending.change(visit, ending.counting(&candidates));
            }
            // A place depends on earlier games, so only a visit that recalls them is told it.
            let is_placed = |entered: &Entered| is_kept && ending.place(entered).is_some();
            ending.entered = candidates.into_iter().filter(is_placed).collect();
        }
        ending
    }

    fn score(&self, round: &Round, seat: Seat, visit: &mut Visit) -> Option<Entered> {
        let (record, score) = (round.record()?, (*self.summary.scores.get(seat.index())?)?);
        let is_first = round.roster().local.first() == Some(&seat);
        let given = is_first.then(|| visit.options.name.clone()).flatten();
        // Somebody who has told the table their name isn't asked for it again.
        let given =
            given.or(Some(visit.name()).filter(|name| round.has_peers() && !name.is_empty()));
        let is_visitor = visit.ticket.is_some();
        let given = if is_visitor { visit.owned_name().filter(|_| is_first) } else { given };
        let seat_name = round.prepared.seat_name(seat, round.presenter.audience());
        let needs_name = given.is_none() && seat_name.is_none();
        let last = Some(visit.setups().name.clone())
            .filter(|name| is_first && needs_name && !name.is_empty());
        let guessed = last.or(round.roster().name(seat).map(str::to_owned));
        let name = given.or(guessed.filter(|_| !is_visitor));
        let mut aids = record.aids.clone();
        aids.extend(visit.surroundings.piped.then_some(Aid::Pipe));
        let date = chrono::Local::now().date_naive().to_string();
        let (name, seconds, seed) =
            (name.unwrap_or(NAMELESS.to_owned()), record.seconds, record.seed);
        Some(Entered { seat, score: Score { name, score, seconds, date, seed, aids }, needs_name })
    }

    /// A visitor's own tables count every game, and the shared ones only a fair one.
    fn share(&mut self, round: &Round, candidates: &[Entered], visit: &mut Visit) {
        store(visit.home.clone(), visit, self.counting(candidates));
        if let Some(why) = why_unranked(round, visit) {
            return self.summary.remarks.extend((!candidates.is_empty()).then(|| why.into()));
        }
        let daily = Daily::of(round).filter(|(daily, _)| daily.day == daily::today());
        self.challenge = daily.map_or(self.challenge.clone(), |(daily, _)| daily.table());
        let (count, challenge) = (self.counting(candidates), self.challenge.clone());
        let id = self.game.info.id;
        self.change(visit, move |scores| {
            count(scores);
            scores.of(id).tables.retain(|table, _| !daily::is_old_table(table));
            scores.of(id).limit_tables(MOST_TABLES, &challenge);
        });
    }

    fn counting(&self, candidates: &[Entered]) -> impl Fn(&mut Scores) + Send + use<> {
        let new: Vec<Score> = candidates.iter().map(|entered| entered.score.clone()).collect();
        let (info, challenge) = (self.game.info, self.challenge.clone());
        let (is_won, found) = (self.is_won, self.summary.discovery.clone());
        move |scores| {
            let tally = scores.of(info.id);
            tally.played = tally.played.saturating_add(1);
            tally.won = tally.won.saturating_add(is_won.into());
            tally.found.extend(found.clone());
            for score in &new {
                tally.enter(&challenge, score.clone(), &info.ranking);
            }
        }
    }

    /// The first score that is still waiting for its name.
    pub fn unnamed(&self) -> Option<&Entered> {
        self.entered.iter().find(|entered| entered.needs_name)
    }

    /// Names that score. An empty name leaves the one that was offered.
    pub fn name(&mut self, name: &str, visit: &mut Visit) -> Result<(), Refusal> {
        let Some(entered) = self.entered.iter_mut().find(|entered| entered.needs_name) else {
            return Ok(());
        };
        if visit.ticket.is_some() && !name.is_empty() && name != NAMELESS {
            visit.change_name(name)?;
            visit.prefer(Preference::Name, name);
        }
        entered.needs_name = false;
        if !name.is_empty() {
            let old = entered.score.clone();
            name.clone_into(&mut entered.score.name);
            let (id, challenge) = (self.game.info.id, self.challenge.clone());
            let (name, last) = (name.to_owned(), name.to_owned());
            self.change(visit, move |scores| scores.of(id).rename(&challenge, &old, &name));
            visit.remember(move |setups| setups.name.clone_from(&last));
        }
        Ok(())
    }

    /// Changes the tables here, and on disk as they will be by then.
    fn change(&mut self, visit: &mut Visit, change: impl Fn(&mut Scores) + Send + 'static) {
        change(&mut self.scores);
        store(visit.home_of_scores(), visit, change);
    }

    pub fn table(&self) -> &[Score] {
        let tally = self.scores.games.get(self.game.info.id);
        tally.and_then(|tally| tally.tables.get(&self.challenge)).map_or(&[], Vec::as_slice)
    }

    /// From 0.
    pub fn place(&self, entered: &Entered) -> Option<usize> {
        self.table().iter().rposition(|score| *score == entered.score)
    }
}

fn store(home: Home, visit: &mut Visit, change: impl Fn(&mut Scores) + Send + 'static) {
    let notices = visit.notices.clone();
    visit.writer.run(move || Scores::change(&home, &notices, change));
}

/// Why a visitor's game has no place on the shared tables.
fn why_unranked(round: &Round, visit: &Visit) -> Option<&'static str> {
    let aids = &round.record()?.aids;
    Some(match () {
        () if visit.ticket.as_ref()?.key.is_none() => "Come with an SSH key to join the top ten.",
        () if round.roster().local.len() > 1 => "A game at a shared keyboard doesn't rank here.",
        () if aids.contains(&Aid::ChosenSeed) => "A deal that was known doesn't rank here.",
        () if aids.contains(&Aid::TestMode) => "Test mode doesn't rank here.",
        () if aids.contains(&Aid::Pipe) || visit.options.json => "A script doesn't rank here.",
        () => return None,
    })
}

fn is_demonstration(round: &Round) -> bool {
    round.record().is_some_and(|record| record.aids.contains(&Aid::Solver))
}

fn headline(round: &Round, winners: &[Seat]) -> String {
    let who = |seat: &Seat| round.roster().who(*seat);
    match winners {
        [] => "Game over.".to_owned(),
        [winner] => who(winner).does("[win]!"),
        _ => {
            let names = winners.iter().map(|seat| who(seat).name().to_owned());
            format!("{} share the win!", capitalised(&list(names, "and")))
        }
    }
}

/// The key of a score table: the opponents, and each setting that changes the challenge.
fn challenge(game: &AnyGame, record: &Record) -> String {
    let mut opponents: Vec<String> = record.players.iter().map(Player::to_string).collect();
    if let Some(own) = record.players.iter().position(|player| *player == Player::Human) {
        opponents.remove(own);
    }
    opponents.sort();
    let against = (!opponents.is_empty()).then(|| format!("against {}", opponents.join("+")));
    let settings = game.info.settings.iter().filter(|setting| match setting.role {
        Role::Variant => record.setup.get(setting.name) != (setting.default)(&record.setup),
        role => role == Role::Challenge,
    });
    let chosen = settings.map(|setting| (setting.name, record.setup.get(setting.name)));
    let chosen = chosen
        .filter(|(_, value)| !value.is_empty())
        .map(|(name, value)| format!("{name} {value}"));
    against.into_iter().chain(chosen).collect::<Vec<_>>().join(", ")
}
