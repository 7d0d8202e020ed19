//! The words, numbers and names within a statement.

/// Control characters count, since files are found padded with zeros or ended by Ctrl+Z.
fn is_blank(byte: &u8) -> bool {
    *byte <= b' '
}

pub fn words(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    line.split(is_blank).filter(|word| !word.is_empty())
}

/// The first word, and what follows it.
pub fn split_keyword(statement: &[u8]) -> (&[u8], &[u8]) {
    let statement = &statement[statement.iter().take_while(|byte| is_blank(byte)).count()..];
    statement.split_at(statement.iter().position(is_blank).unwrap_or(statement.len()))
}

/// Pasting and joining files leaves no-break spaces and byte-order marks among the words.
pub fn blank_invisibles(statement: &mut Vec<u8>) {
    if !statement.is_ascii() {
        let blanked = |text: &str| text.replace(['\u{a0}', '\u{feff}'], " ").into_bytes();
        *statement = statement.utf8_chunks().flat_map(|it| [&blanked(it.valid()), it.invalid()].concat()).collect();
    }
}

/// A row of numbers without its comment. The `#` in Microsoft's `-1.#IND00` and `1.#QNAN` starts none.
pub fn uncommented(numbers: &[u8]) -> &[u8] {
    let starts_comment = |&at: &usize| !numbers[..at].ends_with(b"1.");
    &numbers[..memchr::memchr_iter(b'#', numbers).find(starts_comment).unwrap_or(numbers.len())]
}

/// Whether a word is digits with at most a minus sign and a point, and so needs no repair.
pub fn is_plain_number(word: &[u8]) -> bool {
    let word = word.strip_prefix(b"-").unwrap_or(word);
    let digits = word.iter().filter(|byte| byte.is_ascii_digit()).count();
    digits > 0 && (digits == word.len() || (digits + 1 == word.len() && word.contains(&b'.')))
}

/// A finite number, which may have a decimal comma or be followed by a comma.
pub fn number(word: &[u8]) -> Option<f64> {
    let word = str::from_utf8(word).ok()?;
    let parsed = word.parse().or_else(|_| word.trim_end_matches(',').replace(',', ".").parse());
    parsed.ok().filter(|value: &f64| value.is_finite())
}

/// The rest of a statement as one name, spaces and all. The format has no encoding, so names are matched as bytes.
pub fn raw_name(rest: &[u8]) -> &[u8] {
    let rest: &[u8] = &rest[rest.iter().take_while(|byte| is_blank(byte)).count()..];
    &rest[..rest.iter().rposition(|byte| !is_blank(byte)).map_or(0, |last| last + 1)]
}

pub fn name(rest: &[u8]) -> String {
    String::from_utf8_lossy(raw_name(rest)).into_owned()
}

/// A name without quotes or what may be a comment. Try the whole name first: 3ds Max writes `Material #25`.
pub fn bare(name: &str) -> &str {
    let is_comment = |&at: &usize| {
        name[..at].ends_with([' ', '\t']) && !name[at + 1..].starts_with(|next: char| next.is_ascii_digit())
    };
    let end = name.match_indices('#').map(|(at, _)| at).find(is_comment).unwrap_or(name.len());
    name[..end].trim().trim_matches('"')
}
