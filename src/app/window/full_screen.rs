//! Keeping the session and the window agreed on full screen, which the system can enter and leave too.

#[derive(Default)]
pub struct FullScreen {
    /// What the session said at the last frame.
    was_wanted: bool,
}

impl FullScreen {
    /// Gives the mode to ask of the window, if the session has changed its wish. Otherwise the wish follows the window.
    pub fn agree(&mut self, wanted: &mut bool, actual: bool) -> Option<bool> {
        let request: Option<bool> = (*wanted != self.was_wanted).then_some(*wanted);
        *wanted = request.unwrap_or(actual);
        self.was_wanted = *wanted;
        request
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escape_leaves_a_full_screen_that_the_system_entered() {
        let (mut mode, mut wanted) = (FullScreen::default(), false);
        assert_eq!((mode.agree(&mut wanted, true), wanted), (None, true));
        wanted = false;
        assert_eq!(mode.agree(&mut wanted, true), Some(false));
        assert_eq!((mode.agree(&mut wanted, false), wanted), (None, false));
    }
}
