//! Peg solitaire in words.

use super::advice::{self, Advice, Light, Question};
use super::board::Jump;
use super::fewest::moves_in;
use super::portrait::{outline, picture, spoken};
use super::puzzles::COURSE;
use super::rules::{Jumped, Pegs};
use super::solver::{self, Verdict};
use super::{BACK, notation};
use crate::engine::grammar::count;
use crate::engine::text::first_word;
use crate::engine::{Progress, Refusal};
use crate::playable::{
    Figure, Passage, Performance, Read, Reading, Sequel, Summary, Text, TextContext, Then,
};

#[derive(Default)]
pub struct PegsText {
    /// Set once the player has switched the light during the game.
    light: Option<bool>,
    /// The jump that was last suggested for this position.
    pub hint: Option<Jump>,
    /// How many jumps `back` would undo, if that has been worked out for this position.
    retreat: Option<usize>,
}

impl PegsText {
    pub fn is_lit(&self, cx: &TextContext<Pegs>) -> bool {
        self.light.unwrap_or(cx.setup.light)
    }

    /// The full screen has a lamp instead, which it works out in the background.
    fn light(&self, cx: &TextContext<Pegs>) -> Option<Passage> {
        let wanted = self.is_lit(cx) && !cx.audience.on_screen && !cx.turn.is_over();
        let light = wanted.then(|| Light::of(cx.view, &Progress::default()))?;
        Some(format!("Light: {}.", light.word()).into())
    }

    /// Forgets what was known of the last position, and says what the light makes of this one.
    fn arrive(&mut self, cx: &TextContext<Pegs>, news: String) -> Vec<Passage> {
        (self.hint, self.retreat) = (None, None);
        [news.into()].into_iter().chain(self.light(cx)).collect()
    }

    fn switch_light(&mut self, cx: &TextContext<Pegs>, how: &str) -> Read<Pegs> {
        let on = match &*how.to_lowercase() {
            "" => !self.is_lit(cx),
            "on" => true,
            "off" => false,
            _ => return Err(Refusal::new("Type light, light on or light off.")),
        };
        let aided = on || self.is_lit(cx);
        self.light = Some(on);
        let news = format!("The light is {}.", if on { "on" } else { "off" });
        let say = [news.into()].into_iter().chain(self.light(cx)).collect();
        Ok(Reading { aided, ..Reading::tell(say) })
    }

    fn suggest(&mut self, game: &Pegs, jump: Jump) -> Read<Pegs> {
        self.hint = Some(jump);
        Ok(Reading::say(format!("Hint: {} keeps the game winnable.", game.as_move(jump))).aided())
    }

    fn break_news(&mut self, lost: String, retreat: Option<usize>) -> Read<Pegs> {
        self.retreat = retreat;
        let Some(jumps) = retreat else {
            return Ok(Reading::say(format!("{lost} {NO_RETREAT}")).aided());
        };
        let offer =
            format!("Go back {} to the last winnable position (yes or no)?", count(jumps, "jump"));
        Ok(Reading::say(format!("{lost} {offer}")).then(Then::Offer(BACK.typed.into())).aided())
    }
}

const NO_RETREAT: &str = "No solution is known from the start either.";

fn ask(cx: &TextContext<Pegs>, question: Question) -> Read<Pegs> {
    if cx.view.is_won() {
        return Ok(Reading::say("The board is solved already."));
    }
    let (game, events, is_puzzle) =
        (cx.view.clone(), cx.events.to_vec(), cx.setup.puzzle.is_some());
    Ok(Reading::think(
        move |progress| advice::consult(question, &game, &events, is_puzzle, progress),
        PegsText::conclude,
    ))
}

fn go_back(jumps: usize) -> Read<Pegs> {
    let news = format!("Going back {} to a winnable position.", count(jumps, "jump"));
    Ok(Reading::say(news).then(Then::Undo(jumps)).aided())
}

impl PegsText {
    fn conclude(&mut self, cx: &TextContext<Pegs>, advice: Advice) -> Read<Pegs> {
        let Advice { question, verdict, retreat } = advice;
        match (question, verdict) {
            (Question::Hint, Verdict::Winnable(jumps)) if !jumps.is_empty() => {
                self.suggest(cx.view, jumps[0])
            }
            (Question::Solve, Verdict::Winnable(jumps)) => {
                let news = format!("Solving it in {}.", count(jumps.len(), "jump"));
                let moves = jumps.into_iter().map(|jump| cx.view.as_move(jump)).collect();
                Ok(Reading::say(news).then(Then::Demonstrate(moves)).aided())
            }
            (_, Verdict::Winnable(_)) => Ok(Reading::say("You can still win from here.").aided()),
            (Question::Back, _) => retreat.map_or_else(|| Ok(Reading::say(NO_RETREAT)), go_back),
            (_, Verdict::Lost(proof)) => self.break_news(advice::lost(proof), retreat),
            (_, Verdict::Unknown) => Ok(Reading::say(advice::UNKNOWN)),
        }
    }
}

impl Text<Pegs> for PegsText {
    fn describe(&self, cx: &TextContext<Pegs>) -> Vec<Passage> {
        let words = format!("{} {}", outline(&cx.view.board), spoken(cx.view));
        vec![Passage::picture(picture(cx.view), words)]
    }

    /// The board's outline is spoken only until the first jump, and then on `look`.
    fn prompt(&self, cx: &TextContext<Pegs>) -> Vec<Passage> {
        if cx.events.is_empty() {
            return self.describe(cx);
        }
        vec![Passage::picture(picture(cx.view), spoken(cx.view))]
    }

    fn open(&mut self, cx: &TextContext<Pegs>) -> Vec<Passage> {
        let Pegs { board, pegs, home } = cx.view;
        let goal = match home {
            _ if solver::is_in_a_lost_class(board, *pegs) => {
                "This start can't be brought down to one peg, so leave as few as you can.".into()
            }
            Some(home) if !solver::may_finish_in(board, *pegs, *home) => {
                "Leave one peg to win. On this board it can't end in the starting hole.".into()
            }
            Some(home) => {
                format!("Leave one peg to win. The starting hole is {}.", board.cell(*home))
            }
            None => cx.setup.puzzle.map_or("Leave one peg to win.".to_owned(), |puzzle| {
                format!("Leave one peg. Par is {}, with a chain as one.", count(puzzle.par, "move"))
            }),
        };
        self.arrive(cx, format!("{}, {}. {goal}", cx.setup.title, count(pegs.count(), "peg")))
    }

    fn narrate(
        &mut self,
        cx: &TextContext<Pegs>,
        &Jumped { from, over, to }: &Jumped,
    ) -> Vec<Passage> {
        self.arrive(cx, format!("You jump from {from} over {over} to {to}. {}", left(cx.view)))
    }

    fn undone(&mut self, cx: &TextContext<Pegs>) -> Vec<Passage> {
        self.arrive(cx, format!("Undone. {}", left(cx.view)))
    }

    fn read(&mut self, cx: &TextContext<Pegs>, line: &str) -> Read<Pegs> {
        let (word, rest) = first_word(line);
        match (&*word, rest) {
            ("light", how) => self.switch_light(cx, how),
            ("solve", "") => ask(cx, Question::Solve),
            ("back", "") => self.retreat.map_or_else(|| ask(cx, Question::Back), go_back),
            _ => {
                let then = Then::Play(notation::read(cx.view, line)?);
                Ok(Reading { then, aided: self.is_lit(cx), ..Reading::default() })
            }
        }
    }

    fn hint(&mut self, cx: &TextContext<Pegs>) -> Read<Pegs> {
        ask(cx, Question::Hint)
    }

    fn summary(&self, cx: &TextContext<Pegs>) -> Summary {
        let pegs = cx.view.pegs.count();
        let (headline, remark) = match pegs {
            1 if cx.view.is_home() => {
                ("A perfect finish!".into(), "You win with one peg, in the starting hole itself.")
            }
            1 => ("You win!".into(), "One peg is left: the board is solved."),
            2 => ("No jump is left: 2 pegs remain.".into(), "So close: one peg too many."),
            _ => (format!("No jump is left: {pegs} pegs remain."), "To win, leave just one."),
        };
        let (moves, is_won) = (moves_in(cx.events), cx.view.is_won());
        let next_step = cx.setup.next_step.filter(|_| is_won);
        let next_step = next_step.map(|board| format!("The next board on the ladder is {board}."));
        // The screen works that out in the background.
        let fatal = (!is_won && cx.turn.is_over() && !cx.audience.on_screen)
            .then(|| advice::fatal_jump(cx.view, cx.events, &Progress::default()));
        let (remark, tally) = match cx.setup.puzzle.filter(|_| is_won) {
            Some(puzzle) if moves <= puzzle.par => (
                "That is par: it can't be done in fewer moves.".to_owned(),
                Figure::new("Moves", [moves]),
            ),
            Some(puzzle) => {
                (format!("Par is {}.", count(puzzle.par, "move")), Figure::new("Moves", [moves]))
            }
            None => (remark.to_owned(), Figure::new("Jumps", [cx.events.len()])),
        };
        Summary {
            headline: Some(headline),
            remarks: [remark]
                .into_iter()
                .chain(next_step)
                .chain(fatal)
                .map(Passage::from)
                .collect(),
            figures: vec![Figure::new("Pegs left", [pegs]), tally],
            // A numbered puzzle has its tick, and a table for each would stand between it and the next.
            scores: vec![
                cx.setup.puzzle.is_none_or(|it| it.number.is_none()).then_some(pegs as i64),
            ],
            discovery: None,
        }
    }

    fn performance(&self, cx: &TextContext<Pegs>) -> Performance {
        Performance {
            score: cx.view.is_won().then(|| moves_in(cx.events) as i64),
            ..Performance::default()
        }
    }

    fn sequel(&self, cx: &TextContext<Pegs>) -> Option<Sequel> {
        let number = cx.setup.puzzle?.number.filter(|it| cx.view.is_won() && *it < COURSE.count)?;
        Some(Sequel {
            label: "Next puzzle",
            setting: COURSE.setting,
            value: (number + 1).to_string(),
        })
    }
}

fn left(game: &Pegs) -> String {
    format!("{} left.", count(game.pegs.count(), "peg"))
}
