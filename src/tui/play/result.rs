//! The result screen that every game shares.

use std::time::{Duration, Instant};

use ratatui::layout::{Margin, Rect};

use crate::active_game::{ActiveGame, Peers};
use crate::arcade::ending::Ending;
use crate::arcade::explain;
use crate::art::{BOLD, Border, Canvas, Edit, Editor, Input, PLAIN, Sign, Tone, centred};
use crate::engine::grammar::{capitalised, list};
use crate::engine::text::player_name;
use crate::engine::typed::is_quit;
use crate::playable::{Command, Key, Moment, Passage, columns, command};
use crate::tui::page::{Context, Press};
use crate::tui::widgets::Buttons;

/// Keys this soon after the result appears were meant for the game.
const DEAF_FOR: Duration = Duration::from_millis(500);

#[derive(Clone, Copy)]
pub enum Choice {
    Again,
    OtherGame,
    Table,
    Replay,
    Scores,
    Help,
    Line(&'static str),
}

pub struct ResultScreen {
    pub ending: Ending,
    /// The player has put it aside to look at the table.
    pub is_aside: bool,
    shortcuts: Vec<(Command, Choice)>,
    buttons: Buttons<Choice>,
    name: Editor,
    pub listens_from: Instant,
}

impl ResultScreen {
    pub fn new(ending: Ending, active: &ActiveGame, own_keys: &[Command], now: Instant) -> Self {
        let key = |key, label, choice| (Command::keyed(key, label, ""), choice);
        let types_a_line = |command: &&Command| {
            command.key.and_then(Key::input).is_some_and(|input| command.line_for(&input).is_some())
        };
        let mut shortcuts: Vec<_> = own_keys
            .iter()
            .filter(types_a_line)
            .map(|own| (*own, Choice::Line(own.typed)))
            .collect();
        let can_change = active.peers().is_some_and(|peers| peers.next_games().len() > 1);
        shortcuts.extend(can_change.then(|| key(Key::Char('g'), "games", Choice::OtherGame)));
        shortcuts.extend([
            // Among friends, t is for talking.
            key(
                Key::Char(if active.peers().is_some() { 'b' } else { 't' }),
                "table",
                Choice::Table,
            ),
            key(Key::Char('w'), "replay", Choice::Replay),
            key(Key::Char('s'), "scores", Choice::Scores),
            (command::HELP, Choice::Help),
            key(Key::Esc, "menu", Choice::Line("menu")),
        ]);
        let again = (!active.peers().is_some_and(Peers::is_watching))
            .then(|| (format!("▶ {}", active.next_game_label()), Choice::Again));
        let buttoned = shortcuts
            .iter()
            .filter(|(_, choice)| !matches!(choice, Choice::Help) || active.game.lessons > 0);
        let buttons = Buttons::new(
            again
                .into_iter()
                .chain(buttoned.map(|(command, choice)| (capitalised(command.label), *choice))),
        );
        let buttons = match active.game.info.pictured {
            Some(_) if !active.peers().is_some_and(Peers::is_watching) => Buttons::pictured(
                [
                    Some((Sign::Again, "Play again", Choice::Again)),
                    can_change.then_some((Sign::Words, "Games", Choice::OtherGame)),
                    Some((Sign::Look, "Table", Choice::Table)),
                    Some((Sign::Help, "Rules", Choice::Help)),
                    Some((Sign::Leave, "Menu", Choice::Line("menu"))),
                ]
                .into_iter()
                .flatten(),
            ),
            _ => buttons,
        };
        // A game that is read has a last page, which the result mustn't cover.
        Self {
            ending,
            is_aside: active.game.is_adventure,
            shortcuts,
            buttons,
            name: Editor::default(),
            listens_from: now + DEAF_FOR,
        }
    }

    pub fn keys(&self) -> Vec<Command> {
        match self.ending.unnamed() {
            Some(_) => vec![
                Command::keyed(Key::Enter, "enter the name", ""),
                Command::keyed(Key::Esc, "skip", ""),
            ],
            None => [Command::keyed(Key::Enter, "choose", "")]
                .into_iter()
                .chain(self.shortcuts.iter().map(|(command, _)| *command))
                .collect(),
        }
    }

    pub fn input(&mut self, cx: &mut Context, press: &Press) -> Option<Choice> {
        let input = &press.input;
        // A key that is still being held from the game keeps the screen deaf.
        if press.at < self.listens_from {
            self.listens_from = self
                .listens_from
                .max(press.at + crate::arcade::HELD_WITHIN * u32::from(press.is_held));
            return None;
        }
        if self.ending.unnamed().is_some() {
            return self.take_name(cx, input);
        }
        let shortcut = self.shortcuts.iter().find(|(command, _)| command.is_pressed(input));
        shortcut.map(|(_, choice)| *choice).or_else(|| self.buttons.input(input))
    }

    fn take_name(&mut self, cx: &mut Context, input: &Input) -> Option<Choice> {
        let before = self.name.text().to_owned();
        match (input, self.name.input(input)) {
            (Input::Esc, _) => drop(self.ending.name("", cx.arcade)),
            (_, Edit::Entered(name)) if is_quit(&name) => return Some(Choice::Line("quit")),
            (_, Edit::Entered(name)) => {
                let named = self.ending.name(&player_name(&name).unwrap_or_default(), cx.arcade);
                named.unwrap_or_else(|taken| cx.arcade.notices.add(taken.to_string()));
                return self.ending.unnamed().is_none().then_some(Choice::Scores);
            }
            _ if player_name(self.name.text()).is_err() => self.name.set_text(&before),
            _ => {}
        }
        None
    }

    pub fn draw(
        &mut self,
        canvas: &mut Canvas,
        area: Rect,
        active: &mut ActiveGame,
        moment: Moment,
    ) {
        let (theme, tone) = (canvas.theme, active.presenter.accent(moment));
        let area = centred(area, 110, 33).inner(Margin::new(1, 0));
        let gap = u16::from(area.height > 24);
        let star = if self.ending.is_won { "★ ★ ★" } else { "" };
        let ribbon = format!("  {star}  {}  {star}  ", self.ending.headline);
        canvas.centre(area, area.y + gap, &ribbon, theme.fill(tone));

        if let Some(peers) = active.peers().filter(|peers| !peers.is_watching()) {
            let verb = if peers.offer().is_some() { "Accept" } else { "Rematch" };
            let mark = if self.buttons.are_pictured() { "" } else { "▶ " };
            self.buttons.relabel(0, &format!("{mark}{verb}"));
        }
        let words = self.words(canvas, area.width, active);
        let height = self.buttons.height();
        let foot = Rect { y: area.bottom() - height, height, ..area };
        let words_top = foot.y.saturating_sub(gap + words.len() as u16).max(area.y + 2);
        let picture_top = area.y + 2 + gap;
        let picture =
            Rect { y: picture_top, height: words_top.saturating_sub(picture_top + gap), ..area };
        canvas.within(picture, |canvas| active.presenter.draw_result(moment, canvas, picture));
        for (y, (row, style)) in (words_top..foot.y).zip(words) {
            canvas.centre(area, y, &row, style);
        }
        match self.ending.unnamed() {
            Some(entered) => {
                let whose = capitalised(&active.roster().who(entered.seat).possessive());
                self.draw_naming(
                    canvas,
                    foot,
                    &format!(" {whose} name: "),
                    &entered.score.name,
                    tone,
                );
            }
            None => self.buttons.draw_row(canvas, foot, tone),
        }
    }

    /// The figures, the remarks, and a last row with an offer, or else the rank and the series or the seed.
    fn words(
        &self,
        canvas: &Canvas,
        width: u16,
        active: &ActiveGame,
    ) -> Vec<(String, ratatui::style::Style)> {
        let figures = columns(&explain::figure_rows(&self.ending, active.roster()));
        let widest = figures.iter().map(|row| canvas.width(row)).max().unwrap_or(0);
        let has_heading = figures.len() > self.ending.summary.figures.len();
        let figure = |(index, row): (usize, &String)| {
            let padding = " ".repeat((widest - canvas.width(row)).into());
            (format!("{row}{padding}"), if has_heading && index == 0 { BOLD } else { PLAIN })
        };
        let remarks = self
            .ending
            .summary
            .remarks
            .iter()
            .filter(|remark| !matches!(remark, Passage::Picture { .. }));
        let remarks = remarks
            .flat_map(|remark| canvas.theme.glyphs.wrap(remark.words(), width))
            .map(|row| (row, PLAIN));
        let is_plain = self.ending.entered.is_empty()
            && self.ending.rated.is_none()
            && active.peers().is_none();
        let tone = if is_plain { Tone::Grey } else { Tone::Yellow };
        let peers = active.peers().filter(|peers| !peers.is_watching());
        let waiting = peers.filter(|peers| peers.awaits_agreement());
        let last = match peers.and_then(Peers::offer) {
            Some(offer) => (format!("  ★ {offer}! ★  "), canvas.theme.fill(Tone::Green)),
            None if waiting.is_some_and(Peers::has_absentees) => {
                ("Another game needs everybody, and somebody has left.".to_owned(), PLAIN)
            }
            None if waiting.is_some_and(|peers| !peers.is_cut_off()) => {
                ("Waiting for everyone to agree...".to_owned(), canvas.theme.strong(Tone::Yellow))
            }
            None => (self.standing(active), canvas.theme.strong(tone)),
        };
        figures.iter().enumerate().map(figure).chain(remarks).chain([last]).collect()
    }

    fn standing(&self, active: &ActiveGame) -> String {
        let places = self.ending.entered.iter().filter_map(|entered| self.ending.place(entered));
        let places: Vec<String> = places.map(|place| format!("No. {}", place + 1)).collect();
        let notes = [
            self.ending.rated.map(|rated| rated.words()),
            (!places.is_empty()).then(|| format!("{} in the top ten", list(places, "and"))),
            active
                .peers()
                .and_then(Peers::series_in_words)
                .or(active.seed().map(|seed| format!("seed {seed}"))),
        ];
        notes.into_iter().flatten().collect::<Vec<_>>().join(" · ")
    }

    fn draw_naming(
        &self,
        canvas: &mut Canvas,
        area: Rect,
        question: &str,
        offered: &str,
        tone: Tone,
    ) {
        let place = centred(area, canvas.width(question) + 25, 3);
        let inside = canvas.border(place, Border::Double, canvas.theme.ink(tone));
        let x = canvas.put_within(inside, question, PLAIN);
        let field = Rect { x, width: inside.right() - x, ..inside };
        if self.name.text().is_empty() {
            canvas.put_within(field, offered, canvas.theme.ink(Tone::Grey));
        }
        self.name.draw(canvas, field, BOLD);
    }
}

#[cfg(test)]
mod tests {
    use ratatui::buffer::Buffer;

    use super::*;
    use crate::arcade::ending::Entered;
    use crate::catalog::with_examples;
    use crate::engine::{Seat, Seed};
    use crate::playable::{Log, Phase};
    use crate::store::scores::Score;
    use crate::tui::tests::{arcade, random_game};

    /// What the frame leaves of a window of 80×24.
    const INSIDE: Rect = Rect::new(0, 0, 78, 21);

    fn unnamed() -> Entered {
        let (name, date, aids) = Default::default();
        let score = Score { name, score: 1, seconds: 1, date, seed: Seed(1), aids };
        Entered { seat: Seat::FIRST, score, needs_name: true }
    }

    #[test]
    fn every_line_of_words_has_a_row_to_itself_whatever_is_added() {
        let home = tempfile::tempdir().unwrap();
        let (arcade, log) = (arcade(&home, false), Log::default());
        for game in with_examples() {
            let mut active = arcade.load(random_game(game, 1)).unwrap().whole().unwrap();
            for (remarks, is_naming) in (0..5).flat_map(|count| [(count, false), (count, true)]) {
                let mut ending = Ending::of(&active);
                let remark = |number| Passage::Prose(format!("A trophy or a medal, {number}."));
                ending.summary.remarks.extend((0..remarks).map(remark));
                ending.entered.extend(is_naming.then(unnamed));
                let mut result = ResultScreen::new(ending, &active, &[], Instant::now());
                let mut buffer = Buffer::empty(INSIDE);
                let mut canvas = Canvas::new(&mut buffer, arcade.theme());
                result.draw(&mut canvas, INSIDE, &mut active, Moment::new(&log, Phase::Settled));
                let words = result.words(&canvas, INSIDE.width - 2, &active);
                let text = |row: Rect| row.positions().map(|at| buffer[at].symbol()).collect();
                let rows: Vec<String> = INSIDE.rows().map(text).collect();
                for (line, _) in words {
                    let is_alone = rows.iter().any(|row| row.trim() == line.trim());
                    assert!(is_alone, "{}: {line}\n{}", game.info.id, rows.join("\n"));
                }
            }
        }
    }
}
