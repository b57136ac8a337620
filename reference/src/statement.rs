//! A task's description, as `gamedp statement` prints it.

const WIDTH: usize = 80;

/// The input of most tasks.
pub const ROW_INPUT: &str = "Line 1 holds n. Line 2 holds the n values a[0] to a[n-1].";

pub struct Statement {
    pub summary: &'static str,
    /// Paragraphs.
    pub rules: &'static [&'static str],
    pub input: &'static str,
    /// One line for each limit, made from the constants that the task's reader checks.
    pub limits: fn() -> String,
    pub output: &'static str,
}

impl Statement {
    pub fn render(&self) -> String {
        let sections = [
            ("Rules", self.rules.join("\n\n")),
            ("Input", self.input.to_owned()),
            ("Limits", (self.limits)()),
            ("Output", self.output.to_owned()),
        ];
        let mut text = format!("{}\n", self.summary);
        for (heading, body) in sections {
            let body = textwrap::indent(&textwrap::fill(body.trim_end(), WIDTH - 2), "  ");
            text += &format!("\n{heading}\n{body}\n");
        }
        text
    }
}
