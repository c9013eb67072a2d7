//! Draws a game in its frame, and whatever covers it.

use ratatui::layout::Rect;

use super::talk::Talk;
use super::{Overlay, Play};
use crate::active_game::{ActiveGame, CLAIM, Invitation, Peers};
use crate::arcade::daily::Daily;
use crate::art::{BOLD, Border, Canvas, PLAIN, Sign, Tone, centred};
use crate::engine::Seat;
use crate::playable::{Command, Key, command};
use crate::store::settings::Preference;
use crate::tui::frame::{BACK, CHOOSE, Chrome, MOVE};
use crate::tui::page::Context;
use crate::tui::widgets::{draw_panel, draw_progress};

const CANCEL: Command = Command::keyed(Key::Esc, "cancel", "");
const YES: Command = Command::keyed(Key::Char('y'), "yes", "");

impl Play {
    pub(super) fn chrome(&self, cx: &Context) -> Chrome {
        let (active, moment) = (&self.active, self.moment(&self.log, cx.now));
        let shows_result = self.shows_result(cx.now);
        let notes = [
            self.deferred.as_ref().map(|_| "pausing".to_owned()),
            active.presenter.pending_reply().map(|_| "thinking".to_owned()),
            Daily::of(active).map(|(_, par)| format!("par {par}")),
            active.peers().map(|peers| peers.notes().join(" · ")),
            Some(active.presenter.caption(moment))
                .filter(|_| active.peers().and_then(Peers::invitation).is_none()),
        ];
        let notes: Vec<String> =
            notes.into_iter().flatten().filter(|note| !note.is_empty()).collect();
        let is_reading = active.game.is_adventure
            && !shows_result
            && self.overlay.is_none()
            && !cx.is_on(Preference::StoryClicks);
        Chrome {
            accent: active.presenter.accent(moment),
            is_copyable: active.peers().and_then(Peers::invitation).is_some() || is_reading,
            ..Chrome::of(active.game, notes.join(" · "), self.keys(cx))
        }
    }

    fn keys(&self, cx: &Context) -> Vec<Command> {
        if let Some(invitation) = self.active.peers().and_then(Peers::invitation) {
            let leave = if invitation.outlasts_the_visit { BACK } else { CANCEL };
            return [invitation.choices, vec![leave]].concat();
        }
        let yes = self.active.has_offer().then_some(YES);
        match (&self.overlay, &self.result) {
            _ if self.active.progress().is_some() => vec![CANCEL],
            _ if self.talk.is_open => self.active.peers().map(Talk::keys).unwrap_or_default(),
            (Some(Overlay::Pause(_)), _) => {
                vec![MOVE, CHOOSE, Command::keyed(Key::Char('q'), "quit", ""), BACK]
            }
            (Some(Overlay::Typing), _) => vec![Command::keyed(Key::Enter, "do it", ""), CANCEL],
            (Some(Overlay::Answer(_)), _) => {
                yes.into_iter().chain([Command::keyed(Key::Arrows, "scroll", ""), BACK]).collect()
            }
            (Some(Overlay::HandOver(_)), _) => {
                vec![Command::keyed(Key::Enter, "ready", ""), Command { label: "menu", ..BACK }]
            }
            (None, Some(result)) if self.shows_result(cx.now) => result.keys(),
            (None, result) => {
                let mut own = self.active.presenter.keys(self.moment(&self.log, cx.now));
                own.retain(|command| self.active.works(command));
                let claim = self.active.peers().is_some_and(Peers::can_claim).then_some(CLAIM);
                let escape =
                    Command { label: if result.is_some() { "result" } else { "pause" }, ..BACK };
                let is_free = |shared: &Command| own.iter().all(|own| own.key != shared.key);
                let shared: Vec<Command> =
                    [command::HELP, escape].into_iter().filter(is_free).collect();
                yes.into_iter().chain(claim).chain(own).chain(shared).collect()
            }
        }
    }

    pub(super) fn draw(&mut self, cx: &Context, canvas: &mut Canvas, area: Rect) {
        let (moment, shows_result) = (self.moment(&self.log, cx.now), self.shows_result(cx.now));
        let tone = self.active.presenter.accent(moment);
        match (&self.overlay, self.active.peers().and_then(Peers::invitation), &mut self.result) {
            (Some(Overlay::HandOver(seat)), ..) => {
                return draw_hand_over(canvas, area, &self.active, *seat);
            }
            (_, Some(invitation), _) => {
                return draw_invitation(canvas, area, &self.active, &invitation);
            }
            (.., Some(result)) if shows_result => {
                result.draw(canvas, area, &mut self.active, moment)
            }
            _ => self.active.presenter.draw(moment, canvas, area),
        }
        if self.active.game.info.pictured.is_some() && !shows_result {
            let (x, y) = (area.right() - Sign::WIDTH, area.bottom() - Sign::HEIGHT);
            self.pause_button = Rect::new(x, y, Sign::WIDTH, Sign::HEIGHT);
            Sign::Pause.draw(canvas, self.pause_button);
        }
        match &mut self.overlay {
            Some(Overlay::Pause(dialog)) => dialog.draw(canvas, area, tone),
            Some(Overlay::Typing) => {
                let place = Rect { y: area.bottom() - 3, height: 3, ..area };
                canvas.fill(place, PLAIN);
                let inside = canvas.border(place, Border::Double, canvas.theme.ink(tone));
                let x = canvas.put(inside.x, inside.y, " : ", canvas.theme.strong(tone));
                self.command_line.draw(canvas, Rect { x, width: inside.width - 3, ..inside }, BOLD);
            }
            Some(Overlay::Answer(pager)) => {
                let rows = pager.rows(canvas.theme, 74, tone).len().min(100) as u16;
                let height = (rows + 2).min(area.height);
                let place = centred(Rect { y: area.bottom() - height, height, ..area }, 78, height);
                draw_panel(canvas, place, "", tone);
                pager.draw(canvas, centred(place, 74, height - 2), tone);
            }
            Some(Overlay::HandOver(_)) | None => {}
        }
        if self.active.peers().is_some() {
            self.talk.draw(canvas, area, &self.active, tone, cx.now);
        }
        if let Some(progress) = self.active.progress() {
            draw_progress(canvas, area, &progress, tone);
        }
    }
}

fn draw_hand_over(canvas: &mut Canvas, area: Rect, active: &ActiveGame, seat: Seat) {
    let (theme, info, area) = (canvas.theme, active.game.info, centred(area, 60, 9));
    let name = active.roster().who(seat).name().to_owned();
    canvas.picture(
        Rect { height: 3, ..area },
        info.emblem.rows(theme.glyphs),
        theme.ink(info.accent),
    );
    let words = canvas.centre(
        area,
        area.y + 5,
        &format!("  Pass the keyboard to {name}  "),
        theme.fill(info.accent),
    );
    canvas.set_focus(words.x + 2, words.y);
    canvas.centre(area, area.y + 7, "Press Enter when nobody else is looking.", PLAIN);
}

fn draw_invitation(canvas: &mut Canvas, area: Rect, active: &ActiveGame, invitation: &Invitation) {
    let (theme, info, area) = (canvas.theme, active.game.info, centred(area, 76, 17));
    canvas.picture(
        Rect { height: 3, ..area },
        info.emblem.rows(theme.glyphs),
        theme.ink(info.accent),
    );
    let heading = canvas.centre(area, area.y + 4, &invitation.awaited, BOLD);
    let Some(command) = &invitation.command else {
        canvas.set_focus(heading.x, heading.y);
        let place = Rect { y: area.y + 7, height: 3, ..area };
        canvas.centred_paragraph(place, &invitation.whereabouts, PLAIN);
        return;
    };
    canvas.centre(
        area,
        area.y + 6,
        match invitation.is_for_ssh {
            true => "Send this, for a friend to run in any terminal:",
            false => "Send this, to run or to paste into \"Join a friend\" at the menu:",
        },
        PLAIN,
    );
    canvas.centred_paragraph(
        Rect { y: area.y + 9, height: 2, ..area },
        command,
        theme.strong(info.accent),
    );
    canvas.set_focus(area.x, area.y + 9);
    canvas.centred_paragraph(
        Rect { y: area.y + 13, height: 3, ..area },
        &invitation.whereabouts,
        theme.ink(Tone::Grey),
    );
}
