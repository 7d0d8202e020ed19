//! Ctrl-C in a console, which Windows reports on a thread of its own.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, LazyLock, Mutex, PoisonError, RwLock, Weak};

use crate::error::{Error, Result};

/// STATUS_CONTROL_C_EXIT.
const INTERRUPTED: i32 = 0xC000_013A_u32 as i32;

static HANDLER: LazyLock<Result<(), ctrlc::Error>> = LazyLock::new(|| ctrlc::set_handler(interrupt));
/// Each thread that is writing a file holds this for reading.
static WRITERS: RwLock<()> = RwLock::new(());
static FLAGS: Mutex<Vec<Weak<AtomicBool>>> = Mutex::new(Vec::new());

/// Runs `work`, which must stop soon after Ctrl-C has set `cancelled`. The program then ends.
pub fn cancellable<T>(cancelled: &Arc<AtomicBool>, work: impl FnOnce() -> Result<T>) -> Result<T> {
    HANDLER.as_ref().map_err(Error::new)?;
    FLAGS.lock().unwrap_or_else(PoisonError::into_inner).push(Arc::downgrade(cancelled));
    let _writer = WRITERS.read();
    work()
}

fn interrupt() {
    let flags = FLAGS.lock().unwrap_or_else(PoisonError::into_inner);
    flags.iter().filter_map(Weak::upgrade).for_each(|flag| flag.store(true, SeqCst));
    let _no_writers = WRITERS.write();
    std::process::exit(INTERRUPTED);
}
