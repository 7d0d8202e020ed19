//! Ctrl-C, `kill` and a closed terminal. They end the program at once, unless a file is being written:
//! then they wait until its draft has been finished or cleared away.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

use std::sync::Arc;

pub use system::cancellable;

use crate::error::Result;

/// Runs a short piece of `work` to its end, whatever signal comes meanwhile.
pub fn uninterrupted<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    cancellable(&Arc::default(), work)
}
