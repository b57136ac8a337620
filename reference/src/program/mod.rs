//! A program maps a task and its input to a reply. The reference, each oracle and each pitfall is one.

mod serve;

use std::io::{self, Read, Write};

pub use serve::serve;

use crate::protocol::{Failure, MAX_INPUT, Outcome, Parsed, Reader, parse};
use crate::tasks::{self, Task};

struct Reply {
    pub exit: u8,
    pub stdout: String,
    pub stderr: String,
}

impl From<Outcome> for Reply {
    fn from(outcome: Outcome) -> Self {
        let (exit, stdout, stderr) = match outcome {
            Ok(stdout) => (0, stdout, String::new()),
            Err(Failure::Disagreed(stdout)) => (1, stdout, String::new()),
            Err(Failure::Rejected(rejection)) => (2, String::new(), format!("error: {rejection}\n")),
            Err(Failure::Declined) => (3, String::new(), String::new()),
        };
        Reply { exit, stdout, stderr }
    }
}

type Run = dyn Fn(&[u8]) -> Outcome;

/// Another way to answer one task. It reads the input with that task's own reader.
pub struct Method {
    pub task: &'static Task,
    run: Box<Run>,
}

impl Method {
    pub fn new<T: 'static>(
        task: &'static Task,
        read: fn(&mut Reader) -> Parsed<T>,
        answer: impl Fn(T) -> Outcome + 'static,
    ) -> Self {
        Method { task, run: Box::new(move |input| answer(parse(input, read)?)) }
    }
}

/// `method!(predict_diff, |row| ...)` is a [`Method`] for the task of that module.
macro_rules! method {
    ($task:ident, $answer:expr) => {
        $crate::program::Method::new(&$crate::tasks::$task::TASK, $crate::tasks::$task::read, $answer)
    };
}
pub(crate) use method;

pub struct Program {
    methods: Vec<Method>,
    otherwise: fn(&Task, &[u8]) -> Outcome,
}

impl Program {
    pub fn reference() -> Self {
        Program::replacing(Vec::new())
    }

    /// The reference, except on the tasks of `methods`.
    pub fn replacing(methods: Vec<Method>) -> Self {
        Program { methods, otherwise: |task, input| (task.run)(input) }
    }

    /// Declines every task but those of `methods`.
    pub fn only(methods: Vec<Method>) -> Self {
        Program { methods, otherwise: |_, _| Err(Failure::Declined) }
    }

    pub fn answer(&self, task: &Task, input: &[u8]) -> Outcome {
        match self.methods.iter().find(|method| method.task.name == task.name) {
            Some(method) => (method.run)(input),
            None => (self.otherwise)(task, input),
        }
    }

    /// Answers the one case on stdin, and returns the exit code.
    pub fn run_once(&self, task_name: &[u8]) -> io::Result<u8> {
        let reply = Reply::from(match tasks::find(task_name) {
            Ok(task) => {
                let mut input = Vec::new();
                io::stdin().take(MAX_INPUT as u64 + 1).read_to_end(&mut input)?;
                self.answer(task, &input)
            }
            Err(unknown) => Err(unknown.into()),
        });
        io::stdout().write_all(reply.stdout.as_bytes())?;
        io::stderr().write_all(reply.stderr.as_bytes())?;
        Ok(reply.exit)
    }
}
