//! Finds the copies of a checkout's code that `pip install .` has made. pip notes where each came from.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::suite::Program;

const LIST_MODULES: &str = "
import importlib.metadata as metadata, json, pathlib, sys, urllib.parse
today, old = map(pathlib.Path, sys.argv[1:])
for package in metadata.distributions():
    url = json.loads(package.read_text('direct_url.json') or '{}').get('url', '')
    origin = pathlib.Path(urllib.parse.unquote(url.removeprefix('file://'))).resolve()
    if url.startswith('file://') and origin.is_relative_to(today) and not origin.is_relative_to(old):
        for file in package.files or []:
            if file.suffix in ('.py', '.pyc', '.so'):
                print(pathlib.Path(file.locate()).resolve())
";

/// The modules that the programs' Pythons have installed from the checkout `today`, and not from `old` inside it.
pub fn installed_copies(programs: &[&Program], today: &Path, old: &Path) -> Vec<PathBuf> {
    let is_python =
        |word: &&String| Path::new(word).file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"python"));
    let mut seen = BTreeSet::new();
    let questions = programs.iter().filter_map(|program| {
        // A script may start Python without naming it here.
        let python =
            program.run.0.iter().find(is_python).filter(|word| !word.contains(".py")).map_or("python3", String::as_str);
        // An environment that is yet to be installed may fall back on the packages of the usual Python.
        let python = if program.command(vec![python.to_owned()]).locate().is_some() { python } else { "python3" };
        let words = [python, "-c", LIST_MODULES, today.to_str()?, old.to_str()?].map(str::to_owned);
        seen.insert((python, &program.env)).then(|| program.command(words.into()))
    });
    let printed: Vec<Vec<u8>> = questions.filter_map(|question| question.output().ok()).collect();
    String::from_utf8_lossy(&printed.concat()).lines().map(PathBuf::from).collect()
}
