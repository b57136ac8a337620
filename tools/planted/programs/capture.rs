//! Appends each input, as a line of hex, to the file that PLANTED_INPUTS names.

use std::fs::File;
use std::io::Write;
use std::sync::LazyLock;

static FILE: LazyLock<Option<File>> = LazyLock::new(|| {
    let path = std::env::var_os("PLANTED_INPUTS")?;
    Some(File::options().append(true).create(true).open(path).expect("the file of inputs should open"))
});

pub fn note(input: &[u8]) {
    if let Some(mut file) = FILE.as_ref() {
        let line = input.iter().map(|byte| format!("{byte:02x}")).collect::<String>() + "\n";
        file.write_all(line.as_bytes()).expect("the file of inputs should be writable");
    }
}
