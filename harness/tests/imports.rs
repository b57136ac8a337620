//! Imports run one way: no top-level module of a crate depends on itself through others.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use walkdir::WalkDir;

type Imports = BTreeMap<String, BTreeSet<String>>;

fn first_word(text: &str) -> String {
    text.trim_start().chars().take_while(|c| c.is_alphanumeric() || *c == '_').collect()
}

/// The modules that a path starts with: `a` for `a::B`, and `a` and `c` for `{a::{B, D}, c}`.
fn heads(path: &str) -> Vec<String> {
    let Some(list) = path.strip_prefix('{') else { return vec![first_word(path)] };
    let (mut found, mut depth) = (vec![first_word(list)], 0);
    for (at, c) in list.char_indices() {
        match c {
            '{' => depth += 1,
            '}' if depth == 0 => break,
            '}' => depth -= 1,
            ',' if depth == 0 => found.push(first_word(&list[at + 1..])),
            _ => {}
        }
    }
    found
}

/// What each top-level module names, whether through `crate::` or by climbing there with `super::`.
fn imports(sources: &Path) -> Imports {
    let mut imports = Imports::new();
    for file in WalkDir::new(sources).into_iter().map(Result::unwrap).filter(|entry| entry.file_type().is_file()) {
        let path = file.path().strip_prefix(sources).unwrap().with_extension("");
        let modules: Vec<&str> = path.iter().map(|part| part.to_str().unwrap()).filter(|part| *part != "mod").collect();
        let text = fs::read_to_string(file.path()).unwrap();
        let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
        let roots = ["crate::".to_owned(), "super::".repeat(modules.len())];
        let named = roots.iter().flat_map(|root| code.split(root.as_str()).skip(1)).flat_map(heads);
        imports.entry(modules[0].to_owned()).or_default().extend(named.filter(|name| name != modules[0]));
    }
    imports
}

/// The modules that are left after those which import none of the rest are taken away, again and again.
fn tangled(mut imports: Imports) -> Vec<String> {
    while let Some(leaf) = imports.keys().find(|name| imports[*name].iter().all(|used| !imports.contains_key(used))) {
        imports.remove(&leaf.clone());
    }
    imports.into_keys().collect()
}

#[test]
fn no_crate_has_an_import_cycle() {
    for sources in ["src", "../reference/src"] {
        let imports = imports(&Path::new(env!("CARGO_MANIFEST_DIR")).join(sources));
        assert!(imports.values().flatten().count() > 10, "found too few imports in {sources}");
        assert_eq!(tangled(imports.clone()), [""; 0], "{sources}: {imports:#?}");
    }
}

#[test]
fn a_cycle_is_found_however_it_is_written() {
    for back in ["use crate::a::A;", "use crate::{c::{X, Y}, a};", "fn f() { super::super::a::g() }"] {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("b")).unwrap();
        for (name, code) in [("a.rs", "use crate::b;"), ("b/inner.rs", back), ("c.rs", "")] {
            fs::write(folder.path().join(name), code).unwrap();
        }
        assert_eq!(tangled(imports(folder.path())), ["a", "b"], "{back}");
    }
}

#[test]
fn the_harness_imports_only_downward_in_the_table_of_its_architecture_page() {
    let harness = Path::new(env!("CARGO_MANIFEST_DIR"));
    let (imports, page) = (imports(&harness.join("src")), fs::read_to_string(harness.join("../docs/architecture.md")));
    let page = page.unwrap();
    let row = |folder: &str| page.find(&format!("\n| `{folder}` |")).unwrap_or_else(|| panic!("{folder} has no row"));
    for (folder, used) in imports.iter().filter(|(folder, _)| *folder != "main") {
        for lower in used.iter().filter(|lower| imports.contains_key(*lower)) {
            assert!(row(folder) < row(lower), "{folder} imports {lower}");
        }
    }
}
