//! The pictures in an AVIF, decoded by ffmpeg. It gets them bare: its versions differ in what they make of the container.

use std::borrow::Cow;
use std::io::{self, Write};
use std::path::Path;
use std::process::{Child, Command, Output, Stdio};
use std::thread;

use heifer::heifer_isobmff::boxes::ColorInfo;
use image::RgbaImage;

use crate::assets::load::source::MAX_PIXELS;
use crate::error::{Error, Result};

/// Begins each frame of a stream, and is left out in a file.
const TEMPORAL_DELIMITER: [u8; 2] = [0x12, 0];

/// A picture of this size for each frame. `colors` overrule what the frames say.
pub fn decode(
    frames: &[Cow<[u8]>],
    (width, height): (u32, u32),
    colors: Option<&ColorInfo>,
    file: &Path,
) -> Result<Vec<RgbaImage>> {
    let mut filter: String = format!("scale={width}:{height}:flags=bicubic+accurate_rnd+full_chroma_int");
    if let Some(&ColorInfo::Nclx { matrix, full_range, .. }) = colors {
        let matrix: &str = match matrix {
            1 => "bt709",
            9 | 10 => "bt2020",
            _ => "bt601",
        };
        filter += &format!(":in_color_matrix={matrix}:in_range={}", if full_range { "full" } else { "limited" });
    }
    let mut command: Command = Command::new("ffmpeg");
    command.args([
        "-loglevel",
        "error",
        "-max_pixels",
        &MAX_PIXELS.to_string(),
        "-f",
        "ivf",
        "-i",
        "-",
        "-vf",
        &filter,
    ]);
    command.args(["-frames:v", &frames.len().to_string(), "-pix_fmt", "rgba", "-f", "rawvideo", "-"]);
    let output: Output = run(&mut command, frames).map_err(|cause| {
        let remedy: &str = "install it, or convert the picture to JPEG or PNG";
        Error::file(
            file,
            format_args!("an AVIF picture needs ffmpeg, which does not start ({}); {remedy}", cause.kind()),
        )
    })?;
    let bytes: usize = 4 * width as usize * height as usize;
    if output.stdout.len() != bytes * frames.len() {
        let log: Cow<str> = String::from_utf8_lossy(&output.stderr);
        let said: &str = log.lines().next().unwrap_or("it gave no reason");
        return Err(Error::file(
            file,
            format_args!("ffmpeg cannot decode it ({said}); copy it again, or save it as JPEG"),
        ));
    }
    Ok(output.stdout.chunks(bytes).filter_map(|pixels| RgbaImage::from_raw(width, height, pixels.to_vec())).collect())
}

fn run(command: &mut Command, frames: &[Cow<[u8]>]) -> io::Result<Output> {
    let mut ffmpeg: Child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
    let input = ffmpeg.stdin.take().expect("stdin is piped");
    thread::scope(|scope| {
        // If it stops reading, its own words say why.
        scope.spawn(|| write_ivf(input, frames));
        ffmpeg.wait_with_output()
    })
}

/// The plainest container, here with no size and one frame a second.
fn write_ivf(mut to: impl Write, frames: &[Cow<[u8]>]) -> io::Result<()> {
    to.write_all(b"DKIF\0\0\x20\0AV01")?;
    to.write_all([0, 1, 1, frames.len() as u32, 0].map(u32::to_le_bytes).as_flattened())?;
    frames.iter().zip(0_u64..).try_for_each(|(frame, time)| {
        let length: u32 = (TEMPORAL_DELIMITER.len() + frame.len()) as u32;
        to.write_all(&[&length.to_le_bytes()[..], &time.to_le_bytes(), &TEMPORAL_DELIMITER, frame].concat())
    })
}
