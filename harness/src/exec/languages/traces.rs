//! Reads the traces that runtimes print when a program crashes.

/// What a trace says of a crash.
#[derive(Debug, Default, PartialEq)]
pub struct Trace {
    /// The line that names the exception or the panic.
    pub exception: Option<String>,
    /// The file and line of the innermost frame that is not the runtime's own, such as `port.py` and 12.
    pub frame: Option<(String, u32)>,
}

const STACK_OVERFLOWS: [&str; 6] = [
    "RecursionError",
    "StackOverflowError",
    "Maximum call stack size exceeded",
    "goroutine stack exceeds",
    "has overflowed its stack",
    "stack level too deep",
];

const RUNTIME_FRAMES: [&str; 7] =
    ["java.base/", "node:", "/src/runtime/", "/rustc/", "/lib/python", "<frozen ", "/internal/runtime/"];

pub fn tells_of_stack_overflow(stderr: &[u8]) -> bool {
    STACK_OVERFLOWS.iter().any(|words| memchr::memmem::find(stderr, words.as_bytes()).is_some())
}

/// A library that is installed beside Python's own is the user's code.
fn is_the_runtimes(frame: &str) -> bool {
    RUNTIME_FRAMES.iter().any(|mark| frame.contains(mark)) && !frame.contains("-packages/")
}

fn names_an_exception(line: &str) -> bool {
    let name = line
        .trim_start_matches("Caused by: ")
        .trim_start_matches("Uncaught ")
        .split([':', ' '])
        .next()
        .unwrap_or_default();
    name.ends_with("Error")
        || name.ends_with("Exception")
        || ["panic: ", "fatal error: "].iter().any(|start| line.starts_with(start))
}

/// `port.go:12` out of a line of a trace, in Python's spelling or in everyone else's.
fn frame_in(line: &str) -> Option<(String, u32)> {
    let line = line.replace("\", line ", ":");
    line.split([' ', '\t', '(', ')', '"', '/', ',']).find_map(|word| {
        let mut pieces = word.split(':');
        let (file, number) = (pieces.next()?, pieces.next()?.parse::<u32>().ok()?);
        let has_ending = file.rsplit_once('.').is_some_and(|(_, ending)| ending.starts_with(char::is_alphabetic));
        has_ending.then(|| (file.to_owned(), number))
    })
}

impl Trace {
    /// The exception's type, such as `KeyError`, or `panic` in a language that has none.
    pub fn name(&self) -> &str {
        let line = self.exception.as_deref().unwrap_or_default().trim_start_matches("Uncaught ");
        line.split([':', ' ']).next().filter(|_| names_an_exception(line)).unwrap_or_default()
    }

    pub fn of(stderr: &[u8]) -> Self {
        let text = String::from_utf8_lossy(stderr);
        // The JVM names the thread before an exception that nothing caught.
        let lines = text.lines().map(|line| {
            line.strip_prefix("Exception in thread \"").and_then(|rest| Some(rest.split_once("\" ")?.1)).unwrap_or(line)
        });
        let mut lines: Vec<&str> = lines.filter(|line| !line.trim().is_empty()).collect();
        // Python alone prints the innermost frame last.
        let is_python = text.contains("Traceback (most recent call last)");
        if is_python {
            lines.reverse();
        }
        let after_rust_panic =
            lines.iter().position(|line| line.contains(" panicked at ")).and_then(|at| lines.get(at + 1));
        let named = after_rust_panic.or(lines.iter().find(|line| names_an_exception(line)));
        let exception = named.or(if is_python { lines.first() } else { lines.last() });
        // A Go program that recovers prints the frames of its handler above those of the panic.
        let below_the_handler = lines.iter().position(|line| line.starts_with("panic(")).unwrap_or(0);
        let mut own =
            lines[below_the_handler..].iter().filter(|line| !is_the_runtimes(line) && !names_an_exception(line));
        Self {
            exception: exception.map(|line| line.trim().chars().take(300).collect()),
            frame: own.find_map(|line| frame_in(line)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_runtimes_exception_and_innermost_frame_are_found() {
        for (stderr, exception, frame) in [
            (
                "Traceback (most recent call last):\n  File \"/a b/p.py\", line 9, in <module>\n    f()\n  File \"/a b/p.py\", line 3, in f\n    x[1]\nIndexError: no\n",
                "IndexError: no",
                "p.py:3",
            ),
            (
                "Exception in thread \"main\" java.lang.NumberFormatException: x\n\tat java.base/java.lang.Long.parseLong(Long.java:7)\n\tat Port.f(Port.java:3)\n\tat Port.main(Port.java:9)\n",
                "java.lang.NumberFormatException: x",
                "Port.java:3",
            ),
            (
                "panic: no\n\ngoroutine 1 [running]:\nmain.f()\n\t/a/port.go:3 +0x1d\nmain.main()\n\t/a/port.go:9\n",
                "panic: no",
                "port.go:3",
            ),
            (
                "panic: no\n\nmain.handle()\n\t/a/serve.go:41\npanic({0x1})\n\t/go/src/runtime/panic.go:860\nmain.f()\n\t/a/port.go:3 +0x1d\n",
                "panic: no",
                "port.go:3",
            ),
            ("\nthread 'main' panicked at src/port.rs:3:5:\nno\nnote: run with more\n", "no", "port.rs:3"),
            (
                "/a/port.js:3\n  x.y;\n    ^\n\nTypeError: no\n    at f (/a/port.js:3:5)\n\nNode.js v20\n",
                "TypeError: no",
                "port.js:3",
            ),
        ] {
            assert_eq!(
                Trace::of(stderr.as_bytes()),
                Trace {
                    exception: Some(exception.into()),
                    frame: frame.split_once(':').map(|(file, line)| (file.into(), line.parse().unwrap()))
                }
            );
        }
    }
}
