//! The solved tables on this machine: found, made when they are wanted, and remade when damaged.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::position::Variant;
use super::solver::{Solution, cost};
use crate::engine::{Cancelled, Progress, Refusal};
use crate::store::Home;

/// Shared by every game of a visit, so that no block is read twice, and so that a table that
/// couldn't be saved is solved only once.
static OPEN: Mutex<BTreeMap<PathBuf, Arc<Solution>>> = Mutex::new(BTreeMap::new());

/// Held while solving, so that two games that want the same table don't both make it.
static SOLVING: Mutex<()> = Mutex::new(());

#[derive(Clone, Debug)]
pub struct Cache {
    variant: Variant,
    path: PathBuf,
    pub may_solve: bool,
}

impl Cache {
    pub fn new(variant: Variant, home: &Home) -> Self {
        let name = format!("ur-{}-{}.table", variant.rules.name, variant.pieces());
        Self { variant, path: home.cache.join(name), may_solve: home.may_solve }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether there is a table with no damage that has been noticed yet.
    pub fn is_ready(&self) -> bool {
        self.peek(|_| ()).is_some()
    }

    /// What must be told before the table is made, if that is a large task. It is refused where it
    /// may not be made, or can't be.
    pub fn cost(&self) -> Result<Option<String>, Refusal> {
        let (rules, pieces) = (self.variant.rules.name, self.variant.pieces());
        match (self.is_ready(), self.may_solve) {
            (true, _) => Ok(None),
            (_, true) => cost::of_solving(self.variant, &self.path),
            (_, false) => Err(Refusal::new(format!(
                "The master and reviews need this game solved. A new server solves the usual one in \
                 its first minute, and only the host can start another, with: arcade solve ur --rules {rules} --pieces {pieces}"
            ))),
        }
    }

    /// An answer from the table, if there is one and all that was read of it is sound.
    pub fn peek<T>(&self, ask: impl FnOnce(&Solution) -> T) -> Option<T> {
        let solution = self.open()?;
        let answer = ask(&solution);
        (!solution.is_damaged()).then_some(answer)
    }

    /// An answer from the table, which is solved first if it is missing or damaged.
    pub fn consult<T>(
        &self,
        progress: &Progress,
        ask: impl Fn(&Solution) -> T,
    ) -> Result<T, Cancelled> {
        if let Some(answer) = self.peek(&ask) {
            return Ok(answer);
        }
        if !self.may_solve {
            return Err(Cancelled);
        }
        let _solving = lock(&SOLVING);
        match self.peek(&ask) {
            Some(answer) => Ok(answer),
            // A table that can't be saved still plays.
            None => self.rebuild(progress).map(|(solution, _saved)| ask(&solution)),
        }
    }

    /// Solves the game afresh, and says whether the table could be saved.
    pub fn rebuild(
        &self,
        progress: &Progress,
    ) -> Result<(Arc<Solution>, io::Result<()>), Cancelled> {
        let solution = Arc::new(Solution::solve(self.variant, progress)?);
        let saved = solution.save(&self.path);
        // A game reads a few hundred blocks, so the file serves in far less memory.
        let reopened = saved.as_ref().ok().and_then(|()| Solution::open(self.variant, &self.path));
        let kept = reopened.map_or_else(|| Arc::clone(&solution), Arc::new);
        lock(&OPEN).insert(self.path.clone(), kept);
        Ok((solution, saved))
    }

    fn open(&self) -> Option<Arc<Solution>> {
        let mut open = lock(&OPEN);
        if !open.contains_key(&self.path) {
            open.insert(self.path.clone(), Arc::new(Solution::open(self.variant, &self.path)?));
        }
        open.get(&self.path).cloned()
    }
}

/// Neither lock guards anything that a panic could leave half done.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
