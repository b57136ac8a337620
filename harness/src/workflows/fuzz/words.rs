//! Reads the literals of a program's code, for the dictionary.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::exec::build;
use crate::exec::coverage::Sources;
use crate::input::literals::{Literals, Syntax};
use crate::suite::Program;

/// The literals of the files that the program is built from. They serve where coverage cannot tell what it runs.
pub fn of_sources(program: &Program) -> Result<Literals> {
    let mut files = build::source_files(program)?;
    files.sort();
    Ok(of_files(program, &Sources::of(program)?, &files))
}

/// The literals of these files, without those of the adapter. A Java file that is missing is read from its classes.
pub fn of_files(program: &Program, sources: &Sources, files: &[PathBuf]) -> Literals {
    let (mut all, mut classes) = (Literals::default(), BTreeSet::new());
    for file in files {
        let ending = file.extension().and_then(|ending| ending.to_str()).unwrap_or_default();
        let Some(syntax) = Syntax::of_ending(ending) else { continue };
        let source = sources.find(file);
        if source.lines.is_empty() && ending == "java" {
            classes.insert(file.with_extension("").to_string_lossy().into_owned());
        }
        let own = source.lines.iter().zip(1..).take_while(|(_, number)| source.counts(*number));
        let code = own.map(|(line, _)| line.as_str()).collect::<Vec<_>>().join("\n");
        all.append(Literals::of_source(code.as_bytes(), syntax));
    }
    all.append(of_classes(program, &classes));
    all
}

/// The JDK's `javap` lists the classes, and then those that are nested in them.
fn of_classes(program: &Program, classes: &BTreeSet<String>) -> Literals {
    let outer = disassemble(program, classes);
    let is_nested = |name: &&str| name.split_once('$').is_some_and(|(outer, _)| classes.contains(outer));
    let nested = outer.split([' ', '\n', '.', '"']).filter(is_nested).map(str::to_owned).collect();
    Literals::of_bytecode(&[disassemble(program, &nested), outer].concat())
}

fn disassemble(program: &Program, classes: &BTreeSet<String>) -> String {
    if classes.is_empty() {
        return String::new();
    }
    let run = &program.coverage.as_ref().unwrap_or(&program.run).0;
    let given = run.windows(2).find(|pair| ["-cp", "-classpath", "--class-path", "-jar"].contains(&&*pair[0]));
    let java = run.iter().find(|word| Path::new(word).ends_with("java"));
    let java = java.and_then(|java| program.command(vec![java.clone()]).locate()?.canonicalize().ok());
    let beside = java.map(|java| java.with_file_name("javap")).filter(|javap| javap.is_file());
    let mut words = vec![beside.map_or("javap".to_owned(), |javap| javap.display().to_string())];
    words.extend(["-J-XX:TieredStopAtLevel=1", "-c", "-p"].map(str::to_owned));
    words.extend(given.into_iter().flat_map(|pair| ["-cp".to_owned(), pair[1].clone()]));
    words.extend(classes.iter().cloned());
    // Words only help the search, so it goes on without them.
    let listing =
        program.command(words).output().inspect_err(|error| tracing::debug!("no words from javap: {error:#}"));
    String::from_utf8_lossy(&listing.unwrap_or_default()).into_owned()
}
