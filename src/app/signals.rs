//! Ctrl-C and `kill`. They end the program at once, unless an export must first clear away its half file.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

pub struct Signals {
    are_fatal: Arc<AtomicBool>,
    received: Arc<AtomicUsize>,
}

impl Signals {
    pub fn new() -> io::Result<Self> {
        let signals = Self { are_fatal: Arc::new(true.into()), received: Arc::default() };
        for signal in [SIGINT, SIGTERM] {
            flag::register_conditional_default(signal, signals.are_fatal.clone())?;
            flag::register_usize(signal, signals.received.clone(), signal as usize)?;
        }
        Ok(signals)
    }

    pub fn put_off(&self, is_put_off: bool) {
        self.are_fatal.store(!is_put_off, SeqCst);
    }

    pub fn is_one_waiting(&self) -> bool {
        self.received.load(SeqCst) != 0
    }

    /// Dies of the signal that was put off, if there is one, as the shell expects.
    pub fn deliver(&self) -> io::Result<()> {
        match self.received.load(SeqCst) {
            0 => Ok(()),
            signal => low_level::emulate_default_handler(signal as i32),
        }
    }
}
