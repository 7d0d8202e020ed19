//! The level that an H.264 stream declares. Left alone, x264 chooses it by size alone, and then exceeds its bit rate.

/// From Table A-1 of the standard: the level, blocks of 16 x 16 a second and a frame, kbit/s, and the buffer in kbit.
const LEVELS: [(&str, f64, f64, u32, u32); 7] = [
    ("3.1", 108_000.0, 3600.0, 14_000, 14_000),
    ("4.0", 245_760.0, 8192.0, 20_000, 25_000),
    ("4.1", 245_760.0, 8192.0, 50_000, 62_500),
    ("4.2", 522_240.0, 8704.0, 50_000, 62_500),
    ("5.0", 589_824.0, 22_080.0, 135_000, 135_000),
    ("5.1", 983_040.0, 36_864.0, 240_000, 240_000),
    ("5.2", 2_073_600.0, 36_864.0, 240_000, 240_000),
];

/// The options for the lowest level with room for the clip, and for a cap that holds the stream to it. A cap would
/// overrule the quality of a loop's join, so a loop gets more room instead. A clip that is too large for every level that
/// devices play gets no options.
pub fn options(size: [u32; 2], fps: f64, loops: bool) -> String {
    // About twice the worst case: a loop of choppy water in rain needs 1.3 bits a pixel.
    let bits_a_pixel: f64 = if loops { 2.5 } else { 0.75 };
    let [across, down] = size.map(|side| f64::from(side.div_ceil(16)));
    let blocks: f64 = across * down;
    let holding = LEVELS.iter().filter(|(_, a_second, a_frame, ..)| {
        blocks * fps <= *a_second && blocks <= *a_frame && across.max(down).powi(2) <= 8.0 * a_frame
    });
    let kilobits: f64 = 0.256 * blocks * fps * bits_a_pixel;
    let level = holding.clone().find(|(.., rate, _)| f64::from(*rate) >= kilobits).or(holding.max_by_key(|it| it.3));
    match level {
        Some((name, ..)) if loops => format!("-level {name}"),
        Some((name, .., rate, buffer)) => format!("-level {name} -maxrate {rate}k -bufsize {buffer}k"),
        None => String::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_level_has_room_for_the_size_and_the_bit_rate() {
        assert_eq!(options([320, 180], 30.0, false), "-level 3.1 -maxrate 14000k -bufsize 14000k");
        assert!(options([1920, 1080], 30.0, false).starts_with("-level 4.1 "));
        assert_eq!(options([1920, 1080], 30.0, true), "-level 5.1");
        assert_eq!(options([3840, 2160], 60.0, true), "-level 5.2");
        assert_eq!(options([7680, 4320], 30.0, false), "");
    }
}
