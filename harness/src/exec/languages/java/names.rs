//! Java wants a file named for its public class, and to be told which class has `main`.

/// The class of a compact source file is named for the file, whose own name may be no Java name.
const COMPACT_CLASS: &str = "CompactSource";

#[derive(Debug, PartialEq)]
pub struct Names {
    pub file: String,
    pub main: String,
}

impl Names {
    /// `stem` is the name of the file without its ending. `is_beside` tells whether a class has a file beside it.
    pub fn of(source: &str, stem: &str, is_beside: impl Fn(&str) -> bool) -> Option<Self> {
        let tokens = tokens(source);
        let package = package(&tokens);
        // For each open brace, the type that it opens, if any.
        let mut scopes: Vec<Option<&str>> = Vec::new();
        let (mut declared, mut is_public, mut public) = (None, false, None);
        let (mut mains, mut parents) = (Vec::new(), Vec::new());
        for (at, &token) in tokens.iter().enumerate() {
            let next = |by: usize| tokens.get(at + by).copied().unwrap_or_default();
            match token {
                "public" => is_public = true,
                "class" | "interface" | "enum" | "record"
                    if next(1).starts_with(is_word) && (at == 0 || tokens[at - 1] != ".") =>
                {
                    declared = Some(next(1));
                    parents.extend(supertypes(&tokens[at..]).into_iter().map(|parent| (next(1), parent)));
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
        // The user would start this class, and it may inherit `main`.
        let named = public.unwrap_or(stem);
        let ancestors = ancestors(named, &parents);
        let inherited = mains.iter().filter(|(_, path)| path.last().is_some_and(|class| ancestors.contains(class)));
        let inherited = inherited.map(|(takes_arguments, _)| *takes_arguments).max();
        let inherited = inherited.or((mains.is_empty() && ancestors.into_iter().any(is_beside)).then_some(false));
        mains.extend(inherited.map(|takes_arguments| (takes_arguments, vec![named])));
        let (_, main) =
            mains.iter().min_by_key(|(takes_arguments, path)| (!takes_arguments, path[0] != named, path.len()))?;
        Some(Self { file: public.unwrap_or(main[0]).to_owned(), main: package + &main.join("$") })
    }
}

/// The package with a final dot, or nothing.
fn package(tokens: &[&str]) -> String {
    match tokens.split_first() {
        Some((&"package", rest)) => rest.iter().take_while(|token| **token != ";").copied().collect::<String>() + ".",
        _ => String::new(),
    }
}

/// The package, as above, and the outermost class that declares a method `solve` which returns an array.
pub fn class_with_solve(source: &str) -> Option<(String, String)> {
    let (tokens, mut depth, mut class) = (tokens(source), 0, None);
    for three in tokens.windows(3) {
        match three {
            ["{", ..] => depth += 1,
            ["}", ..] => depth -= 1,
            ["class" | "interface" | "enum" | "record", name, _] if depth == 0 => class = Some(*name),
            ["]", "solve", "("] if depth == 1 => return Some((package(&tokens), class?.to_owned())),
            _ => {}
        }
    }
    None
}

/// The words after `extends` and `implements` in the declaration that `tokens` start with, without type arguments.
fn supertypes<'a>(tokens: &[&'a str]) -> Vec<&'a str> {
    let (mut found, mut depth, mut is_listing) = (Vec::new(), 0, false);
    for &token in tokens.iter().take_while(|token| !matches!(**token, "{" | "permits")) {
        match token {
            "<" | "(" => depth += 1,
            ">" | ")" => depth -= 1,
            _ if depth > 0 => {}
            "extends" | "implements" => is_listing = true,
            _ => found.extend(Some(token).filter(|_| is_listing && token.starts_with(is_word))),
        }
    }
    found
}

/// All the types above `class`, given pairs of a type and one that it extends or implements.
fn ancestors<'a>(class: &str, parents: &[(&'a str, &'a str)]) -> Vec<&'a str> {
    let mut found = Vec::new();
    while let Some((_, parent)) =
        parents.iter().find(|(child, parent)| (*child == class || found.contains(child)) && !found.contains(parent))
    {
        found.push(*parent);
    }
    found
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
        Names::of(source, "Saved", |class| class == "Beside").map(|names| (names.file, names.main))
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
    fn a_class_that_inherits_main_is_started_itself() {
        let main = |source: &str| names(source).map(|(_, main)| main);
        let base = "class Base { void main() {} } class Middle<T> extends Base {}";
        assert_eq!(main(&format!("{base} public class A extends Middle<A> {{}}")).unwrap(), "A");
        assert_eq!(main(&format!("{base} class Saved extends Base {{}}")).unwrap(), "Saved");
        assert_eq!(main(&format!("{base} public class A<T extends Base> implements I<Base> {{}}")).unwrap(), "Base");
        assert_eq!(main("public class A extends Beside {}").unwrap(), "A");
        assert_eq!(main("public class A extends B {} class B extends A implements Runnable {}"), None);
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
