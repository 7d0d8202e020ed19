//! Running ffmpeg so that it can always be stopped. Its pipes are served by threads that nothing waits for, since a
//! stalled ffmpeg blocks them for good.

use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use super::job::Progress;
use crate::error::{Error, Result};

/// How soon a wait notices that it should end.
const POLL: Duration = Duration::from_millis(10);
/// For a question that ffmpeg answers at once.
const PATIENCE: Duration = Duration::from_secs(20);
const LINES_QUOTED: usize = 3;

/// Killed when dropped.
pub struct Ffmpeg<'a> {
    process: Child,
    file: &'a Path,
    /// Every wait ends with this function's error, as soon as it gives one.
    go_on: &'a dyn Fn() -> Result<()>,
    input: Option<Sender<Vec<u8>>>,
    taken: Receiver<()>,
    output: Receiver<String>,
    log: Receiver<String>,
}

/// The names of the encoders in this build of ffmpeg. Errors are about `file`.
pub fn encoders(file: &Path, progress: &Progress) -> Result<Vec<String>> {
    let start: Instant = Instant::now();
    let go_on = || match start.elapsed() < PATIENCE {
        true => progress.check(file),
        false => Err(Error::file(file, "ffmpeg does not answer; install it again, or write a .gif or .apng")),
    };
    let mut ffmpeg: Ffmpeg = Ffmpeg::start(Command::new("ffmpeg").args(["-hide_banner", "-encoders"]), file, &go_on)?;
    ffmpeg.finish()?;
    let listing: String = ffmpeg.receive(&ffmpeg.output)?.unwrap_or_default();
    Ok(listing.lines().filter_map(|line| line.split_whitespace().nth(1)).map(str::to_owned).collect())
}

impl<'a> Ffmpeg<'a> {
    pub fn start(command: &mut Command, file: &'a Path, go_on: &'a dyn Fn() -> Result<()>) -> Result<Self> {
        let command: &mut Command = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut process: Child = command.spawn().map_err(|cause| cannot_start(file, &cause))?;
        let mut stdin = process.stdin.take().expect("stdin is piped");
        let ((input, pieces), (confirm, taken)) = (mpsc::channel::<Vec<u8>>(), mpsc::channel());
        thread::spawn(move || pieces.iter().all(|piece| stdin.write_all(&piece).is_ok() && confirm.send(()).is_ok()));
        let output: Receiver<String> = collect(process.stdout.take().expect("stdout is piped"));
        let log: Receiver<String> = collect(process.stderr.take().expect("stderr is piped"));
        Ok(Self { process, file, go_on, input: Some(input), taken, output, log })
    }

    /// Returns once ffmpeg has taken the bytes.
    pub fn feed(&mut self, bytes: Vec<u8>) -> Result<()> {
        if self.input.as_ref().is_some_and(|input| input.send(bytes).is_ok()) && self.receive(&self.taken)?.is_some() {
            return Ok(());
        }
        // If it failed, its own words say more.
        self.finish()?;
        Err(Error::file(self.file, "ffmpeg stopped before the clip's end, and gave no reason"))
    }

    /// Ends its input, and waits for it to succeed.
    pub fn finish(&mut self) -> Result<()> {
        self.input = None;
        let status: ExitStatus = loop {
            match self.process.try_wait().map_err(|cause| Error::file(self.file, cause))? {
                Some(status) => break status,
                None => (self.go_on)().map(|()| thread::sleep(POLL))?,
            }
        };
        if status.success() {
            return Ok(());
        }
        let log: String = self.receive(&self.log)?.unwrap_or_default();
        let said: Vec<&str> = log.lines().take(LINES_QUOTED).map(str::trim).collect();
        Err(Error::file(self.file, format_args!("ffmpeg failed ({status}): {}", said.join("; "))))
    }

    /// `None` if the sender has gone.
    fn receive<T>(&self, from: &Receiver<T>) -> Result<Option<T>> {
        loop {
            match from.recv_timeout(POLL) {
                Err(RecvTimeoutError::Timeout) => (self.go_on)()?,
                outcome => return Ok(outcome.ok()),
            }
        }
    }
}

impl Drop for Ffmpeg<'_> {
    fn drop(&mut self) {
        // These fail only if it has ended already.
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

/// All that comes through a pipe, once it is closed. Left unread, it would fill and stall ffmpeg.
fn collect(mut pipe: impl Read + Send + 'static) -> Receiver<String> {
    let (sender, text) = mpsc::channel();
    thread::spawn(move || {
        let mut bytes: Vec<u8> = Vec::new();
        _ = pipe.read_to_end(&mut bytes);
        sender.send(String::from_utf8_lossy(&bytes).into_owned())
    });
    text
}

fn cannot_start(file: &Path, cause: &io::Error) -> Error {
    let cause = match cause.kind() {
        ErrorKind::NotFound => "is not on PATH".to_owned(),
        _ => format!("does not start ({cause})"),
    };
    Error::file(file, format!("this format needs ffmpeg, which {cause}; install it, or write a .gif or .apng"))
}
