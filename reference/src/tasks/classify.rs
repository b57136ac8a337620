//! Which method a game calls for: Grundy numbers, a closed form, search, or game DP.
//!
//! There is no recurrence: the first rule that fits the game's traits decides.
//! Cost: O(1).

use super::Task;
use crate::protocol::{Field, Parsed, Reader, Rejection, Wanted, parse, quote};
use crate::statement::Statement;

#[derive(Clone, Copy, PartialEq)]
pub enum State {
    Index,
    Interval,
    Tree,
    VisitedSet,
}

#[derive(Clone, Copy)]
pub struct Game {
    pub scored: bool,
    pub state: State,
    pub impartial: bool,
    pub sum_of_games: bool,
    pub closed_form: bool,
}

#[derive(Clone, Copy)]
pub enum Label {
    Grundy,
    GreedyOk,
    Intractable,
    Minimax,
    GameDp,
}

pub fn solve(game: Game) -> Label {
    let nim_like = !game.scored && game.impartial && game.sum_of_games;
    match game.state {
        State::Index | State::Interval if nim_like => Label::Grundy,
        _ if game.closed_form => Label::GreedyOk,
        State::VisitedSet => Label::Intractable,
        State::Tree => Label::Minimax,
        State::Index | State::Interval => Label::GameDp,
    }
}

/// Each key and its values. The first two are required, and the others default to `no`.
pub const KEYS: [(&str, &[&str]); 5] = [
    ("outcome", &["score", "win-loss"]),
    ("state", &["index", "interval", "tree", "visited-set"]),
    ("impartial", &["yes", "no"]),
    ("sum-of-games", &["yes", "no"]),
    ("closed-form", &["yes", "no"]),
];

pub fn read(reader: &mut Reader) -> Parsed<Game> {
    // For each key, the position of its value in `KEYS`.
    let mut chosen = [None; KEYS.len()];
    let mut index = 0;
    while let Some(token) = reader.token() {
        let field = Field::Element("trait", index);
        let equals =
            token.iter().position(|&byte| byte == b'=').ok_or_else(|| reader.reject_last(field, "key=value"))?;
        let key = find(field, &KEYS.map(|(name, _)| name), &token[..equals])?;
        if chosen[key].is_some() {
            return Err(Rejection::new(field, "a new key", quote(&token[..equals])));
        }
        chosen[key] = Some(find(Field::Scalar(KEYS[key].0), KEYS[key].1, &token[equals + 1..])?);
        index += 1;
    }
    let required =
        |key: usize| chosen[key].ok_or_else(|| Rejection::new(KEYS[key].0, one_of(KEYS[key].1), "end of input"));
    let is_yes = |key: usize| chosen[key] == Some(0);
    Ok(Game {
        scored: required(0)? == 0,
        state: [State::Index, State::Interval, State::Tree, State::VisitedSet][required(1)?],
        impartial: is_yes(2),
        sum_of_games: is_yes(3),
        closed_form: is_yes(4),
    })
}

fn find(field: Field, words: &[&str], written: &[u8]) -> Parsed<usize> {
    let position = words.iter().position(|word| word.as_bytes().eq_ignore_ascii_case(written));
    position.ok_or_else(|| Rejection::new(field, one_of(words), quote(written)))
}

fn one_of(words: &[&str]) -> Wanted {
    let last = words.len() - 1;
    Wanted::Text(format!("{} or {}", words[..last].join(", "), words[last]))
}

pub fn show(game: Game, label: Label) -> String {
    let cost = if game.state == State::Index { "O(n)" } else { "O(n^2)" };
    let lines = match label {
        Label::Grundy => &format!(
            "GRUNDY\nAn impartial win-loss sum of games needs one Grundy number for each of {cost} states. \
                XOR applies, because a move changes one part and the last move wins."
        ),
        Label::GreedyOk => "GREEDY_OK\nA proven closed form needs no search, so the cost is O(n) or less.",
        Label::Intractable => {
            "INTRACTABLE\nThe state must hold the visited set, so the number of states is exponential."
        }
        Label::Minimax => {
            "MINIMAX\nA tree of positions has no small table, so search it with pruning, at a cost exponential in \
                its depth."
        }
        Label::GameDp if game.scored => &format!("GAME_DP\nTabulate the mover's lead over {cost} states."),
        Label::GameDp => &format!("GAME_DP\nTabulate whether the mover wins, a boolean DP over {cost} states."),
    };
    let no_xor = " XOR does not apply, because Grundy numbers tell who moves last, not who scores more.";
    format!("{lines}{}\n", if game.scored { no_xor } else { "" })
}

pub static TASK: Task = Task {
    name: "classify",
    statement: Statement {
        summary: "Which method a game calls for: Grundy numbers, a closed form, search or game DP",
        rules: &["The first rule that fits gives the label.\n\
            GRUNDY: win-loss, impartial and a sum of games, with state index or interval.\n\
            GREEDY_OK: it has a closed form.\n\
            INTRACTABLE: the state is visited-set.\n\
            MINIMAX: the state is tree.\n\
            GAME_DP: any other game."],
        input: "One line of key=value tokens, in any order and any ASCII letter case. No key comes twice. outcome and \
            state are required, and the others default to no.",
        limits: || KEYS.map(|(key, values)| format!("{key}={}\n", values.join("|"))).concat(),
        output: "Line 1: the label. Line 2: its reason, in which COST is O(n) for index and O(n^2) for interval.\n\n\
            GRUNDY: An impartial win-loss sum of games needs one Grundy number for each of COST states. XOR applies, \
            because a move changes one part and the last move wins.\n\
            GREEDY_OK: A proven closed form needs no search, so the cost is O(n) or less.\n\
            INTRACTABLE: The state must hold the visited set, so the number of states is exponential.\n\
            MINIMAX: A tree of positions has no small table, so search it with pruning, at a cost exponential in its \
            depth.\n\
            GAME_DP, score: Tabulate the mover's lead over COST states.\n\
            GAME_DP, win-loss: Tabulate whether the mover wins, a boolean DP over COST states.\n\n\
            With outcome=score, whatever the label, line 2 goes on with a space and: XOR does not apply, because \
            Grundy numbers tell who moves last, not who scores more.",
    },
    time: "O(1)",
    space: "O(1)",
    examples: &[
        (
            "outcome=score state=interval\n",
            "GAME_DP\nTabulate the mover's lead over O(n^2) states. XOR does not apply, because Grundy numbers tell \
                who moves last, not who scores more.\n",
        ),
        (
            "outcome=win-loss state=index impartial=yes sum-of-games=yes\n",
            "GRUNDY\nAn impartial win-loss sum of games needs one Grundy number for each of O(n) states. XOR applies, \
                because a move changes one part and the last move wins.\n",
        ),
        (
            "outcome=score state=interval closed-form=yes\n",
            "GREEDY_OK\nA proven closed form needs no search, so the cost is O(n) or less. XOR does not apply, \
                because Grundy numbers tell who moves last, not who scores more.\n",
        ),
        (
            "outcome=win-loss state=visited-set\n",
            "INTRACTABLE\nThe state must hold the visited set, so the number of states is exponential.\n",
        ),
        (
            "outcome=win-loss state=tree\n",
            "MINIMAX\nA tree of positions has no small table, so search it with pruning, at a cost exponential in \
                its depth.\n",
        ),
    ],
    run: |input| {
        let game = parse(input, read)?;
        Ok(show(game, solve(game)))
    },
};
