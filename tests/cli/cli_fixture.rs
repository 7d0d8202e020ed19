//! An empty folder with no display, in which to run the binary.

use std::ffi::OsStr;
use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};

use image::{Rgb, RgbImage, RgbaImage};
use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_mirrorpool");

/// Quick to draw, and different in every frame: an orange bar turning on blue.
const BAR: &str = r##"
version = 1
camera = { position = [0, 0, 5], target = [0, 0, 0] }
sky = { kind = "color", color = "#2050c0" }
objects.center = { shape = "cube", scale = [1.5, 0.4, 0.4], spin = [0, 0, 90], color = "#f08020", shading = "unlit" }
"##;
pub const BAR_COLOR: [u8; 3] = [0xf0, 0x80, 0x20];
pub const SKY_COLOR: [u8; 3] = [0x20, 0x50, 0xc0];

/// A pyramid on a right triangle with legs of 2, one of its four faces left open.
pub const MODEL: &str = "v 0 0 0\nv 2 0 0\nv 0 2 0\nv 0 0 2\nf 1 3 2\nf 1 2 4\nf 1 4 3\n";

pub struct CliFixture(TempDir);

impl CliFixture {
    /// It starts with `bar.toml`.
    pub fn new() -> Self {
        let place = Self(TempDir::new().unwrap());
        place.put("bar.toml", BAR);
        place
    }

    pub fn path(&self, name: impl AsRef<OsStr>) -> PathBuf {
        self.0.path().join(name.as_ref())
    }

    pub fn put(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn put_photo(&self, name: &str, width: u32, height: u32) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        let photo = RgbImage::from_fn(width, height, |x, y| Rgb([(x * 7) as u8, (y * 11) as u8, (x * y) as u8]));
        photo.save(self.path(name)).unwrap();
    }

    pub fn picture(&self, name: &str) -> RgbaImage {
        image::open(self.path(name)).unwrap().into_rgba8()
    }

    /// The names in a folder, hidden ones too, in order.
    pub fn list(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().display().to_string()).collect();
        names.sort();
        names
    }

    pub fn program(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path()).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command
    }

    /// `arguments` are separated by spaces.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = self.program(BINARY);
        command.args(arguments.split_whitespace());
        command
    }

    /// What a successful run printed.
    pub fn run(&self, arguments: &str) -> String {
        String::from_utf8(succeed(&mut self.command(arguments)).stdout).unwrap()
    }

    pub fn render(&self, arguments: &str) -> RgbaImage {
        self.run(&format!("render {arguments} -o picture.png"));
        self.picture("picture.png")
    }
}

pub fn succeed(command: &mut Command) -> Output {
    let output = command.output().unwrap_or_else(|cause| panic!("{command:?}: {cause}"));
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    output
}

/// Asserts the status, that stdout is empty, and that stderr holds each of `words`.
pub fn refuse(command: &mut Command, status: i32, words: &[&str]) {
    let output = command.output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(status), "{command:?}: {message}");
    assert!(output.stdout.is_empty() && words.iter().all(|word| message.contains(word)), "{command:?}: {message}");
}

/// The mean difference of two pictures' samples.
pub fn difference(a: &[u8], b: &[u8]) -> f64 {
    assert_eq!(a.len(), b.len());
    a.iter().zip(b).map(|(a, b)| f64::from(a.abs_diff(*b))).sum::<f64>() / a.len() as f64
}
