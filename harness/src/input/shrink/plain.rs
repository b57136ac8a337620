//! Makes what is left of a text plain: words become `a`, digits `0`, and other characters the first of
//! their sort that still fails. Without this, one bug would end as `x/`, `m/` or `w/` by chance.

use std::collections::BTreeMap;
use std::ops::Range;

use super::{Answer, Shrinker, Stop};
use crate::input::edits::edited;
use crate::input::tokens::{Class, PLAIN_LETTERS, Token};

/// The plainest comes first. Each stands for a sort of character that programs treat apart.
const LADDER: [&str; 7] = ["a", "A", "é", "É", "ß", "中", "😀"];
/// In a longer input, the first tokens stand for the rest.
const MOST_TOKENS: usize = 200;
/// A reference that takes no letter for any number among this many first tokens seldom takes one later.
const MOST_REFUSED: usize = 8;

impl Shrinker<'_> {
    pub(super) fn make_plain(&mut self) -> Result<(), Stop> {
        for at in 0..MOST_TOKENS {
            // A token's place is found anew each time, since the last edit may have moved it.
            let all = self.tokens();
            let Some(Token { class, span, character }) = all.get(at).cloned() else { break };
            let old = self.current.bytes[span.clone()].to_vec();
            let equals: Vec<Range<usize>> = all
                .into_iter()
                .map(|token| token.span)
                .filter(|other| self.current.bytes[other.clone()].eq_ignore_ascii_case(&old))
                .collect();
            // In a long run of one value, the first few stand for the rest.
            if equals.iter().position(|other| *other == span) > Some(2) {
                continue;
            }
            let plainer: Vec<&str> = match class {
                // An empty name is as good as any in JSON.
                Class::Word => {
                    let letters = PLAIN_LETTERS.chunks(1).flat_map(str::from_utf8);
                    let names = self.is_json.then_some("").into_iter().chain(letters);
                    names.take_while(|new| new.as_bytes() != old).collect()
                }
                Class::Foreign | Class::Invalid => {
                    LADDER.into_iter().take_while(|new| !new.starts_with(character) || old.len() > new.len()).collect()
                }
                Class::Symbol => vec!["a", "b", "A"],
                Class::Space if character == ' ' || (character == '\n' && self.form.ends_with_newline) => Vec::new(),
                Class::Space => vec!["a", "b", " "],
                // A number that stands alone has been lowered already, and may be a count.
                Class::Number if equals.iter().any(|one| self.current.tokens.contains(one)) => Vec::new(),
                Class::Number => ["0", "1", "2"].into_iter().take_while(|new| new.as_bytes() != old).collect(),
            };
            match class {
                _ if self.replace_by_first(&span, &equals, &plainer)? => {}
                Class::Word => self.make_letters_plain(span)?,
                Class::Number => self.lower_digits(span)?,
                _ => {}
            }
        }
        Ok(())
    }

    /// Where a letter does as well as a digit or as the space between two words, it takes their place. A bug that
    /// needs a text of some length would otherwise end as `aaaaa`, `00000` or `a a a`.
    pub(super) fn make_letters(&mut self) -> Result<(), Stop> {
        if self.kept_counts().into_iter().any(|count| !self.current.text(count).starts_with(b"00")) {
            return Ok(());
        }
        for (at, Token { class, span, .. }) in self.tokens().into_iter().take(MOST_TOKENS).enumerate() {
            let is_in_words = |around: &[u8]| matches!(around, [b'a'..=b'z', b' ', b'a'..=b'z']);
            let around = self.current.bytes.get(span.start.saturating_sub(1)..=span.end);
            if class != Class::Number && !around.is_some_and(is_in_words) {
                continue;
            }
            if self.apply(vec![(span.clone(), vec![b'a'; span.len()])])? || class != Class::Number {
                continue;
            }
            // It may be needed as one of a pair.
            if self.make_equals_letters(&span)? {
                return Ok(());
            }
            if self.current.bytes.iter().any(u8::is_ascii_alphabetic) {
                // Its sign or its point may be needed. With a letter in front, they are tokens of their own.
                self.apply(vec![(span.start..span.start + 1, b"a".to_vec())])?;
            } else if at >= MOST_REFUSED {
                break;
            }
        }
        Ok(())
    }

    /// Puts a letter in the place of this token and of the next one that is equal to it.
    fn make_equals_letters(&mut self, span: &Range<usize>) -> Result<bool, Stop> {
        let bytes = &self.current.bytes;
        let mut later = self.tokens().into_iter().map(|token| token.span).filter(|one| one.start > span.start);
        let Some(equal) = later.find(|one| bytes[one.clone()] == bytes[span.clone()]) else { return Ok(false) };
        self.apply(vec![(span.clone(), b"a".to_vec()), (equal, b"a".to_vec())])
    }

    /// A token that stands twice may be needed as a pair, so it is first replaced in all its places at once.
    /// Where it is in another letter case, it stays so: `g G` becomes `a A`.
    fn replace_by_first(
        &mut self,
        span: &Range<usize>,
        equals: &[Range<usize>],
        plainer: &[&str],
    ) -> Result<bool, Stop> {
        for new in plainer {
            for spans in [equals, std::slice::from_ref(span)] {
                let edit = |other: &Range<usize>| {
                    let is_equal = self.current.bytes[other.clone()] == self.current.bytes[span.clone()];
                    (
                        other.clone(),
                        if is_equal { new.as_bytes().to_vec() } else { new.as_bytes().to_ascii_uppercase() },
                    )
                };
                if self.apply(spans.iter().map(edit).collect())? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// `a` and `b` stand for the vowels and the consonants.
    fn make_letters_plain(&mut self, word: Range<usize>) -> Result<(), Stop> {
        // A program may treat a word in capitals as one in small letters, and a mixed one otherwise.
        self.apply(vec![(word.clone(), self.current.bytes[word.clone()].to_ascii_lowercase())])?;
        for at in word {
            let old = self.current.bytes[at];
            let plainer = [b'a', b'b', old.to_ascii_lowercase(), b'A', b'B'].into_iter().take_while(|&new| new != old);
            for new in plainer {
                if self.apply(vec![(at..at + 1, vec![new])])? {
                    break;
                }
            }
        }
        Ok(())
    }

    /// A way out of a dead end: a character that is needed in several places, as each is in `to toto`, becomes a plain
    /// letter in all of them. It stays where the reference insists on it, as in a command.
    pub(super) fn rename_a_character(&mut self) -> Result<bool, Stop> {
        let (bytes, tokens) = (self.current.bytes.clone(), self.tokens_of_a_short_input());
        let is_as_written = |one: &Token| one.character.is_ascii() && bytes[one.span.start] == one.character as u8;
        let places = tokens.into_iter().filter(is_as_written).flat_map(|one| one.span);
        let mut by_character = BTreeMap::<u8, Vec<Range<usize>>>::new();
        for at in places.filter(|&at| !b"a\n".contains(&bytes[at])) {
            if (self.test)(&edited(&bytes, vec![(at..at + 1, b"a".to_vec())]))? != Answer::Invalid {
                by_character.entry(bytes[at]).or_default().push(at..at + 1);
            }
        }
        let renamings = by_character.iter().flat_map(|(old, places)| {
            let plainer = PLAIN_LETTERS.iter().take_while(move |new| *new != old);
            plainer.map(|&new| places.iter().map(|place| (place.clone(), vec![new])).collect())
        });
        self.apply_first(renamings.collect())
    }

    /// Moving a number toward zero gets stuck where only scattered values fail. It is also no use for one that must
    /// keep its width, as those of a date do. So digits are deleted and lowered one by one.
    fn lower_digits(&mut self, mut number: Range<usize>) -> Result<(), Stop> {
        let is_fixed = self.kept_counts().into_iter().any(|count| self.current.tokens[count] == number);
        if is_fixed
            || number.len() == 1 && self.current.tokens.contains(&number)
            || self.apply(vec![(number.clone(), b"0".to_vec())])?
        {
            return Ok(());
        }
        let before = self.current.bytes.len();
        self.delete_runs(number.start, vec![1; number.len()], 1)?;
        number.end -= before - self.current.bytes.len();
        for at in number {
            for digit in (b'0'..self.current.bytes[at])
                .take_while(|_| self.current.bytes[at].is_ascii_digit())
                .collect::<Vec<_>>()
            {
                if self.apply(vec![(at..at + 1, vec![digit])])? {
                    break;
                }
            }
        }
        Ok(())
    }
}
