//! A serve loop written for one task. The adapter's rate is measured against it.

use std::error::Error;
use std::io::{self, Read, Write};

fn solve(input: &[u8]) -> Result<Vec<u8>, Box<dyn Error>> {
    let mut output = Vec::new();
    for line in input.split_inclusive(|&byte| byte == b'\n') {
        for run in line.strip_suffix(b"\n").unwrap_or(line).chunk_by(|a, b| a == b) {
            if !run[0].is_ascii_lowercase() {
                return Err("expected only the letters a to z".into());
            }
            write!(output, "{}{}", run.len(), char::from(run[0]))?;
        }
        output.push(b'\n');
    }
    Ok(output)
}

/// Returns the input of the first request and the bytes after it, if that request is whole.
fn split_request(data: &[u8]) -> Option<(&[u8], &[u8])> {
    let newline = data.iter().position(|&byte| byte == b'\n')?;
    let digits = data[..newline].rsplit(|&byte| byte == b' ').next()?;
    data[newline + 1..].split_at_checked(digits.iter().fold(0, |size, digit| size * 10 + usize::from(digit - b'0')))
}

fn serve() -> io::Result<()> {
    let (mut stdin, mut stdout) = (io::stdin().lock(), io::stdout().lock());
    let (mut replies, mut data, mut chunk) = (b"conform 1\n".to_vec(), Vec::new(), vec![0; 1 << 16]);
    loop {
        stdout.write_all(&replies)?;
        stdout.flush()?;
        replies.clear();
        match stdin.read(&mut chunk)? {
            0 => return Ok(()),
            size => data.extend_from_slice(&chunk[..size]),
        }
        let mut rest = data.as_slice();
        while let Some((input, after)) = split_request(rest) {
            match solve(input) {
                Ok(output) => {
                    writeln!(replies, "0 {} 0", output.len())?;
                    replies.extend_from_slice(&output);
                }
                Err(error) => {
                    let message = format!("error: {error}\n");
                    write!(replies, "2 0 {}\n{message}", message.len())?;
                }
            }
            rest = after;
        }
        data.drain(..data.len() - rest.len());
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    if std::env::args().any(|argument| argument == "--serve") {
        return Ok(serve()?);
    }
    let mut input = Vec::new();
    io::stdin().read_to_end(&mut input)?;
    Ok(io::stdout().write_all(&solve(&input)?)?)
}
