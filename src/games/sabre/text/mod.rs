//! The game in words.

mod report;

use super::chart::Chart;
use super::evidence::Evidence;
use super::moves::Move;
use super::odds::Odds;
use super::review::Review;
use super::rules::{Event, Firing, Phase};
use super::ship::Ship;
use super::shot::{self, Shot};
use super::{Sabre, sea};
use crate::engine::grammar::{capitalised, count, list};
use crate::engine::text::move_words;
use crate::engine::{Cell, Refusal, Seat};
use crate::playable::{
    Figure, Passage, Performance, Read, Reading, Summary, Text, TextContext, Then,
};

const HOW_TO_PLACE: &str = "Place a ship by its top or left end, as in \"place carrier a1 across\" \
    or \"place carrier a1 down\", or type \"auto\" for a random fleet.";
const HOW_TO_FIRE: &str = "Fire at a cell from a1 to j10, such as b7.";

#[derive(Default)]
pub struct SabreText {
    /// The latest hint, with whose it was and how many shots they had fired.
    hint: Option<((Seat, usize), Odds)>,
    /// The latest review, and how many there have been, by which the screen knows a new one.
    pub review: Option<(usize, Review)>,
}

impl SabreText {
    /// The hint for this very position, if one was asked for.
    pub fn odds(&self, cx: &TextContext<Sabre>) -> Option<&Odds> {
        self.hint.as_ref().filter(|(asked, _)| *asked == position(cx)).map(|(_, odds)| odds)
    }
}

fn position(cx: &TextContext<Sabre>) -> (Seat, usize) {
    (cx.seat, cx.view.outgoing.len())
}

impl SabreText {
    fn tell_odds(&mut self, cx: &TextContext<Sabre>, odds: Odds) -> Read<Sabre> {
        let likeliest = odds
            .ranked(cx.view.open())
            .into_iter()
            .take(cx.view.shots_left.max(3))
            .filter(|&spot| odds.at(spot) > 0.0);
        let cells = likeliest.map(|spot| format!("{} ({}%)", sea::cell(spot), odds.percent(spot)));
        let advice = format!("{} Best chance: {}.", fleets_left(&odds), list(cells, "or"));
        // The screen shades the sea itself.
        let chart = (!cx.audience.on_screen).then(|| report::odds(&Chart::enemy(cx.view), &odds));
        self.hint = Some((position(cx), odds));
        Ok(Reading::tell(chart.into_iter().chain([advice.into()]).collect()).aided())
    }

    fn tell_review(&mut self, cx: &TextContext<Sabre>, review: Review) -> Read<Sabre> {
        let say = if cx.audience.on_screen { Vec::new() } else { report::review(cx, &review) };
        self.review = Some((self.review.as_ref().map_or(0, |(before, _)| before + 1), review));
        Ok(Reading::tell(say))
    }
}

impl Text<Sabre> for SabreText {
    fn open(&mut self, cx: &TextContext<Sabre>) -> Vec<Passage> {
        match cx.view.phase {
            Phase::Placing if cx.may_move() => vec!["Hide your five ships.".into()],
            _ => Vec::new(),
        }
    }

    fn describe(&self, cx: &TextContext<Sabre>) -> Vec<Passage> {
        match cx.view.phase {
            Phase::Placing | Phase::Waiting => report::placing(cx),
            Phase::Battle | Phase::Over => [report::battle(cx, report::in_full(cx))]
                .into_iter()
                .chain(report::orders(cx))
                .collect(),
        }
    }

    fn prompt(&self, cx: &TextContext<Sabre>) -> Vec<Passage> {
        match cx.view.phase {
            Phase::Placing | Phase::Waiting => report::placing(cx),
            // Aiming a shot changes nothing on the charts that is worth their rows.
            Phase::Battle if !cx.view.aimed.is_empty() => report::orders(cx).into_iter().collect(),
            Phase::Battle | Phase::Over => [report::battle(cx, report::in_brief(cx))]
                .into_iter()
                .chain(report::orders(cx))
                .collect(),
        }
    }

    fn narrate(&mut self, cx: &TextContext<Sabre>, event: &Event) -> Vec<Passage> {
        let sentence = match *event {
            Event::Placed { seat, ship } if seat == cx.seat => {
                let placed = cx.view.fleet.find(ship);
                placed.map(|placed| format!("The {ship} lies {}.", report::extent(placed)))
            }
            Event::Lifted { seat, ship } if seat == cx.seat => {
                Some(format!("The {ship} is back in port."))
            }
            Event::Placed { .. } | Event::Lifted { .. } => None,
            Event::Ready { seat } => Some(format!("{} is at sea.", fleet_of(cx, seat))),
            Event::Begun { first } => Some(cx.who(first).does("[fire] first.")),
            Event::Fired { seat, shot } => Some(tell_shot(cx, seat, shot)),
            Event::Salvo { seat, ref shots } => Some(tell_salvo(cx, seat, shots)),
        };
        sentence.into_iter().map(Passage::from).collect()
    }

    fn read(&mut self, cx: &TextContext<Sabre>, line: &str) -> Read<Sabre> {
        match move_words(line).iter().map(String::as_str).collect::<Vec<_>>()[..] {
            ["review"] => return review(cx, cx.seat),
            ["review", "theirs"] => return review(cx, cx.seat.other()),
            _ => {}
        }
        if let Some(cells) = cells_of_a_salvo(line).filter(|_| cx.setup.firing == Firing::Salvo) {
            return aim_salvo(cx, cells);
        }
        let is_placing = cx.view.phase == Phase::Placing;
        let advice = if is_placing { HOW_TO_PLACE } else { HOW_TO_FIRE };
        let read = |order: &str| {
            let unknown = || match order.trim() {
                "" => Refusal::new(advice),
                order => Refusal::new(format!("\"{order}\" isn't an order. {advice}")),
            };
            Move::read(order, cx.view.navy).unwrap_or_else(|| Err(unknown()))
        };
        let moves: Vec<_> = line.split(';').map(read).collect::<Result<_, _>>()?;
        // A chain is refused if any link is, so a refused chain of shots would betray a miss.
        if moves.len() > 1 && moves.iter().any(|mv| matches!(mv, Move::Fire(_))) {
            return Err(Refusal::new("Fire one torpedo at a time."));
        }
        Ok(Reading::default().then(Then::Play(moves)))
    }

    fn hint(&mut self, cx: &TextContext<Sabre>) -> Read<Sabre> {
        match cx.view.phase {
            Phase::Placing | Phase::Waiting => Ok(Reading::say(
                "Any habit can be found out, and a random fleet has none. Ships that touch are \
                 often found together.",
            )),
            Phase::Battle => {
                let evidence = Evidence::new(&cx.view.outgoing, cx.view.navy);
                Ok(Reading::think(move |_| Ok(Odds::new(&evidence)), Self::tell_odds))
            }
            Phase::Over => Err(Refusal::new("The battle is over.")),
        }
    }

    fn summary(&self, cx: &TextContext<Sabre>) -> Summary {
        let view = cx.view;
        let fired_by = |seat| if seat == cx.seat { &view.outgoing } else { &view.incoming };
        let volleys = [Seat::FIRST, Seat::SECOND].map(|seat| fired_by(seat).as_slice());
        let mut figures = vec![
            Figure::new("Score", view.scores),
            Figure::new("Shots", volleys.map(<[Shot]>::len)),
            Figure::new("Accuracy", volleys.map(accuracy)),
            Figure::new("Longest run", volleys.map(|shots| count(shot::longest_run(shots), "hit"))),
        ];
        if cx.setup.firing == Firing::Salvo {
            figures[3] = Figure::new(
                "Salvoes",
                [Seat::FIRST, Seat::SECOND].map(|it| volleys_of(cx, it).len()),
            );
        }
        // A win by resignation sinks no fleet, so it has no place among the fewest shots.
        let shots_to_win =
            |shots| shot::afloat(shots).next().is_none().then_some(shots.len() as i64);
        Summary { figures, scores: volleys.map(shots_to_win).into(), ..Summary::default() }
    }

    fn performance(&self, cx: &TextContext<Sabre>) -> Performance {
        let shots = &cx.view.outgoing;
        let accuracy = (!shots.is_empty()).then(|| shot::hits(shots) as f32 / shots.len() as f32);
        Performance { accuracy, ..Performance::default() }
    }
}

/// The cells of a line that names several and nothing else, as `fire a1 b2, c3` does.
fn cells_of_a_salvo(line: &str) -> Option<Vec<Cell>> {
    let mut words = move_words(&line.replace([';', ','], " "));
    words.retain(|word| !["fire", "shoot", "salvo", "at", "and"].contains(&&**word));
    words.iter().map(|word| word.parse().ok()).collect::<Option<Vec<_>>>().filter(|it| it.len() > 1)
}

/// Shots beyond the salvo are refused by their count, as what became of them would tell a secret.
fn aim_salvo(cx: &TextContext<Sabre>, cells: Vec<Cell>) -> Read<Sabre> {
    let left = cx.view.shots_left;
    if cells.len() > left && left > 0 {
        return Err(Refusal::new(format!(
            "That is {} cells, and you have {} to aim.",
            cells.len(),
            count(left, "shot")
        )));
    }
    Ok(Reading::default().then(Then::Play(cells.into_iter().map(Move::Fire).collect())))
}

fn volleys_of(cx: &TextContext<Sabre>, gunner: Seat) -> Vec<Vec<Shot>> {
    let volleys = cx.events.iter().filter_map(Event::volley);
    volleys.filter(|(seat, _)| *seat == gunner).map(|(_, shots)| shots.to_vec()).collect()
}

fn review(cx: &TextContext<Sabre>, gunner: Seat) -> Read<Sabre> {
    let (shots, navy) = (volleys_of(cx, gunner), cx.view.navy);
    if !cx.turn.is_over() {
        return Err(Refusal::new("The review comes after the battle. Until then, try hint."));
    }
    if shots.is_empty() {
        return Err(Refusal::new(cx.who(gunner).does("fired no shot to review.")));
    }
    Ok(Reading::think(
        move |progress| Review::of(gunner, &shots, navy, progress),
        SabreText::tell_review,
    ))
}

pub fn review_title(cx: &TextContext<Sabre>, review: &Review) -> String {
    format!("{} shots against the best", capitalised(&cx.who(review.gunner).possessive()))
}

/// "Your fleet", "The computer's fleet", "Ada's fleet".
pub fn fleet_of(cx: &TextContext<Sabre>, seat: Seat) -> String {
    format!("{} fleet", capitalised(&cx.who(seat).possessive()))
}

fn tell_shot(cx: &TextContext<Sabre>, seat: Seat, shot: Shot) -> String {
    let (gunner, cell) = (cx.who(seat), shot.cell);
    let owner = cx.who(seat.other()).possessive();
    let own_ship = || {
        let spot = sea::spot(cell).ok().filter(|_| seat != cx.seat)?;
        cx.view.fleet.at(spot).map(|placed| placed.ship)
    };
    // People who share a keyboard share the log, so it mustn't name a ship that is only damaged.
    let damaged: Option<Ship> = own_ship().filter(|_| cx.audience.roster.local.len() < 2);
    let fires = |outcome| gunner.does(&format!("[fire] at {cell} and {outcome}"));
    match (shot.ship, damaged) {
        (Some(ship), _) => format!("{} {owner} {ship}!", fires("[sink]")),
        _ if !shot.is_hit() => fires("[miss]."),
        (None, Some(ship)) => format!("{} {owner} {ship}.", fires("[hit]")),
        (None, None) => fires("[hit] a ship!"),
    }
}

fn tell_salvo(cx: &TextContext<Sabre>, seat: Seat, shots: &[Shot]) -> String {
    let cells =
        |is_hit| list(shots.iter().filter(|it| it.is_hit() == is_hit).map(|it| it.cell), "and");
    let owner = cx.who(seat.other()).possessive();
    let sunk = list(shots.iter().filter_map(|shot| shot.ship), "and");
    let deed = match (cells(true), cells(false)) {
        (hits, misses) if hits.is_empty() => format!("[miss] at {misses}"),
        (hits, misses) if misses.is_empty() => format!("[hit] at {hits}"),
        (hits, misses) => format!("[hit] at {hits}, and [miss] at {misses}"),
    };
    let sinking = if sunk.is_empty() { sunk } else { format!(" That sinks {owner} {sunk}!") };
    format!("{}.{sinking}", cx.who(seat).does(&deed))
}

fn accuracy(shots: &[Shot]) -> String {
    let share = shot::hits(shots) as f64 / shots.len().max(1) as f64;
    format!("{:.0}%", (100.0 * share).round())
}

fn fleets_left(odds: &Odds) -> String {
    let fleets = odds.fleets;
    let number = match fleets {
        ..1.5 => return "Only one fleet fits the reports.".to_owned(),
        _ if odds.is_exact => format!("{fleets:.0}"),
        ..1e6 => format!("About {:.0} thousand", fleets / 1e3),
        ..1e9 => format!("About {:.0} million", fleets / 1e6),
        _ => format!("About {:.0} billion", fleets / 1e9),
    };
    format!("{number} fleets fit the reports.")
}
