//! A story being played by typing.

use std::sync::Arc;

use crate::engine::Refusal;
use crate::games::jacques::library::{Place, SHIPPED, playable};
use crate::games::jacques::parser::{Heard, Listener, Numbers, Situation};
use crate::games::jacques::story::{AfterDeath, Choice, Id, Leads, Position, Scene, Source, Story};

pub struct Player {
    pub story: Arc<Story>,
    pub at: Position,
    pub checkpoint: Position,
    pub came_from: Option<Id<Scene>>,
    pub listener: Listener,
    pub numbers: Numbers,
}

pub fn jacques() -> Player {
    Player::of("magic-jacques")
}

pub fn low_water() -> Player {
    Player::of("low-water")
}

/// The Last Resort, after these choices.
pub fn last_resort(ids: &str) -> Player {
    let mut player = Player::of("last-resort");
    for id in ids.split_whitespace() {
        let choice = *player.story.ids.choices.get(id).expect(id);
        assert!(player.story.is_open(choice, &player.at), "{id}");
        player.make(choice);
    }
    player
}

impl Player {
    /// A story of format 2, whose first scene is called `room`.
    pub fn in_story(top: &str, rest: &str) -> Self {
        let text =
            format!("format=2\ntitle='T'\n{top}\nstage.s={{ scene='room', hints='H.' }}\n{rest}");
        Self::new(playable(Source { path: "t.toml".into(), text }).unwrap().into())
    }

    pub fn new(story: Arc<Story>) -> Self {
        let (at, listener, numbers) = (story.start(), Listener::default(), Numbers::AreMoves);
        Self { story, checkpoint: at.clone(), at, came_from: None, listener, numbers }
    }

    pub fn of(name: &str) -> Self {
        let &(name, bytes) = SHIPPED.iter().find(|story| story.0 == name).unwrap();
        Self::new(Place::Shipped(name, bytes).open().unwrap().into())
    }

    /// One scene, called `room`, with this in it.
    pub fn in_room(holding: &str, room: &str) -> Self {
        let text = format!(
            "format=1\ntitle='T'\nholding={holding}\nstage.s.scene='room'\n[scene.room]\n{room}"
        );
        Self::new(playable(Source { path: "t.toml".into(), text }).unwrap().into())
    }

    pub fn situation(&self) -> Situation<'_> {
        Situation::new(&self.story, &self.at, self.came_from)
    }

    pub fn make(&mut self, choice: Id<Choice>) {
        let (from, (at, leads)) = (self.at.scene, self.story.follow(&self.at, choice));
        let before = std::mem::replace(&mut self.at, at);
        match leads {
            Leads::Nowhere | Leads::Ending(_) => return,
            Leads::Scene(_) => self.came_from = Some(from),
            Leads::Stage(_) => (self.checkpoint, self.came_from) = (self.at.clone(), None),
            Leads::Death(_) if self.story.after_death == AfterDeath::Move => self.at = before,
            Leads::Death(_) => (self.at, self.came_from) = (self.checkpoint.clone(), None),
        }
        self.listener.leave_scene();
    }

    pub fn hear(&mut self, line: &str) -> Result<Heard, Refusal> {
        let here = Situation::new(&self.story, &self.at, self.came_from);
        self.listener.hear(here, line, self.numbers)
    }

    /// The ids of the choices that were made, or else what was said.
    pub fn told(&self, heard: &Result<Heard, Refusal>) -> String {
        match heard {
            Ok(Heard { choices, .. }) if !choices.is_empty() => {
                let ids: Vec<_> = choices.iter().map(|&id| &*self.story.choices[id].id).collect();
                ids.join(" ")
            }
            Ok(Heard { command: Some(command), .. }) => format!("{command:?}"),
            Ok(Heard { say, options, .. }) => [&say[..], options].concat().join(" | "),
            Err(refusal) => refusal.to_string(),
        }
    }

    /// What the first command of a line comes to. Nothing moves.
    pub fn ask(&mut self, line: &str) -> String {
        let heard = self.hear(line);
        self.told(&heard)
    }

    /// Carries out a whole line, as the arcade would.
    pub fn enter(&mut self, line: &str) -> Vec<Result<Heard, Refusal>> {
        let (mut steps, mut next) = (Vec::new(), Some(line.to_owned()));
        while let Some(line) = next.take() {
            let heard = self.hear(&line);
            if let Ok(heard) = &heard {
                heard.choices.iter().for_each(|&choice| self.make(choice));
                next.clone_from(&heard.rest);
            }
            steps.push(heard);
        }
        steps
    }

    /// Carries out lines that have ` / ` between them, and tells each step of the last.
    pub fn run(&mut self, lines: &str) -> Vec<String> {
        let steps = lines.split(" / ").map(|line| self.enter(line)).collect::<Vec<_>>().pop();
        steps.unwrap().iter().map(|heard| self.told(heard)).collect()
    }

    #[track_caller]
    pub fn play(&mut self, lines: &str) -> &mut Self {
        for line in lines.split(" / ") {
            let id = self.ask(line);
            self.make(*self.story.ids.choices.get(&id).expect(&id));
        }
        self
    }

    #[track_caller]
    pub fn expect(&mut self, wanted: &str, lines: &[&str]) {
        let mut wrong = Vec::new();
        for line in lines {
            self.listener.drop_question();
            let got = self.ask(line);
            wrong.extend((!got.contains(wanted)).then(|| format!("\"{line}\" gave: {got}")));
        }
        assert!(wrong.is_empty(), "wanted \"{wanted}\"\n{}", wrong.join("\n"));
    }

    /// None of the lines makes a move or offers one.
    #[track_caller]
    pub fn expect_no_move(&mut self, lines: &[&str]) {
        let mut wrong = Vec::new();
        for line in lines {
            self.listener.drop_question();
            let got = self.ask(line);
            let is_move = got.contains("Do you mean") || self.story.ids.choices.contains_key(&got);
            wrong.extend(is_move.then(|| format!("\"{line}\" gave: {got}")));
        }
        assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    }
}
