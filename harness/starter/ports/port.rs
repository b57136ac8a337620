use std::error::Error;
use std::io::Write;

/// Returns the output for one input, or an error to reject the input.
///
/// Call `conform::text(input)?` to read the input as UTF-8. The output may be a `String` instead. One process may
/// answer many inputs, so keep no state between calls.
///
/// This example run-length encodes each line, whatever the task.
pub fn solve(_task: &str, input: &[u8]) -> Result<Vec<u8>, Box<dyn Error>> {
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
