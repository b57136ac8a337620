//! Turns bytes from users and their programs into text that no terminal, log or shell will act on.

use std::borrow::Cow;
use std::fmt::Write;

/// UTF-8, or UTF-16 with a byte-order mark; the mark is dropped. The error is the line at fault.
pub fn decode(bytes: impl AsRef<[u8]>) -> Result<String, usize> {
    match encoding_rs::UTF_8.decode(bytes.as_ref()) {
        (text, _, false) => Ok(text.into_owned()),
        (text, _, true) => Err(line_at(text.as_bytes(), text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0))),
    }
}

pub fn has_mark(bytes: &[u8]) -> bool {
    encoding_rs::Encoding::for_bom(bytes).is_some()
}

/// A saved file without its own byte-order mark, and as UTF-8. Any other bytes stay as they are.
pub fn unmarked(bytes: &[u8]) -> Cow<'_, [u8]> {
    let text = has_mark(bytes).then(|| decode(bytes).ok()).flatten();
    text.map_or(bytes.into(), |text| text.into_bytes().into())
}

/// The line, counted from 1, that holds the byte at `offset`.
pub fn line_at(text: &[u8], offset: usize) -> usize {
    memchr::memchr_iter(b'\n', &text[..offset]).count() + 1
}

/// Whether bytes read better in hex: more than a quarter of them are not UTF-8, or are controls below the tab.
pub fn is_binary(bytes: &[u8]) -> bool {
    let odd =
        |chunk: std::str::Utf8Chunk| chunk.invalid().len() + chunk.valid().bytes().filter(|&byte| byte < b'\t').count();
    bytes.utf8_chunks().map(odd).sum::<usize>() * 4 > bytes.len()
}

pub fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect::<Vec<_>>().join(" ")
}

/// Every byte made visible, line ends included. Distinct inputs give distinct results.
pub fn visible(bytes: &[u8]) -> String {
    escape(bytes, r"\\")
}

/// One line of prose, such as a name or a message: like [`visible`], but backslashes stay single.
pub fn plain(bytes: impl AsRef<[u8]>) -> String {
    escape(bytes.as_ref(), r"\")
}

fn escape(bytes: &[u8], backslash: &str) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        for c in chunk.valid().chars() {
            match c {
                '\\' => text.push_str(backslash),
                '\n' | '\r' | '\t' => text.extend(c.escape_default()),
                // GitHub's runner obeys `##[command]` anywhere in a line.
                '[' if text.ends_with("##") => text.push_str(r"\x5b"),
                ' '..='~' => text.push(c),
                _ if c.is_ascii() => push_hex(&mut text, c as u8),
                _ if c == '\u{fffd}' || c.escape_debug().len() > 1 => {
                    text.extend(c.escape_unicode());
                }
                _ => text.push(c),
            }
        }
        for &byte in chunk.invalid() {
            push_hex(&mut text, byte);
        }
    }
    text
}

fn push_hex(text: &mut String, byte: u8) {
    let _ = write!(text, r"\x{byte:02x}");
}

/// The first `limit` bytes, made visible and quoted, with `...` after them if there were more.
pub fn quoted(bytes: &[u8], limit: usize) -> String {
    let cut = char_start(bytes, limit);
    let more = if cut < bytes.len() { "..." } else { "" };
    format!("\"{}\"{more}", visible(&bytes[..cut]))
}

/// The nearest offset at or before `offset` that does not split a UTF-8 sequence.
pub fn char_start(bytes: &[u8], offset: usize) -> usize {
    let offset = offset.min(bytes.len());
    let is_start = |&at: &usize| bytes.get(at).is_none_or(|byte| byte & 0xc0 != 0x80);
    (offset.saturating_sub(3)..=offset).rev().find(is_start).unwrap_or(offset)
}

/// All of `bytes` if they are few, or else about `head` from their start and `tail` from their end.
pub fn both_ends(bytes: &[u8], head: usize, tail: usize) -> Vec<u8> {
    if bytes.len() <= head + tail {
        return bytes.to_vec();
    }
    [&bytes[..char_start(bytes, head)], b"\n...\n", &bytes[char_start(bytes, bytes.len() - tail)..]].concat()
}

/// A message of any number of lines. Later lines get a margin, so none can start a CI command.
pub fn block(message: &str) -> String {
    let lines = message.trim_end().lines().map(|line| plain(line.replace('\t', "    ")));
    lines.collect::<Vec<_>>().join("\n  | ")
}

/// The pieces between ASCII white space, which here includes the vertical tab, as it does in C.
pub fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    text.split(|byte| byte.is_ascii_whitespace() || *byte == 0x0b).filter(|word| !word.is_empty())
}

/// Words as a POSIX shell command.
pub fn shell<S: AsRef<str>>(words: impl IntoIterator<Item = S>) -> String {
    let quoter = shlex::Quoter::new().allow_nul(true);
    let quote = |word: S| quoter.quote(word.as_ref()).unwrap_or_default().into_owned();
    words.into_iter().map(quote).collect::<Vec<_>>().join(" ")
}

/// "1 case", "2 cases".
pub fn count(number: impl TryInto<u64>, noun: &str) -> String {
    match number.try_into().unwrap_or(u64::MAX) {
        1 => format!("1 {noun}"),
        number => format!("{number} {noun}s"),
    }
}

/// The end of an error about an unknown name: the known one that is most like it.
pub fn nearest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let name: String = name.chars().take(100).collect();
    match known.into_iter().min_by_key(|known| strsim::osa_distance(&name, known)) {
        Some(best) => format!("the nearest is `{best}`"),
        None => "there are none".to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn invisible_bytes_become_visible() {
        let bytes = b"a \t\r\n\0\x1b\xff\\ \xc3\xa9\xef\xbf\xbd\xef\xbf\xbf\xe2\x80\xae\xc2\xa0##[x]";
        assert_eq!(visible(bytes), r"a \t\r\n\x00\x1b\xff\\ é\u{fffd}\u{ffff}\u{202e}\u{a0}##\x5bx]");
    }

    #[test]
    fn no_line_of_a_block_starts_a_ci_command() {
        assert_eq!(block("failed\n::error::x\r\n"), "failed\n  | ::error::x");
    }

    #[test]
    fn a_cut_keeps_characters_whole() {
        assert_eq!(quoted("aéé".as_bytes(), 4), "\"aé\"...");
    }
}
