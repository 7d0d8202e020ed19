//! Results go to stdout and all else to stderr. Unlike `println!`, nothing here panics on a closed pipe.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::assets::Report;
use crate::error::{Error, Result};
use crate::terminal::{self, printable};

const BAR_INTERVAL: Duration = Duration::from_millis(200);

pub fn print(result: impl AsRef<[u8]>) -> Result<()> {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(result.as_ref()).and_then(|()| stdout.flush()) {
        // A reader such as `head` has had all it wants.
        Err(cause) if cause.kind() != ErrorKind::BrokenPipe => Err(Error::new(format!("stdout: {cause}"))),
        _ => Ok(()),
    }
}

pub fn say(kind: &str, message: impl Display) {
    terminal::say(format_args!("{kind}: {message}"));
}

/// Runs `load`, with a bar if it is slow, and prints its warnings.
pub fn loading<T>(load: impl FnOnce(&Report) -> T) -> T {
    let report = Report::default();
    let update = |bar: &ProgressBar| {
        if let Some((file, share)) = report.progress() {
            bar.set_message(printable(&file.file_name().unwrap_or_default().to_string_lossy()));
            bar.set_length(100);
            bar.set_position((share * 100.0) as u64);
        }
    };
    let loaded = with_bar("Reading {msg} {wide_bar} {pos}%", update, || load(&report));
    report.take_warnings().iter().for_each(|warning| say("warning", warning));
    loaded
}

/// Runs `work` while another thread calls `update` on a bar. Quick work shows none, nor does a
/// stderr that is not a terminal.
pub fn with_bar<T>(template: &str, update: impl Fn(&ProgressBar) + Send, work: impl FnOnce() -> T) -> T {
    let (working, ended) = mpsc::channel::<()>();
    thread::scope(|scope| {
        scope.spawn(move || {
            let style = ProgressStyle::with_template(template).expect("the template is a constant");
            let bar = ProgressBar::no_length().with_style(style);
            while ended.recv_timeout(BAR_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                update(&bar);
            }
            bar.finish_and_clear();
        });
        let _working = working;
        work()
    })
}
