//! Valid inputs that are oddly spaced or oddly spelled, made from a task's first example.

use super::invalid::Example;
use super::{Cases, Piece, Recipe, Tag};
use crate::protocol::BOM;

pub fn add(cases: &mut Cases) {
    let example = Example::of(cases.task);
    let text = example.text;
    let spaced = |space: &str, newline: &str| text.replace(' ', space).replace('\n', newline);
    let spacings = [
        ("crlf", spaced(" ", "\r\n")),
        ("cr", spaced(" ", "\r")),
        ("tabs", spaced("\t", "\n")),
        ("vertical-tab-and-form-feed", spaced("\x0b", "\x0c")),
        ("blank-lines", format!("\n\n{}", spaced(" ", "\n\n\n"))),
        ("extra-spaces", format!("  {}", spaced("   ", " \n "))),
        ("one-line", spaced(" ", " ")),
        ("token-a-line", format!("\n{}", spaced("\n", "\n"))),
        ("no-final-newline", text.trim_end().to_owned()),
    ];
    for (name, input) in spacings.into_iter().filter(|(_, input)| input != text) {
        cases.add(format!("layout-{name}"), Tag::Layout, |_| input);
    }
    cases.add("layout-bom", Tag::Layout, |_| [BOM, text.as_bytes()].concat());
    cases.add("layout-bom-and-crlf", Tag::Layout, |_| [BOM, spaced(" ", "\r\n").as_bytes()].concat());
    if example.is_numeric() {
        add_spellings(cases, &example);
    }
}

fn add_spellings(cases: &mut Cases, example: &Example) {
    for (name, prefix) in [("plus-signs", "+"), ("leading-zero", "0"), ("plus-and-30-zeros", &format!("+{:030}", 0))] {
        let respell = |_, token: &str| match token.strip_prefix('-') {
            Some(digits) => format!("-{}{digits}", prefix.trim_start_matches('+')).into_bytes(),
            None => format!("{prefix}{token}").into_bytes(),
        };
        cases.add(format!("layout-{name}"), Tag::Layout, |_| example.rewritten(respell));
    }
    let zeros = Recipe::default().then(Piece::Repeat { count: 5000, byte: b'0' });
    cases.add("layout-5000-zeros", Tag::Layout, |_| zeros.text(example.text));

    // Each token replaces the last one of the example that it validly can.
    // Read as octal, 010 is eight and 09 is an error.
    let run = cases.task.run;
    for (name, token) in [("minus-zero", "-0"), ("not-octal-010", "010"), ("not-octal-09", "09")] {
        let mut inputs = (0..example.tokens.len()).rev().map(|index| example.replaced(index, token.as_bytes()));
        if let Some(input) = inputs.find(|input| run(input).is_ok()) {
            cases.add(format!("layout-{name}"), Tag::Layout, |_| input);
        }
    }
}
