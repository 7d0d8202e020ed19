//! SIGINT, SIGTERM and SIGHUP.

use std::ffi::c_int;
use std::io;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};

use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
use signal_hook::{SigId, flag, low_level};

use crate::error::{Error, Result};
use crate::terminal;

static HANDLERS: LazyLock<io::Result<Handlers>> = LazyLock::new(Handlers::install);

struct Handlers {
    signals: Vec<c_int>,
    /// How many threads are writing a file.
    writers: Mutex<usize>,
    /// True while none is.
    are_fatal: Arc<AtomicBool>,
    /// The signal that is waiting, or 0.
    received: Arc<AtomicUsize>,
}

/// Runs `work`, which must stop soon after a signal has set `cancelled`. The program then dies of that signal.
pub fn cancellable<T>(cancelled: &Arc<AtomicBool>, work: impl FnOnce() -> Result<T>) -> Result<T> {
    let handlers: &Handlers = HANDLERS.as_ref().map_err(Error::new)?;
    let register = |signal: &c_int| flag::register(*signal, cancelled.clone());
    let hooks: Vec<SigId> = handlers.signals.iter().map(register).collect::<io::Result<_>>().map_err(Error::new)?;
    let _writer: Writer<'_> = Writer::begin(handlers, hooks);
    work().inspect_err(|error| {
        // The caller will not live to report it.
        if handlers.received.load(SeqCst) != 0 {
            terminal::error(error);
        }
    })
}

impl Handlers {
    fn install() -> io::Result<Self> {
        let signals: Vec<c_int> = [SIGINT, SIGTERM].into_iter().chain(hangup()).collect();
        let (are_fatal, received): (Arc<AtomicBool>, Arc<AtomicUsize>) = (Arc::new(true.into()), Arc::default());
        for &signal in &signals {
            flag::register_usize(signal, received.clone(), signal as usize)?;
            flag::register_conditional_default(signal, are_fatal.clone())?;
        }
        Ok(Self { signals, writers: Mutex::new(0), are_fatal, received })
    }

    fn writers(&self) -> MutexGuard<'_, usize> {
        self.writers.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Holds signals back for as long as it lives.
struct Writer<'a> {
    handlers: &'a Handlers,
    hooks: Vec<SigId>,
}

impl<'a> Writer<'a> {
    fn begin(handlers: &'a Handlers, hooks: Vec<SigId>) -> Self {
        *handlers.writers() += 1;
        handlers.are_fatal.store(false, SeqCst);
        Self { handlers, hooks }
    }
}

impl Drop for Writer<'_> {
    fn drop(&mut self) {
        self.hooks.drain(..).for_each(|hook| _ = low_level::unregister(hook));
        let mut writers: MutexGuard<'_, usize> = self.handlers.writers();
        *writers -= 1;
        self.handlers.are_fatal.store(*writers == 0, SeqCst);
        if let (0, signal @ 1..) = (*writers, self.handlers.received.load(SeqCst)) {
            // A shell's loop stops only if its command died of the signal; an exit status is not enough.
            low_level::emulate_default_handler(signal as c_int).ok();
        }
    }
}

/// SIGHUP, unless `nohup` has set it to be ignored, which a handler would undo.
fn hangup() -> Option<c_int> {
    let status: String = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored: Option<&str> = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let is_ignored: bool = match ignored.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok()) {
        Some(mask) => mask >> (SIGHUP - 1) & 1 == 1,
        // Where there is no /proc: `nohup` also takes stderr away from the terminal.
        None => !io::IsTerminal::is_terminal(&io::stderr()),
    };
    (!is_ignored).then_some(SIGHUP)
}
