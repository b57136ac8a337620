//! The cases of `classify`, whose input is a list of a game's traits.

use super::{Cases, Inputs, Recipe, Tag};
use crate::random::Random;
use crate::tasks::classify::KEYS;

pub struct Traits;

const FAULTS: &[(&str, &str)] = &[
    ("no-equals", "outcome=score interval\n"),
    ("spaces-round-equals", "outcome = score state = index\n"),
    ("empty-key", "=score state=index\n"),
    ("empty-value", "outcome= state=index\n"),
    ("second-equals", "outcome=score=score state=index\n"),
    ("unknown-key", "outcome=score state=index Players=2\n"),
    ("key-prefix", "out=score state=index\n"),
    ("long-key", "outcome=score sum-of-games-sum-of-games-sum-of-games=yes\n"),
    ("repeated-key", "outcome=score state=index outcome=score\n"),
    ("repeated-key-in-capitals", "state=tree outcome=score STATE=index\n"),
    ("repeated-key-and-unknown-value", "impartial=no impartial=maybe\n"),
    ("unknown-outcome", "OUTCOME=Draw state=index\n"),
    ("unknown-state", "outcome=score state=graph\n"),
    ("unknown-impartial", "outcome=score state=index impartial=true\n"),
    ("unknown-sum-of-games", "outcome=score state=index sum-of-games=1\n"),
    ("unknown-closed-form", "closed-form=y\n"),
    ("comma", "outcome=score, state=index\n"),
    ("no-outcome", "state=index\n"),
    ("no-state", "outcome=win-loss impartial=yes\n"),
    ("only-optional-keys", "closed-form=yes\n"),
    // Unicode case folding, unlike ASCII's, takes these for an s and an i.
    ("long-s", "outcome=score \u{17f}tate=index\n"),
    ("dotless-i", "outcome=score state=\u{131}ndex\n"),
    ("dotted-i", "outcome=score state=\u{130}NDEX\n"),
];

/// The required keys and some others, in any order.
fn random_traits(random: &mut Random) -> String {
    let mut tokens = Vec::new();
    for (position, (key, values)) in KEYS.into_iter().enumerate() {
        if position < 2 || random.draw(0..=3) > 0 {
            tokens.push(format!("{key}={}", random.pick(values)));
        }
    }
    random.shuffle(&mut tokens);
    tokens.join(" ") + "\n"
}

fn mixed_case_traits(random: &mut Random) -> String {
    random_traits(random).chars().map(|letter| random.pick(&[letter, letter.to_ascii_uppercase()])).collect()
}

impl Inputs for Traits {
    fn golden(&self, cases: &mut Cases) {
        cases.add("max", Tag::Max, |random| self.worst(1, random));
        // Every game, first with the required keys alone, and then with each further key.
        let mut games = vec![(String::from("game"), String::new())];
        for (position, (key, values)) in KEYS.into_iter().enumerate() {
            let with_key = |(id, tokens): &(String, String)| -> Vec<_> {
                values.iter().map(|value| (format!("{id}-{value}"), format!("{tokens} {key}={value}"))).collect()
            };
            games = games.iter().flat_map(with_key).collect();
            for (id, tokens) in games.iter().filter(|_| position > 0) {
                cases.add(id, Tag::Edge, |_| format!("{}\n", tokens.trim_start()));
            }
        }
        cases.series("random", 60, Tag::Random, random_traits);
        cases.series("mixed-case", 20, Tag::Layout, mixed_case_traits);
        for &(id, input) in FAULTS {
            cases.add(id, Tag::Invalid, |_| input);
        }
    }

    fn fuzz(&self, cases: &mut Cases) {
        cases.series("random", 800, Tag::Random, random_traits);
        cases.series("mixed-case", 200, Tag::Layout, mixed_case_traits);
    }

    fn worst(&self, _: usize, _: &mut Random) -> Recipe {
        Recipe::default().line(&KEYS.map(|(key, values)| format!("{key}={}", values[values.len() - 1])))
    }
}
