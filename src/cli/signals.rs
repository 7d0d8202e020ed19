//! Ctrl-C and `kill` first let an export clear its draft away, and then take their usual course.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

use super::console;
use crate::error::{Error, Result};

/// Runs `work`, which must watch `cancelled`.
pub fn deferred(cancelled: &Arc<AtomicBool>, work: impl FnOnce() -> Result<()>) -> Result<()> {
    let received: Arc<AtomicUsize> = Arc::default();
    for signal in [SIGINT, SIGTERM] {
        flag::register_usize(signal, received.clone(), signal as usize).map_err(Error::new)?;
        flag::register(signal, cancelled.clone()).map_err(Error::new)?;
    }
    let outcome = work();
    if let signal @ 1.. = received.load(SeqCst) {
        if let Err(error) = &outcome {
            console::say("error", error);
        }
        // A shell's loop stops only if its command died of the signal; an exit status is not enough.
        low_level::emulate_default_handler(signal as i32).map_err(Error::new)?;
    }
    outcome
}
