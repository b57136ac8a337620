//! Java wants a file named for its public class, and to be told which class has `main`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use bytesize::ByteSize;

use super::{utf8, words};
use crate::model::text;
use crate::suite::Words;
use crate::system::{files, walk};

/// Java 17 cannot open files under a non-ASCII path in any other kind of locale.
pub const LOCALE: &str = "C.UTF-8";

/// The stack and the property are those that judges give.
const JAVA: [&str; 5] = ["java", "-Xss64m", "-DONLINE_JUDGE=true", "-XX:-UsePerfData", "-XX:+UseSerialGC"];

/// The class of a compact source file is named for the file, whose own name may be no Java name.
const COMPACT_CLASS: &str = "CompactSource";

pub struct Commands {
    pub build: Words,
    pub run: Words,
    /// Starts the warm server.
    pub server: Words,
}

/// The commands for a rightly named copy of `source` that is put in `folder`.
pub fn commands(source: &Path, folder: &Path, server_classes: &Path) -> Result<Commands> {
    let bytes = files::read(source, ByteSize::mib(16))?;
    let text = text::decode(bytes.clone()).unwrap_or_else(|_| String::from_utf8_lossy(&bytes).into_owned());
    let names = Names::of(&text).with_context(|| format!("{} has no class with a main method", source.display()))?;
    let copy = folder.join(format!("{}.java", names.file));
    files::replace(&copy, text.as_bytes())?;
    let classes = folder.join("classes");
    // Classes that it uses are compiled from the sources beside it, and never taken from old class files.
    let beside = package_root(source, &names.main);
    let search = format!("{}:.", utf8(&beside)?);
    let build = words([
        "javac",
        "-encoding",
        "UTF-8",
        "-sourcepath",
        &search,
        "-Xprefer:source",
        "-d",
        utf8(&classes)?,
        utf8(&copy)?,
    ]);
    let java = |rest: &[&str]| Words(JAVA.iter().chain(rest).map(|&word| word.to_owned()).collect());
    let mut run = java(&["-cp", utf8(&classes)?, &names.main]);
    let server =
        java(&["-XX:-OmitStackTraceInFastThrow", "-cp", utf8(server_classes)?, "Warm", utf8(&classes)?, &names.main]);
    if !run.0.iter().all(|word| word.is_ascii()) {
        // The command is shown too, and must work when it is pasted into any shell.
        run.0.splice(..0, ["env".to_owned(), format!("LC_ALL={LOCALE}")]);
    }
    Ok(Commands { build, run, server })
}

/// The folder in which the packages start: `src` for `src/a/b/Main.java` if that is in the package `a.b`.
fn package_root(source: &Path, main: &str) -> PathBuf {
    let folder = walk::resolved(source).parent().map(Path::to_owned).unwrap_or_default();
    let package: PathBuf = main.rsplit_once('.').map(|(package, _)| package.split('.').collect()).unwrap_or_default();
    let depth = if folder.ends_with(&package) { package.iter().count() } else { 0 };
    folder.ancestors().nth(depth).unwrap_or(&folder).to_owned()
}

/// The files that the classes of the last build, in the folder `here`, may have come from.
pub fn sources_of_classes(source: &Path, classes: &Path, here: &Path) -> Vec<PathBuf> {
    let source = walk::resolved(source);
    let mut files = Vec::new();
    for class in walk::files_below(classes) {
        let name = class.strip_prefix(classes).unwrap_or(&class).with_extension("java");
        let roots = source.ancestors().skip(1).chain(classes.parent()).chain([here]);
        files.extend(roots.map(|root| root.join(&name)));
    }
    files
}

#[derive(Debug, PartialEq)]
struct Names {
    file: String,
    main: String,
}

impl Names {
    fn of(source: &str) -> Option<Self> {
        let tokens = tokens(source);
        let package = match tokens.split_first() {
            Some((&"package", rest)) => {
                rest.iter().take_while(|token| **token != ";").copied().collect::<String>() + "."
            }
            _ => String::new(),
        };
        // For each open brace, the type that it opens, if any.
        let mut scopes: Vec<Option<&str>> = Vec::new();
        let (mut declared, mut is_public, mut public) = (None, false, None);
        let mut mains = Vec::new();
        for (at, &token) in tokens.iter().enumerate() {
            let next = |by: usize| tokens.get(at + by).copied().unwrap_or_default();
            match token {
                "public" => is_public = true,
                "class" | "interface" | "enum" | "record"
                    if next(1).starts_with(is_word) && (at == 0 || tokens[at - 1] != ".") =>
                {
                    declared = Some(next(1));
                    public = public.or(declared.filter(|_| is_public && scopes.is_empty()));
                }
                "{" => scopes.push(declared.take()),
                "}" => (_, is_public) = (scopes.pop(), false),
                "void" if next(1) == "main" && next(2) == "(" && scopes.is_empty() => {
                    return Some(Self { file: COMPACT_CLASS.to_owned(), main: COMPACT_CLASS.to_owned() });
                }
                "void" if next(1) == "main" && next(2) == "(" => {
                    let path = scopes.iter().copied().collect::<Option<Vec<_>>>().filter(|path| !path.is_empty());
                    let takes_arguments = matches!(next(3), "String" | "final" | "java");
                    mains.extend(path.map(|path| (takes_arguments, path)));
                }
                _ => {}
            }
        }
        let (_, main) = mains
            .iter()
            .min_by_key(|(takes_arguments, path)| (!takes_arguments, Some(path[0]) != public, path.len()))?;
        Some(Self { file: public.unwrap_or(main[0]).to_owned(), main: package + &main.join("$") })
    }
}

fn is_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '$'
}

/// Words and single marks, without comments and literals.
fn tokens(mut rest: &str) -> Vec<&str> {
    const SKIPPED: [(&str, &str); 5] = [("//", "\n"), ("/*", "*/"), ("\"\"\"", "\"\"\""), ("\"", "\""), ("'", "'")];
    let mut tokens = Vec::new();
    while let Some(first) = rest.chars().next() {
        if let Some((open, close)) = SKIPPED.iter().find(|(open, _)| rest.starts_with(open)) {
            let mut inside = rest[open.len()..].chars();
            while !inside.as_str().is_empty() && !inside.as_str().starts_with(close) {
                if inside.next() == Some('\\') && open == close {
                    inside.next();
                }
            }
            rest = inside.as_str().strip_prefix(close).unwrap_or_default();
            continue;
        }
        let length = if is_word(first) { rest.find(|c| !is_word(c)).unwrap_or(rest.len()) } else { first.len_utf8() };
        tokens.extend((!first.is_whitespace()).then_some(&rest[..length]));
        rest = &rest[length..];
    }
    tokens
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(source: &str) -> Option<(String, String)> {
        Names::of(source).map(|names| (names.file, names.main))
    }

    #[test]
    fn the_main_class_is_found_past_comments_literals_and_other_classes() {
        let source = r#"/* public class No { */ package a . b; // class Nor {
            class Helper { public char c = '{'; String s = "\" } void main("; Object o = Helper.class; }
            public final class Outer { static class In { public static void main(String[] a) {} } }"#;
        assert_eq!(names(source), Some(("Outer".into(), "a.b.Outer$In".into())));
    }

    #[test]
    fn another_method_named_main_is_passed_over() {
        let source = "public class A { void main(int n) {} } class B { public static void main(String[] a) {} }";
        assert_eq!(names(source), Some(("A".into(), "B".into())));
    }

    #[test]
    fn no_class_need_be_public() {
        assert_eq!(
            names("class A { public int x; } class B { static void main(String... a) {} }"),
            Some(("B".into(), "B".into()))
        );
        assert_eq!(names("class A {}"), None);
    }
}
