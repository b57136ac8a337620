//! Reads two strings, one on each line. Prints their edit distances and their similarities.

use std::error::Error;
use std::io::Write;

const MAX_BYTES: usize = 400;

pub fn solve(input: &[u8]) -> Result<Vec<u8>, Box<dyn Error>> {
    if input.len() > MAX_BYTES {
        return Err("the input is too long".into());
    }
    let lines: Vec<&str> = str::from_utf8(input)?.lines().collect();
    let [a, b] = lines[..] else {
        return Err("expected two lines".into());
    };
    let mut output = Vec::new();
    if let Ok(distance) = strsim::hamming(a, b) {
        writeln!(output, "hamming {distance}")?;
    }
    writeln!(output, "levenshtein {} {:.4}", strsim::levenshtein(a, b), strsim::normalized_levenshtein(a, b))?;
    writeln!(output, "alignment {}", strsim::osa_distance(a, b))?;
    writeln!(output, "damerau {}", strsim::damerau_levenshtein(a, b))?;
    writeln!(output, "jaro {:.4}", strsim::jaro(a, b))?;
    writeln!(output, "winkler {:.4}", strsim::jaro_winkler(a, b))?;
    writeln!(output, "dice {:.4}", strsim::sorensen_dice(a, b))?;
    Ok(output)
}
