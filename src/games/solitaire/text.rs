//! A solitaire in words.

use std::collections::BTreeSet;

use super::advice::{self, Advice, History, Question, Retreat};
use super::game::{Position, Promise, Solitaire};
use super::moves::Move;
use super::solver::{self, FULL_BUDGET};
use super::{BACK, helper, reading};
use crate::cards::{Cards, Event, Hinting, PileId, Visible, words};
use crate::engine::grammar::count;
use crate::engine::text::first_word;
use crate::engine::{Progress, Refusal};
use crate::playable::{Figure, Passage, Read, Reading, Summary, Text, TextContext, Then};

type Context<'a> = TextContext<'a, Cards<Solitaire>>;
type Answer = Read<Cards<Solitaire>>;

pub const UNKNOWN: &str =
    "The solver can't tell: it found neither a win nor a proof that there is none.";
const PEEKED: &str = "The solver has peeked at the hidden cards.";

#[derive(Default)]
pub struct SolitaireText {
    /// Set once the player has switched the light during the game.
    light: Option<bool>,
    hint: Option<String>,
    /// A whole game that wins. While the player keeps to it, hints come from it, so that they
    /// never lead in a circle.
    known_win: Vec<Move>,
    /// The moves, by how many came before, that were made for the player.
    automatic: BTreeSet<usize>,
    pub is_stuck: bool,
}

impl Hinting for SolitaireText {
    fn hinted(&self) -> Option<&str> {
        self.hint.as_deref()
    }
}

impl SolitaireText {
    pub fn is_lit(&self, cx: &Context) -> bool {
        self.light.unwrap_or(cx.setup.rules.comforts.light)
    }

    /// How many moves go back to before the player's last one.
    pub fn last_own_move(&self, cx: &Context) -> usize {
        1 + (0..cx.view.game.moves_made).rev().take_while(|at| self.automatic.contains(at)).count()
    }

    /// What there is to say of a new position. The full screen has a lamp instead of the light's
    /// words, which it works out in the background.
    fn arrive(&mut self, cx: &Context, mut said: Vec<Passage>) -> Vec<Passage> {
        self.hint = None;
        if cx.turn.is_over() || self.automatic.contains(&cx.view.game.moves_made) {
            self.is_stuck = false;
            return said;
        }
        let position = History::of(cx).now();
        let was_stuck = std::mem::replace(&mut self.is_stuck, helper::is_stuck(&position));
        if self.is_stuck && !was_stuck {
            said.push(
                "No move that is left leads anywhere. You can undo, go back, or resign.".into(),
            );
        }
        if self.is_lit(cx) && !cx.audience.on_screen {
            let verdict = solver::solve(&position, FULL_BUDGET, &Progress::default());
            said.extend(verdict.map(|verdict| format!("Light: {}.", verdict.word()).into()));
        }
        said
    }

    fn switch_light(&mut self, cx: &Context, how: &str) -> Answer {
        let on = match &*how.to_lowercase() {
            "" => !self.is_lit(cx),
            "on" => true,
            "off" => false,
            _ => return Err(Refusal::new("Type light, light on or light off.")),
        };
        let aided = on || self.is_lit(cx);
        self.light = Some(on);
        let news =
            if on { peeking(cx, "The light is on.") } else { "The light is off.".to_owned() };
        Ok(Reading { aided, ..Reading::tell(self.arrive(cx, vec![news.into()])) })
    }

    fn play(&mut self, cx: &Context, mv: Move) -> Answer {
        let (mut moves, made) = (vec![mv], cx.view.game.moves_made);
        self.automatic.retain(|&at| at < made);
        // A card that has just been taken back mustn't go straight home again.
        let is_taken_back = matches!(mv, Move::Carry { from: PileId::Foundation(_), .. });
        if cx.audience.on_screen && !is_taken_back {
            let mut position = History::of(cx).now();
            if position.try_move(mv) {
                moves.extend(helper::automatic(&position, cx.setup.rules.comforts.auto));
                self.automatic.extend(made + 1..made + moves.len());
            }
        }
        Ok(Reading { then: Then::Play(moves), aided: self.is_lit(cx), ..Reading::default() })
    }

    fn ask(&mut self, cx: &Context, question: Question) -> Answer {
        if cx.has_won() {
            return Ok(Reading::say("The game is won already."));
        }
        let history = History::of(cx);
        if let Some(rest @ [_, ..]) = self.known_win.strip_prefix(&history.moves[..]) {
            return self.conclude(cx, (question, Advice::Winnable(rest.to_vec())));
        }
        let think =
            move |progress: &_| Ok((question, advice::consult(question, &history, progress)?));
        Ok(Reading::think(think, Self::conclude))
    }

    fn conclude(&mut self, cx: &Context, (question, advice): (Question, Advice)) -> Answer {
        let (history, say) =
            (History::of(cx), |words: &str| Reading::say(peeking(cx, words)).aided());
        if let Advice::Winnable(rest) = &advice {
            self.known_win = [&history.moves[..], rest].concat();
        }
        Ok(match (question, advice) {
            (Question::Hint, Advice::Winnable(moves)) if !moves.is_empty() && cx.may_move() => {
                self.hint = Some(moves[0].to_string());
                say(&format!("Hint: {}.", spelt(&history.now(), moves[0])))
            }
            (Question::Solve, Advice::Winnable(moves)) => {
                self.automatic.clear();
                say(&format!("Solving it in {}.", count(moves.len(), "move")))
                    .then(Then::Demonstrate(moves))
            }
            (_, Advice::Winnable(_)) if cx.turn.is_over() => {
                say("It could still have been won. Undo to play on.")
            }
            (_, Advice::Winnable(_)) => say("You can still win from here."),
            (Question::Back, Advice::Lost(Some(retreat)) | Advice::Unknown(Some(retreat))) => {
                let moves = history.moves.len() - retreat.moves;
                say(&format!("Going back {} to a winnable position.", count(moves, "move")))
                    .then(Then::Undo(moves))
            }
            (Question::Review, Advice::Lost(Some(retreat)) | Advice::Unknown(Some(retreat))) => {
                say(&blame(&history, retreat)).then(Then::Offer(BACK.typed.into()))
            }
            (Question::Back | Question::Review, _) => {
                say("No win is known even from the start of this deal.")
            }
            (_, Advice::Lost(_)) if history.moves.is_empty() => say("This deal can't be won."),
            (_, Advice::Lost(_)) => {
                let offer = "This position is lost. Go back to the last winnable one (yes or no)?";
                say(offer).then(Then::Offer(BACK.typed.into()))
            }
            (_, Advice::Unknown(_)) => Reading::say(UNKNOWN),
        })
    }
}

fn peeking(cx: &Context, words: &str) -> String {
    let is_hidden = cx.view.piles.values().flatten().any(|face| face.card().is_none());
    if is_hidden { format!("{PEEKED} {words}") } else { words.to_owned() }
}

/// "t3 t5, the Seven of Hearts on to the Eight of Spades"
fn spelt(position: &Position, mv: Move) -> String {
    let Move::Carry { from, to, count } = mv else { return mv.to_string() };
    let name = |pile, depth| position.table.at_depth(pile, depth).map(|card| card.name());
    let place = match (to, name(to, 0)) {
        (PileId::Foundation(_), _) => "to a foundation".to_owned(),
        (_, Some(other)) if position.rules().is_a_pair(&position.table, to) => {
            format!("with the {other}")
        }
        (_, Some(under)) => format!("on to the {under}"),
        (PileId::Cell(_), None) => "to a free cell".to_owned(),
        (_, None) => "to an empty column".to_owned(),
    };
    format!("{mv}, the {} {place}", name(from, count - 1).unwrap_or_default())
}

fn blame(history: &History, Retreat { moves, is_proved }: Retreat) -> String {
    let (mv, verb) = (history.moves[moves], if is_proved { "lost" } else { "may have lost" });
    format!(
        "Move {} {verb} the game: {}. Play on from before it (yes or no)?",
        moves + 1,
        spelt(&history.after(moves), mv)
    )
}

impl Text<Cards<Solitaire>> for SolitaireText {
    fn describe(&self, cx: &Context) -> Vec<Passage> {
        words::describe(cx)
    }

    fn open(&mut self, cx: &Context) -> Vec<Passage> {
        let promise = match cx.setup.rules.promise {
            Promise::None => "",
            Promise::Winnable => " The solver has won it, so you can.",
            Promise::Unknown => " The solver doesn't know whether it can be won.",
        };
        let is_secret = cx.setup.rules.is_number_secret() && !cx.audience.piped;
        let which = if is_secret {
            "a new deal".to_owned()
        } else {
            format!("deal {}", cx.setup.rules.number)
        };
        self.arrive(cx, vec![format!("This is {which}.{promise}").into()])
    }

    fn narrate(&mut self, cx: &Context, event: &Event) -> Vec<Passage> {
        self.arrive(cx, words::narrate(cx, event))
    }

    fn undone(&mut self, cx: &Context) -> Vec<Passage> {
        self.automatic.retain(|&at| at < cx.view.game.moves_made);
        self.arrive(cx, vec!["Undone.".into()])
    }

    fn read(&mut self, cx: &Context, line: &str) -> Answer {
        let (word, rest) = first_word(line);
        match (&*word, rest, rest.parse()) {
            ("light", how, _) => self.switch_light(cx, how),
            ("solve", "", _) => self.ask(cx, Question::Solve),
            ("back", "", _) => self.ask(cx, Question::Back),
            ("review", "", _) => self.ask(cx, Question::Review),
            ("undo", _, Ok(moves @ 1..)) => Ok(Reading::default().then(Then::Undo(moves))),
            _ => self.play(cx, reading::read(cx.view, &cx.setup.rules, line)?),
        }
    }

    fn hint(&mut self, cx: &Context) -> Answer {
        self.ask(cx, Question::Hint)
    }

    fn summary(&self, cx: &Context) -> Summary {
        let (moves, is_won) = (cx.view.game.moves_made, cx.has_won());
        let review = "Type review to see which move lost it, and to play on from before that.";
        Summary {
            headline: Some(if is_won { "You win!" } else { "No move is left." }.to_owned()),
            remarks: Vec::from_iter((!is_won && !cx.audience.on_screen).then(|| review.into())),
            figures: vec![
                Figure::new(
                    "Cards left",
                    [cx.view.game.judge(&cx.setup.rules.rules, cx.view).cards_left()],
                ),
                Figure::new("Moves", [moves]),
                Figure::new("Deal", [cx.setup.rules.number]),
            ],
            scores: vec![is_won.then_some(moves as i64)],
            discovery: None,
        }
    }
}
