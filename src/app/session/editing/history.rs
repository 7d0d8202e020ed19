//! The edits that can be undone and redone, and whether any of them is work that has not been saved.

use std::mem::Discriminant;

use crate::app::session::action::Action;
use crate::scene::Settings;

const MAX_UNDOS: usize = 500;

/// What an undo or a redo goes back to.
pub enum Change {
    /// A scene, and the number of the last piece of work that it holds.
    Scene(Box<Settings>, u64),
    /// A stroke of the brush. The painting keeps it.
    Stroke,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Direction {
    Undo,
    Redo,
}

/// How an action's change to the scene is recorded.
#[derive(Clone, Copy)]
pub struct Edit {
    /// Actions of this kind make one edit, until the next press of a key or a button.
    pub gesture: Option<Discriminant<Action>>,
    /// Whether losing it deserves a question. Looking around and trying switches do not.
    pub is_work: bool,
}

#[derive(Default)]
pub struct History {
    undos: Vec<Change>,
    redos: Vec<Change>,
    gesture: Option<Discriminant<Action>>,
    /// Pieces of work are numbered: the last one made, the last that the scene holds, and the last that was saved.
    made: u64,
    held: u64,
    saved: u64,
}

impl History {
    /// The next change starts an edit of its own.
    pub fn end_gesture(&mut self) {
        self.gesture = None;
    }

    pub fn record(&mut self, before: Settings, Edit { gesture, is_work }: Edit) {
        if gesture.is_none() || gesture != self.gesture {
            self.push(Change::Scene(before.into(), self.held));
        }
        self.gesture = gesture;
        if is_work {
            self.made += 1;
            self.held = self.made;
        }
    }

    pub fn record_stroke(&mut self) {
        self.push(Change::Stroke);
    }

    /// For when the painting that held them has gone.
    pub fn forget_strokes(&mut self) {
        for changes in [&mut self.undos, &mut self.redos] {
            changes.retain(|change| !matches!(change, Change::Stroke));
        }
    }

    pub fn can(&self, direction: Direction) -> bool {
        !(if direction == Direction::Undo { &self.undos } else { &self.redos }).is_empty()
    }

    /// Moves one edit back or forth from the scene as it is `now`, and gives what to go to.
    pub fn travel(&mut self, direction: Direction, now: &Settings) -> Option<Change> {
        self.end_gesture();
        let (from, to): (&mut Vec<Change>, &mut Vec<Change>) = match direction {
            Direction::Undo => (&mut self.undos, &mut self.redos),
            Direction::Redo => (&mut self.redos, &mut self.undos),
        };
        // An edit whose file failed to load has changed nothing.
        let change: Change = std::iter::from_fn(|| from.pop())
            .find(|change| !matches!(change, Change::Scene(scene, _) if **scene == *now))?;
        to.push(match &change {
            Change::Scene(_, work) => Change::Scene(now.clone().into(), std::mem::replace(&mut self.held, *work)),
            Change::Stroke => Change::Stroke,
        });
        Some(change)
    }

    /// Every scene that an undo or a redo can lead to.
    pub fn scenes(&mut self) -> impl Iterator<Item = &mut Settings> {
        self.undos.iter_mut().chain(&mut self.redos).filter_map(|change| match change {
            Change::Scene(scene, _) => Some(&mut **scene),
            Change::Stroke => None,
        })
    }

    pub fn mark_saved(&mut self) {
        self.saved = self.held;
    }

    pub fn has_unsaved_work(&self) -> bool {
        self.held != self.saved
    }

    fn push(&mut self, change: Change) {
        if self.undos.len() == MAX_UNDOS {
            self.undos.remove(0);
        }
        self.undos.push(change);
        self.redos.clear();
        self.end_gesture();
    }
}
