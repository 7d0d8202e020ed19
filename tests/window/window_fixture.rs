//! The real program on a display of its own, worked by xdotool.
//!
//! Nothing here waits for a set time: each wait is for something that the program shows or says.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use image::{Rgb, RgbImage};
use tempfile::TempDir;

pub const SIZE: [u32; 2] = [640, 600];
/// The scene file that the window opens.
pub const SCENE: &str = "demo.toml";
/// Reached only by a test that fails.
const PATIENCE: Duration = Duration::from_secs(120);

/// A child, and the signal that ends it with the test.
pub struct Process(Child, &'static str);

impl Process {
    fn signal(&mut self, name: &str) {
        if let Ok(None) = self.0.try_wait() {
            Command::new("sh").args(["-c", &format!("kill -s {name} {}", self.0.id())]).status().ok();
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.signal(self.1);
        self.0.wait().ok();
    }
}

/// The working folder of a test.
pub struct Folder(TempDir);

impl Folder {
    pub fn with_scene(scene: &str) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write(SCENE, scene);
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// In one step, as editors save.
    pub fn write(&self, name: &str, text: &str) {
        fs::write(self.path("draft"), text).unwrap();
        fs::rename(self.path("draft"), self.path(name)).unwrap();
    }

    pub fn picture(&self, name: &str) -> RgbImage {
        image::open(self.path(name)).unwrap().into_rgb8()
    }

    /// The program, with no display.
    pub fn command(&self) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_mirrorpool"));
        command.current_dir(self.0.path()).env_remove("DISPLAY");
        command.env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
        command
    }

    /// What a subcommand prints.
    pub fn run(&self, arguments: &[&str]) -> String {
        let output = self.command().args(arguments).output().unwrap();
        assert!(output.status.success(), "{arguments:?}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    /// The scene file as `render` draws it at the window's size.
    pub fn render(&self, flags: &[&str]) -> RgbImage {
        let size = format!("{}x{}", SIZE[0], SIZE[1]);
        self.run(&[&["render", SCENE, "--size", &size, "-o", "wanted.png"], flags].concat());
        self.picture("wanted.png")
    }
}

pub struct WindowFixture {
    program: Process,
    _server: Process,
    display: String,
    window: String,
    pub folder: Folder,
}

impl WindowFixture {
    /// The window on `scene`, paused: it then draws at full quality however slow the machine is.
    pub fn open(scene: &str) -> Self {
        Self::open_in(Folder::with_scene(scene), &[])
    }

    pub fn open_in(folder: Folder, flags: &[&str]) -> Self {
        let mut server = Command::new("Xvfb");
        server.args(["-displayfd", "1", "-screen", "0", "800x700x24", "-nolisten", "tcp", "-noreset", "-nocursor"]);
        server.arg("-fbdir").arg(folder.path("")).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut server = Process(server.spawn().expect("window tests need Xvfb; tests/run installs it"), "TERM");
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        assert!(!number.is_empty(), "Xvfb did not start");
        let display = format!(":{}", number.trim());

        let mut program = folder.command();
        program.args([SCENE, "--size", &format!("{}x{}", SIZE[0], SIZE[1])]).args(flags);
        program.env("DISPLAY", &display).env("WINIT_X11_SCALE_FACTOR", "1");
        let program = Process(program.stderr(File::create(folder.path("stderr")).unwrap()).spawn().unwrap(), "KILL");
        let mut window = Self { program, _server: server, display, window: String::new(), folder };
        window.window =
            window.wait_for("the window", |window| window.ask(&["search", "--onlyvisible", "--name", "mirrorpool"]));
        window.act(&format!("windowfocus --sync {} mousemove 1 1 key space", window.window));
        window.wait_for_title("demo.toml, paused - mirrorpool");
        window
    }

    /// Runs xdotool commands. The window's top left corner is the screen's.
    pub fn act(&self, commands: &str) {
        self.ask(&commands.split(' ').collect::<Vec<_>>()).unwrap_or_else(|| panic!("xdotool {commands} failed"));
    }

    /// Types into the dialog that is open, and presses Enter.
    pub fn answer(&self, text: &str) {
        self.ask(&["type", text]).unwrap();
        self.act("key Return");
    }

    /// Another program, which offers `text` on the clipboard for as long as it lives.
    pub fn copy(&mut self, text: &str) -> Process {
        let xclip = |window: &Self, flag: &str| {
            let mut command = Command::new("xclip");
            command.args(["-selection", "clipboard", flag]).env("DISPLAY", &window.display).stderr(Stdio::null());
            command
        };
        let owner = xclip(self, "-quiet").stdin(Stdio::piped()).stdout(Stdio::null()).spawn();
        let mut owner = Process(owner.expect("window tests need xclip; tests/run installs it"), "TERM");
        owner.0.stdin.take().unwrap().write_all(text.as_bytes()).unwrap();
        self.wait_for("the clipboard", |window| {
            xclip(window, "-out").output().ok().filter(|it| it.stdout == text.as_bytes())
        });
        owner
    }

    pub fn drag(&self, [x, y]: [u32; 2], [to_x, to_y]: [u32; 2]) {
        self.act(&format!("mousemove {x} {y} mousedown 1 mousemove {to_x} {to_y} mouseup 1"));
    }

    pub fn resize(&self, [width, height]: [u32; 2]) {
        self.act(&format!("windowsize --sync {} {width} {height}", self.window));
    }

    /// Saves the scene, which then holds all the input so far, and gives its every key.
    pub fn save(&mut self) -> toml::Value {
        let saves =
            |window: &Self| window.said().lines().filter(|it| it.starts_with("Saved") && it.ends_with(SCENE)).count();
        let before = saves(self);
        self.act("key ctrl+s");
        self.wait_for("the scene to be saved", |window| (saves(window) > before).then_some(()));
        toml::Value::Table(self.folder.run(&["scene", SCENE]).parse().unwrap())
    }

    /// All that the program has written to stderr.
    pub fn said(&self) -> String {
        self.folder.read("stderr")
    }

    pub fn wait_to_hear(&mut self, words: &str) {
        self.wait_for(words, |window| window.said().contains(words).then_some(()));
    }

    pub fn wait_for_title(&mut self, title: &str) {
        self.wait_for(title, |window| window.ask(&["getwindowname", &window.window]).filter(|found| found == title));
    }

    /// Waits until the window shows `wanted`, between the cards at its top and its bottom.
    pub fn wait_to_see(&mut self, wanted: &RgbImage) {
        self.wait_for("the picture", |window| (difference(&window.screen(), wanted) < 0.001).then_some(()));
    }

    pub fn wait_for<T>(&mut self, what: &str, mut found: impl FnMut(&Self) -> Option<T>) -> T {
        let start = Instant::now();
        loop {
            if let Some(found) = found(self) {
                return found;
            }
            let ended = self.program.0.try_wait().unwrap();
            if ended.is_some() || start.elapsed() > PATIENCE {
                let name = std::thread::current().name().unwrap_or_default().replace(':', "-");
                let shot = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}.png"));
                self.screen().save(&shot).unwrap();
                panic!("waited for {what}; see {}. Exit: {ended:?}. Messages:\n{}", shot.display(), self.said());
            }
            sleep(Duration::from_millis(50));
        }
    }

    pub fn terminate(&mut self) {
        self.program.signal("TERM");
    }

    pub fn wait_for_exit(&mut self) -> ExitStatus {
        let start = Instant::now();
        loop {
            if let Some(status) = self.program.0.try_wait().unwrap() {
                return status;
            }
            assert!(start.elapsed() < PATIENCE, "the program goes on. Messages:\n{}", self.said());
            sleep(Duration::from_millis(50));
        }
    }

    /// Quits, and checks that nothing went wrong but the `errors` that the test provoked.
    pub fn quit(mut self, errors: usize) {
        self.act("key ctrl+q");
        assert!(self.wait_for_exit().success(), "{}", self.said());
        assert_eq!(self.said().lines().filter(|line| line.starts_with("error")).count(), errors, "{}", self.said());
    }

    /// Changes whenever one of the program's threads has run.
    pub fn activity(&self) -> Vec<String> {
        let threads = fs::read_dir(format!("/proc/{}/task", self.program.0.id())).unwrap();
        let statuses = threads.filter_map(|thread| fs::read_to_string(thread.ok()?.path().join("status")).ok());
        statuses.map(|status| status.lines().filter(|line| line.contains("ctxt_switches")).collect()).collect()
    }

    /// The window's part of the screen, which Xvfb keeps in an XWD file.
    pub fn screen(&self) -> RgbImage {
        let bytes = fs::read(self.folder.path("Xvfb_screen0")).unwrap();
        let field = |index: usize| u32::from_be_bytes(bytes[4 * index..][..4].try_into().unwrap()) as usize;
        let (header, row, colors) = (field(0), field(12), field(19));
        RgbImage::from_fn(SIZE[0], SIZE[1], |x, y| {
            let pixel = &bytes[header + 12 * colors + y as usize * row + 4 * x as usize..];
            Rgb([pixel[2], pixel[1], pixel[0]])
        })
    }

    fn ask(&self, arguments: &[&str]) -> Option<String> {
        let output = Command::new("xdotool").args(arguments).env("DISPLAY", &self.display).output();
        let output = output.expect("window tests need xdotool; tests/run installs it");
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
    }
}

/// The share of pixels that differ, in the rows that no card covers.
pub fn difference(one: &RgbImage, other: &RgbImage) -> f64 {
    let pixels: Vec<_> = (230..430).flat_map(|y| (0..SIZE[0]).map(move |x| (x, y))).collect();
    let differs = |at: &&(u32, u32)| (0..3).any(|channel| one[**at][channel].abs_diff(other[**at][channel]) > 2);
    pixels.iter().filter(differs).count() as f64 / pixels.len() as f64
}
