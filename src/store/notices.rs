//! Trouble with files never stops a game. It is noted here, and each thing is told once.

use std::sync::{Arc, Mutex};

use crate::engine::{Failure, Waker};

/// Warnings from any thread, for the front end to show.
#[derive(Clone, Default)]
pub struct Notices(Arc<Mutex<Board>>);

#[derive(Default)]
struct Board {
    all: Vec<String>,
    told: usize,
    writing_failed: bool,
    first_warning: Option<String>,
    has_loss: bool,
    wake: Option<Waker>,
}

impl Notices {
    pub fn add(&self, warning: String) {
        if let Ok(mut board) = self.0.lock() {
            board.first_warning.get_or_insert_with(|| warning.clone());
        }
        self.inform(warning);
    }

    /// A file that was asked for isn't as it should be, so the run ends as a failure.
    pub fn add_loss(&self, warning: String) {
        if let Ok(mut board) = self.0.lock() {
            board.has_loss = true;
        }
        self.add(warning);
    }

    pub fn has_loss(&self) -> bool {
        self.0.lock().is_ok_and(|board| board.has_loss)
    }

    pub fn first_warning(&self) -> Option<String> {
        self.0.lock().ok()?.first_warning.clone()
    }

    /// Tells of something that is no trouble.
    pub fn inform(&self, notice: String) {
        if let Ok(mut board) = self.0.lock()
            && !board.all.contains(&notice)
        {
            board.all.push(notice);
            if let Some(wake) = &board.wake {
                wake();
            }
        }
    }

    /// A notice from another thread must be shown although no key is pressed.
    pub fn wake_with(&self, wake: Waker) {
        if let Ok(mut board) = self.0.lock() {
            board.wake = Some(wake);
        }
    }

    /// Only the first is noted: a full disk fails every write.
    pub fn writing_failed(&self, failure: &Failure) {
        let is_first = self
            .0
            .lock()
            .is_ok_and(|mut board| !std::mem::replace(&mut board.writing_failed, true));
        // Whoever is kept to one folder has nowhere else to save.
        if is_first && super::quota::is_limited() {
            self.add(format!("{failure} Play goes on without saving."));
        } else if is_first {
            self.add(format!("{failure} Play goes on without saving; to keep a game elsewhere, use the command save FILE."));
        }
    }

    /// Those not yet told.
    pub fn take(&self) -> Vec<String> {
        let Ok(mut board) = self.0.lock() else { return Vec::new() };
        let count = board.all.len();
        let told = std::mem::replace(&mut board.told, count);
        board.all[told..].to_vec()
    }
}
