//! The things in an input that languages tend to treat differently, and what is plain in their place.

use std::fmt;

use unicode_normalization::char::is_combining_mark;

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Feature {
    /// A character above U+FFFF.
    Astral,
    CombiningMark,
    ForeignSpace,
    ForeignDigit,
    /// A letter such as `ß` or `İ`, whose other case is not one letter like it.
    SpecialCase,
    /// Any letter beyond ASCII that has another case.
    ForeignCase,
    NonAscii,
    NotUtf8,
    /// 2^53 or more in size.
    Huge,
    /// 2^31 or more.
    Beyond32Bits,
    /// 2^15 or more, so that a sum or a product may pass 2^31.
    Large,
    Negative,
    Zero,
    /// Written with a decimal point or an exponent.
    Fraction,
    LeadingZero,
    /// An empty string, array, object or input.
    Empty(&'static str),
    /// `null`, `true` or `false`.
    Literal(&'static str),
    RepeatedKey,
    FinalNewline,
    NoFinalNewline,
    /// White space beyond one space between two words and one newline after a line.
    SurplusSpace,
    /// An ASCII character that is no letter and no digit.
    Symbol(char),
    Capital,
    /// A run of ASCII letters and digits, in lower case. It may be a keyword.
    Word(Box<str>),
}

impl Feature {
    /// The features of one character, the most specific first.
    pub fn of_character(c: char) -> Vec<Self> {
        if c.is_ascii() {
            let symbol = (!c.is_ascii_alphanumeric()).then_some(Self::Symbol(c));
            return symbol.or(c.is_ascii_uppercase().then_some(Self::Capital)).into_iter().collect();
        }
        let others: String = c.to_lowercase().chain(c.to_uppercase()).collect();
        let is_special =
            others.chars().count() > 2 || others.contains(|other: char| other.is_ascii()) || "Σςǅ".contains(c);
        let features = [
            (c > '\u{ffff}', Self::Astral),
            (is_combining_mark(c), Self::CombiningMark),
            (c.is_whitespace() || c == '\u{feff}', Self::ForeignSpace),
            (c.is_numeric(), Self::ForeignDigit),
            (is_special, Self::SpecialCase),
            (others.contains(|other| other != c), Self::ForeignCase),
            (true, Self::NonAscii),
        ];
        features.into_iter().filter_map(|(has, feature)| has.then_some(feature)).collect()
    }

    pub fn of_number(text: &str) -> Vec<Self> {
        let (size, digits) = (text.parse::<f64>().unwrap_or(1.0).abs(), text.trim_start_matches('-').as_bytes());
        let features = [
            (size >= 2_f64.powi(53), Self::Huge),
            (size >= 2_f64.powi(31), Self::Beyond32Bits),
            (size >= 2_f64.powi(15), Self::Large),
            (text.starts_with('-'), Self::Negative),
            (size == 0.0, Self::Zero),
            (text.contains(['.', 'e', 'E']), Self::Fraction),
            (matches!(digits, [b'0', b'0'..=b'9', ..]), Self::LeadingZero),
        ];
        features.into_iter().filter_map(|(has, feature)| has.then_some(feature)).collect()
    }

    /// Whether everything that has this feature has `other` too.
    pub fn implies(&self, other: &Self) -> bool {
        use Feature::*;
        self == other
            || matches!(
                (self, other),
                (Astral | CombiningMark | ForeignSpace | ForeignDigit | SpecialCase | ForeignCase, NonAscii)
                    | (SpecialCase, ForeignCase)
                    | (Huge, Beyond32Bits)
                    | (Huge | Beyond32Bits, Large)
            )
    }

    /// Whether it may well belong to the input's syntax, so that it cannot be taken out at will.
    pub fn may_be_syntax(&self) -> bool {
        matches!(self, Self::Symbol(_) | Self::Capital | Self::Word(_))
    }

    pub fn is_of_a_character(&self) -> bool {
        self.implies(&Self::NonAscii) || matches!(self, Self::Symbol(_) | Self::NotUtf8)
    }

    /// What could stand in the place of `old`, which has this feature, so that the feature is gone
    /// and as little else as possible changes. `character` is what `old` means, if it is one.
    pub(super) fn substitutes(&self, old: &str, character: Option<char>) -> Vec<String> {
        let all = |texts: &[&str]| texts.iter().map(|text| (*text).to_owned()).collect();
        let signed = |sizes: &[&str]| {
            sizes.iter().map(|size| format!("{}{size}", if old.starts_with('-') { "-" } else { "" })).collect()
        };
        let is_cased = character.is_some_and(|c| Self::of_character(c).contains(&Self::ForeignCase));
        let accented = if character.is_some_and(char::is_uppercase) { "É" } else { "é" };
        match self {
            Self::Astral | Self::SpecialCase if is_cased => all(&[accented]),
            Self::Astral | Self::SpecialCase | Self::CombiningMark | Self::ForeignDigit | Self::ForeignCase => {
                all(&["中"])
            }
            Self::ForeignSpace => all(&["中", " "]),
            Self::NonAscii if character.is_some_and(char::is_whitespace) => all(&[" ", "q"]),
            Self::NonAscii if character.is_some_and(char::is_uppercase) => all(&["Q", "q"]),
            Self::NonAscii | Self::NotUtf8 => all(&["q", "1", " "]),
            Self::Symbol(c) if c.is_ascii_control() => all(&[" ", "q"]),
            Self::Symbol(_) => all(&["q", "1"]),
            Self::Capital => character.map(|c| c.to_ascii_lowercase().to_string()).into_iter().collect(),
            Self::Huge => signed(&["4503599627370497", "4000000000"]),
            Self::Beyond32Bits => signed(&["2147483647", "1999999999"]),
            Self::Large => signed(&["7", "32767"]),
            Self::Negative => all(&[old.trim_start_matches('-')]),
            Self::Zero => all(&["1", "2", "7"]),
            Self::Fraction => vec![format!("{:.0}", old.parse::<f64>().unwrap_or(1.0).trunc()), "3".to_owned()],
            Self::LeadingZero => vec![old.parse::<f64>().unwrap_or(1.0).to_string()],
            Self::Empty("string") => all(&["\"q\""]),
            Self::Empty("array") => all(&["[1]", "[\"q\"]"]),
            Self::Empty("object") => all(&["{\"q\":1}", "{\"q\":\"q\"}"]),
            Self::Empty(_) => all(&["1", "q"]),
            Self::Literal("null") => all(&["1", "\"q\""]),
            Self::Literal(truth) => all(&[if *truth == "true" { "false" } else { "true" }]),
            Self::RepeatedKey => vec![format!("\"q{}", &old[1..])],
            Self::FinalNewline | Self::SurplusSpace => all(&[""]),
            Self::NoFinalNewline => all(&["\n"]),
            Self::Word(_) => {
                ["a", "z"].map(|letter| letter.repeat(old.len())).into_iter().filter(|new| new != old).collect()
            }
        }
    }
}

impl fmt::Display for Feature {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Astral => "a character above U+FFFF",
            Self::CombiningMark => "a combining mark",
            Self::ForeignSpace => "white space beyond ASCII",
            Self::ForeignDigit => "a digit beyond ASCII",
            Self::SpecialCase => "a letter with special case rules",
            Self::ForeignCase => "a letter beyond ASCII that has case",
            Self::NonAscii => "a character beyond ASCII",
            Self::NotUtf8 => "text that is not valid Unicode",
            Self::Huge => "a number of 2^53 or more in size",
            Self::Beyond32Bits => "a number of 2^31 or more in size",
            Self::Large => "a large number",
            Self::Negative => "a negative number",
            Self::Zero => "a zero",
            Self::Fraction => "a number with a decimal point or an exponent",
            Self::LeadingZero => "a number with a leading zero",
            Self::Empty(what) => return write!(f, "an empty {what}"),
            Self::Literal(word) => return write!(f, "the value {word}"),
            Self::RepeatedKey => "a repeated key",
            Self::FinalNewline => "the final newline",
            Self::NoFinalNewline => "the lack of a final newline",
            Self::SurplusSpace => "extra white space",
            Self::Symbol(' ') => "a space",
            Self::Symbol(c) if c.is_ascii_control() => return write!(f, "the character U+{:04X}", u32::from(*c)),
            Self::Symbol(c) => return write!(f, "the character `{c}`"),
            Self::Capital => "a capital letter",
            Self::Word(word) => return write!(f, "the word `{word}`"),
        })
    }
}
