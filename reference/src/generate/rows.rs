//! The cases of any task that reads a row.

use std::ops::RangeInclusive;

use super::recipe::DrawnRow;
use super::{Cases, Inputs, Piece, Recipe, Shape, Tag};
use crate::protocol::RowLimits;
use crate::random::Random;
use crate::tasks::Task;

/// The longest row of a tiny case.
const TINY: usize = 12;

/// How many cases are aimed at each answer of a task that has only two or three.
const PER_ANSWER: usize = 80;

/// A row that is not yet a whole input.
pub struct Row {
    pub n: usize,
    values: Piece,
    /// Whether the input's other parameters should be as costly as `n` allows.
    pub worst: bool,
}

impl Row {
    fn shaped(shape: Shape, n: usize, values: RangeInclusive<i64>, random: &mut Random) -> Self {
        Row { n, values: Piece::Row(DrawnRow { shape, n, range: values, seed: random.output() }), worst: false }
    }

    /// An input whose first line holds `n` and the parameters, and whose second holds the row.
    pub fn into_input(self, parameters: &[i64]) -> Recipe {
        Recipe::default().line(&[&[self.n as i64], parameters].concat()).then(self.values)
    }
}

impl RowLimits {
    /// A row that spans all the allowed values.
    pub fn row(&self, shape: Shape, n: usize, random: &mut Random) -> Row {
        Row::shaped(shape, n, self.values.clone(), random)
    }

    /// The `count` allowed values that are nearest to zero.
    fn near_zero(&self, count: i64) -> RangeInclusive<i64> {
        let low = (-count / 2).max(*self.values.start());
        low..=low + count - 1
    }

    /// The three highest values, which give near-ties between large totals.
    fn near_top(&self) -> RangeInclusive<i64> {
        self.values.end() - 2..=*self.values.end()
    }
}

pub struct Rows {
    pub limits: &'static RowLimits,
    /// Makes a whole input from a row, by choosing the task's other parameters.
    pub make_input: fn(Row, &mut Random) -> Recipe,
    /// The first words of the outputs, if there are only two or three. Each gets its share of cases.
    pub answers: &'static [&'static str],
    /// Whether the largest input takes too long for an ordinary run.
    pub slow_max: bool,
    /// The large rows besides the largest input: how much shorter than `large_size` each is, and its shape.
    pub large: &'static [(usize, Shape)],
    pub large_size: usize,
    /// Adds the cases that only this task needs.
    pub extra: fn(&mut Cases),
    /// The number of tiny cases in a fuzz batch, and the longest row in it.
    pub fuzz_cases: usize,
    pub fuzz_size: usize,
}

impl Rows {
    pub fn of(limits: &'static RowLimits) -> Self {
        Rows {
            limits,
            make_input: |row, _| row.into_input(&[]),
            answers: &[],
            slow_max: false,
            large: &[(0, Shape::Highest), (0, Shape::LowHigh), (1, Shape::LowHigh)],
            large_size: *limits.sizes.end(),
            extra: |_| {},
            fuzz_cases: 1000,
            fuzz_size: 2000,
        }
    }

    fn input(&self, shape: Shape, n: usize, values: RangeInclusive<i64>, random: &mut Random) -> Recipe {
        let n = n.min(*self.limits.sizes.end());
        (self.make_input)(Row::shaped(shape, n, values, random), random)
    }

    fn add_shaped(&self, cases: &mut Cases, prefix: &str, tag: Tag, shape: Shape, n: usize) {
        let id = format!("{prefix}-{}-{n}", shape.name());
        cases.add(id, tag, |random| self.input(shape, n, self.limits.values.clone(), random));
    }

    /// A row of any shape and scale, though mostly a uniform one.
    fn varied(&self, sizes: RangeInclusive<usize>, random: &mut Random) -> Recipe {
        let limits = self.limits;
        let shape = if random.draw(0..=2) == 0 { random.pick(&Shape::NAMED).1 } else { Shape::Uniform };
        let scales = [
            limits.near_zero(3),
            limits.near_zero(10),
            limits.near_zero(200),
            limits.near_top(),
            limits.values.clone(),
        ];
        self.input(shape, random.size(sizes), random.pick(&scales), random)
    }

    /// A tiny row of so few different values that moves and totals often tie.
    fn tie_heavy(&self, random: &mut Random) -> Recipe {
        let values = self.limits.near_zero(random.draw(2..=5));
        self.input(Shape::Uniform, random.size(2..=TINY), values, random)
    }

    fn with_answer(&self, task: &Task, answer: &str, random: &mut Random) -> Recipe {
        let gives_answer = |recipe: &Recipe| {
            (task.run)(&recipe.bytes()).is_ok_and(|output| output.split_whitespace().next() == Some(answer))
        };
        let longest = random.pick(&[6, TINY, TINY, 3 * TINY]);
        let mut attempts = (0..10_000).map(|_| self.varied(2..=longest, random));
        attempts.find(gives_answer).unwrap_or_else(|| panic!("no small input of {} gives {answer}", task.name))
    }

    /// Every row of up to three values out of three, and of four out of two.
    fn add_every_tiny_row(&self, cases: &mut Cases) {
        for n in *self.limits.sizes.start()..=4 {
            let base: i64 = if n < 4 { 3 } else { 2 };
            let low = *self.limits.near_zero(base).start();
            for code in 0..base.pow(n as u32) {
                let row: Vec<i64> = (0..n as u32).rev().map(|place| low + code / base.pow(place) % base).collect();
                let name: String =
                    row.iter().map(|value| format!("-{}", value.to_string().replace('-', "m"))).collect();
                let row = Row { n, values: Piece::line(&row), worst: false };
                cases.add(format!("row{}", if n == 0 { "-empty" } else { &name }), Tag::Edge, |random| {
                    (self.make_input)(row, random)
                });
            }
        }
    }

    /// The fewest values whose sum can pass 32 bits, if a row may have twice as many.
    fn overflow_size(&self) -> Option<usize> {
        let n = (i64::from(i32::MAX) / self.limits.values.end() + 1) as usize;
        (2 * n < *self.limits.sizes.end()).then_some(n)
    }

    /// Rows on both sides of where the sum, and then one player's total, passes 32 bits.
    fn add_overflows(&self, cases: &mut Cases, n: usize) {
        use Shape::{HighLow, Highest, LowHigh, Lowest, Saw};
        let sums = [
            (Highest, n - 1),
            (Highest, n),
            (Lowest, n),
            (LowHigh, n),
            (Highest, n + 1),
            (HighLow, n + 1),
            (Saw, n + 5),
        ];
        let totals = [(Highest, 2 * n), (HighLow, 2 * n)];
        for (shape, n) in sums.into_iter().chain(totals) {
            self.add_shaped(cases, "overflow", Tag::Adversarial, shape, n);
        }
        let high = *self.limits.values.end();
        for n in n + 2..=n + 4 {
            let make = |random: &mut Random| self.input(Shape::Uniform, n, high - high / 200..=high, random);
            cases.add(format!("overflow-near-top-{n}"), Tag::Adversarial, make);
        }
    }
}

impl Inputs for Rows {
    fn golden(&self, cases: &mut Cases) {
        self.add_every_tiny_row(cases);
        for (shape, n) in [(Shape::Lowest, 1), (Shape::Highest, 1), (Shape::LowHigh, 2), (Shape::HighLow, 2)] {
            self.add_shaped(cases, "limit", Tag::Edge, shape, n);
        }
        for n in [4, 5, 10, 11] {
            for (_, shape) in Shape::NAMED {
                self.add_shaped(cases, "shape", Tag::Adversarial, shape, n);
            }
            let nearest_zero = self.limits.near_zero(1);
            cases.add(format!("least-magnitude-{n}"), Tag::Edge, |random| {
                self.input(Shape::Equal, n, nearest_zero, random)
            });
        }

        // A task with few answers gets most of its small cases from the series for each answer below.
        let count = if self.answers.is_empty() { 85 } else { 30 };
        cases.series("tie", count, Tag::Adversarial, |random| self.tie_heavy(random));
        cases.series("random", count, Tag::Random, |random| self.varied(2..=TINY, random));
        cases.series("medium", 20, Tag::Random, |random| self.varied(TINY + 1..=60, random));
        cases.series("long", 3, Tag::Random, |random| self.varied(61..=300, random));
        let task = cases.task;
        for answer in self.answers {
            let name = format!("answer-{}", answer.to_lowercase());
            cases.series(&name, PER_ANSWER, Tag::Adversarial, |random| self.with_answer(task, answer, random));
        }

        if let Some(n) = self.overflow_size() {
            self.add_overflows(cases, n);
        }
        for &(shorter, shape) in self.large {
            self.add_shaped(cases, "large", Tag::Edge, shape, self.large_size - shorter);
        }
        let max = cases.add("max", Tag::Max, |random| self.worst(1, random));
        max.tags.extend(self.slow_max.then_some(Tag::Slow));
        (self.extra)(cases);
    }

    fn fuzz(&self, cases: &mut Cases) {
        let shortest = *self.limits.sizes.start();
        cases.series("tie", self.fuzz_cases * 2 / 5, Tag::Adversarial, |random| self.tie_heavy(random));
        cases.series("random", self.fuzz_cases * 3 / 5, Tag::Random, |random| self.varied(shortest..=TINY, random));
        cases.series("medium", 8, Tag::Random, |random| self.varied(TINY + 1..=60, random));
        if let Some(n) = self.overflow_size() {
            cases.series("overflow", 2, Tag::Adversarial, |random| {
                let shape = random.pick(&[Shape::Highest, Shape::Lowest, Shape::Saw, Shape::Saw]);
                self.input(shape, random.size(n..=2 * n + 10), self.limits.values.clone(), random)
            });
        }
        let longest = self.fuzz_size.min(*self.limits.sizes.end());
        cases.add("large", Tag::Random, |random| {
            let shape = random.pick(&[Shape::Uniform, Shape::Saw, Shape::Extremes, Shape::Valley, Shape::Peak]);
            // The longest row costs as much as all the short ones of a batch, so only one batch in four has it.
            let n = if random.draw(0..=3) == 0 { longest } else { random.size(longest / 8..=longest / 2) };
            self.input(shape, n, self.limits.values.clone(), random)
        });
    }

    fn worst(&self, divisor: usize, random: &mut Random) -> Recipe {
        let row = self.limits.row(Shape::Uniform, self.limits.sizes.end().div_ceil(divisor), random);
        (self.make_input)(Row { worst: true, ..row }, random)
    }
}
