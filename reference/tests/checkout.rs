//! The checkout's manifest lists the pitfalls that this program has.

use std::path::Path;
use std::process::Command;

#[test]
fn the_manifest_lists_the_pitfalls_of_the_registry() {
    let pitfalls = |manifest: &str| manifest.parse::<toml::Table>().unwrap()["pitfall"].clone();
    let committed = std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("../conform.toml")).unwrap();
    let printed =
        Command::new(env!("CARGO_BIN_EXE_gamedp")).args(["manifest", "--program", "build/rust/gamedp"]).output();
    assert!(
        pitfalls(committed.trim_start_matches('\u{feff}'))
            == pitfalls(str::from_utf8(&printed.unwrap().stdout).unwrap()),
        "replace the [pitfall.*] tables of conform.toml with those of `build/rust/gamedp manifest --program \
            build/rust/gamedp`"
    );
}
