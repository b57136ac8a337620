//! Finds the string, character and number literals in source code. One rough reader serves all languages: a wrong
//! word costs only a few wasted inputs.

use std::sync::LazyLock;

use regex::bytes::Regex;

/// A longer literal is a message or a pattern, and only its parts are of use.
const LONGEST_WHOLE: usize = 24;
/// What stands before a string that the code compares something with.
const COMPARISONS: [&str; 6] = ["==", "!=", "case", "equals(", "With(", "with("];

#[derive(Clone, Copy)]
pub enum Syntax {
    /// Comments start with `#`.
    Script,
    JavaScript,
    /// Comments are those of C, and single quotes hold one character.
    Compiled,
}

impl Syntax {
    /// There is none for a file that is not code.
    pub fn of_ending(ending: &str) -> Option<Self> {
        match ending {
            "py" | "pyx" | "rb" | "pl" | "sh" | "awk" => Some(Self::Script),
            "js" | "cjs" | "mjs" | "ts" | "php" => Some(Self::JavaScript),
            "go" | "rs" | "java" | "kt" | "cs" | "swift" | "c" | "h" | "cc" | "cpp" | "hpp" => Some(Self::Compiled),
            _ => None,
        }
    }

    /// It matches a comment, a name, a literal in quotes (group 1), a regular expression (2) or a number (3).
    fn lexer(self) -> &'static Regex {
        fn lexer(comment: &str, quoted: &str, pattern: &str) -> Regex {
            let number = r"0[xob][0-9a-fA-F_]+|\d[\d_]*(?:\.\d+)?(?:[eE][-+]?\d+)?";
            let text = format!(r#"(?-u){comment}|[A-Za-z_]\w*|({quoted}|"(?:\\.|[^"\\\n])*")|({pattern})|({number})"#);
            Regex::new(&text).expect("the lexer's pattern is valid")
        }
        const C_COMMENT: &str = r"//.*|(?s:/\*.*?\*/)";
        const NEVER: &str = r"[a&&b]";
        static LEXERS: [LazyLock<Regex>; 3] = [
            LazyLock::new(|| lexer("#.*", r#"(?s:""".*?"""|'''.*?''')|'(?:\\.|[^'\\\n])*'"#, NEVER)),
            LazyLock::new(|| {
                lexer(C_COMMENT, r"`[^`]*`|'(?:\\.|[^'\\\n])*'", r"[(=,:] ?/(?:\\.|[^/*\\\n])(?:\\.|[^/\\\n])*/")
            }),
            LazyLock::new(|| lexer(C_COMMENT, r"`[^`]*`|'(?:\\.[^'\n]{0,8}|[^'\\\n]|[\x80-\xff]+)'", NEVER)),
        ];
        &LEXERS[self as usize]
    }
}

#[derive(Default)]
pub struct Literals {
    /// Numbers are in decimal.
    pub words: Vec<Vec<u8>>,
    /// Those of the words that the code compares something with. They are the likeliest to mean something in an input.
    pub compared: Vec<Vec<u8>>,
    /// The words of messages and other sentences. Few of them mean anything in an input.
    pub prose: Vec<Vec<u8>>,
}

impl Literals {
    pub fn of_source(code: &[u8], syntax: Syntax) -> Self {
        let mut literals = Self::default();
        for found in syntax.lexer().captures_iter(code) {
            if let Some(quoted) = found.get(1).map(|quoted| quoted.as_bytes()) {
                let quotes = if quoted.len() >= 6 && quoted[..3] == [quoted[0]; 3] { 3 } else { 1 };
                let known = literals.words.len();
                literals.add_string(&quoted[quotes..quoted.len() - quotes]);
                let before = code[..found.get_match().start()].trim_ascii_end();
                if COMPARISONS.iter().any(|sign| before.ends_with(sign.as_bytes())) {
                    literals.compared.extend_from_slice(&literals.words[known..]);
                }
            }
            literals.words.extend(found.get(2).into_iter().flat_map(|pattern| parts(pattern.as_bytes())));
            literals.words.extend(found.get(3).and_then(|number| decimal(number.as_bytes())));
        }
        literals
    }

    /// The constants in what `javap -c` prints. Bytecode has no characters, so a small integer may be either.
    pub fn of_bytecode(listing: &str) -> Self {
        let mut literals = Self::default();
        for line in listing.lines() {
            if let Some((_, string)) = line.split_once("// String ") {
                literals.add_string(string.as_bytes());
            }
            let number = match line.split_whitespace().collect::<Vec<_>>()[..] {
                [_, "bipush" | "sipush", number] | [.., "//", "int" | "long" | "float" | "double", number] => number,
                [case, target] if target.parse::<u32>().is_ok() && case != "default:" => case,
                _ => continue,
            };
            let number = number.trim_end_matches([':', 'l', 'f', 'd']);
            literals.words.push(number.into());
            literals.words.extend(number.parse().ok().filter(u8::is_ascii_graphic).map(|character| vec![character]));
        }
        literals
    }

    pub fn append(&mut self, other: Self) {
        self.words.extend(other.words);
        self.compared.extend(other.compared);
        self.prose.extend(other.prose);
    }

    fn add_string(&mut self, written: &[u8]) {
        let text = unescaped(written);
        if text.trim_ascii().iter().filter(|&&byte| byte == b' ').count() > 1 {
            self.prose.extend(parts(&text));
        } else if text.len() > LONGEST_WHOLE {
            self.words.extend(parts(&text));
        } else {
            self.words.push(text);
        }
    }
}

/// The runs of letters and digits, and each other character on its own.
fn parts(text: &[u8]) -> Vec<Vec<u8>> {
    let tokens = super::tokens::of_text(text).into_iter().filter(|token| token.span.len() <= LONGEST_WHOLE);
    tokens.map(|token| text[token.span].to_vec()).collect()
}

fn decimal(written: &[u8]) -> Option<Vec<u8>> {
    let digits = str::from_utf8(written).ok()?.replace('_', "");
    let radix = match digits.get(..2) {
        Some("0x") => 16,
        Some("0o") => 8,
        Some("0b") => 2,
        _ => return Some(digits.into()),
    };
    Some(u128::from_str_radix(&digits[2..], radix).ok()?.to_string().into())
}

fn unescaped(written: &[u8]) -> Vec<u8> {
    static ESCAPE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"\\(?:x[[:xdigit:]]{2}|u[[:xdigit:]]{4}|U[[:xdigit:]]{8}|u\{[[:xdigit:]]+\}|[0bfnrtv\\'\x22])")
            .expect("the pattern of an escape is valid")
    });
    let meaning = |escape: &regex::bytes::Captures| {
        let digits = String::from_utf8_lossy(&escape[0][2..]);
        let code = u32::from_str_radix(digits.trim_matches(['{', '}']), 16).unwrap_or(0);
        match escape[0][1] {
            b'x' => vec![code as u8],
            b'u' | b'U' => char::from_u32(code).map_or(escape[0].to_vec(), |character| character.to_string().into()),
            letter => {
                vec![b"0bfnrtv".iter().position(|&one| one == letter).map_or(letter, |at| b"\0\x08\x0c\n\r\t\x0b"[at])]
            }
        }
    };
    ESCAPE.replace_all(written, meaning).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(words: &[Vec<u8>]) -> String {
        words.iter().map(|word| word.escape_ascii().to_string()).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn literals_are_found_and_comments_and_names_are_not() {
        for (ending, code, wanted) in [
            ("py", "x1 = b'\\xc0' # it's 'no'\nif s == \"a#b\": 1_000 // 0x1F", "\\xc0 a#b 1000 31"),
            ("js", "f('on', `up`) /* 'no' */; s.split(/ab'/) // 7", "on up ( / ab \\' /"),
            ("rs", "fn f<'a>(s: &'a str) { '\\u{41}'; '\"'; \"\\t\"; 2.5e3 }", "A \\\" \\t 2.5e3"),
            ("go", "case '\\'', 'é': return `raw` // \"no\"", "\\' \\xc3\\xa9 raw"),
        ] {
            assert_eq!(shown(&Literals::of_source(code.as_bytes(), Syntax::of_ending(ending).unwrap()).words), wanted);
        }
    }

    #[test]
    fn a_sentence_is_kept_apart() {
        let Literals { words, prose, .. } = Literals::of_source(b"fail(\"no such key\", \"key\")", Syntax::Compiled);
        assert_eq!((shown(&words), prose.contains(&b"such".to_vec())), ("key".to_owned(), true));
    }

    #[test]
    fn the_strings_that_code_compares_with_are_told_apart() {
        let code = b"if (key === 'up' || key.startsWith('#')) log('seen'); switch (op) { case 'add': name = 'sum' }";
        assert_eq!(shown(&Literals::of_source(code, Syntax::JavaScript).compared), "up # add");
    }

    #[test]
    fn bytecode_gives_strings_numbers_and_characters() {
        let listing =
            " 0: ldc #7 // String on\n 2: bipush 44\n 4: ldc2_w #9 // long 86400l\n 300: 28\n default: 40\n 9: ireturn";
        assert_eq!(shown(&Literals::of_bytecode(listing).words), "on 44 , 86400 300");
    }
}
