//! How a Java file is built and started.

mod names;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use bytesize::ByteSize;

use super::{unpack, utf8, variable, warm_start, words};
use crate::model::text;
use crate::suite::{Program, Words};
use crate::system::{files, walk};
use names::Names;

/// Java 17 cannot open files under a non-ASCII path unless the locale is UTF-8. macOS 13 lacks `C.UTF-8`.
const LOCALE: &str = if cfg!(target_os = "macos") { "en_US.UTF-8" } else { "C.UTF-8" };

/// The stack and the property are those that judges give.
const FLAGS: [&str; 4] = ["-Xss64m", "-DONLINE_JUDGE=true", "-XX:-UsePerfData", "-XX:+UseSerialGC"];

/// A JVM takes options from these, and announces that on stderr, where a rejection must come first.
const OPTION_VARIABLES: [&str; 3] = ["JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"];

const SERVER: [(&str, &str); 2] =
    [("Warm.java", include_str!("../warm/Warm.java")), ("WarmLoader.java", include_str!("../warm/WarmLoader.java"))];

/// Sets how `program` is started, and returns its build. A rightly named copy of `source` is put in `folder`.
pub fn complete(program: &mut Program, root: &Path, source: &Path, folder: &Path) -> Result<Words> {
    let bytes = files::read(source, ByteSize::mib(16))?;
    let text = text::decode(bytes.clone()).unwrap_or_else(|_| String::from_utf8_lossy(&bytes).into_owned());
    let is_beside = |class: &str| source.with_file_name(format!("{class}.java")).is_file();
    let names = Names::of(&text, &source.file_stem().unwrap_or_default().to_string_lossy(), is_beside)
        .with_context(|| format!("{} has no class with a main method", source.display()))?;
    let (copy, classes) = (folder.join(format!("{}.java", names.file)), folder.join("classes"));
    files::replace(&copy, text.as_bytes())?;

    let locale = format!("LC_ALL={}", program.env.entry("LC_ALL".to_owned()).or_insert(LOCALE.to_owned()));
    let options = take_options(program, root)?;
    let libraries = variable(program, "CLASSPATH");
    let class_path = [utf8(&classes)?].into_iter().chain(libraries.as_deref()).collect::<Vec<_>>().join(":");
    let java = |rest: &[&str]| {
        let all = ["java"].into_iter().chain(options.as_deref()).chain(FLAGS).chain(rest.iter().copied());
        Words(all.map(str::to_owned).collect())
    };
    (program.stack, program.run) = (None, java(&["-cp", &class_path, &names.main]));
    if !program.run.0.iter().all(|word| word.is_ascii()) {
        // The command is shown too, and must work when it is pasted into any shell.
        program.run.0.splice(..0, ["env".to_owned(), locale]);
    }
    let (server_build, server_classes) = server_build(root)?;
    let server = java(&["-cp", &format!("{}:{class_path}", utf8(&server_classes)?), "conform.Warm", &names.main]);
    warm_start::imitate(program, server, Some(server_build));

    // Classes that it uses are compiled from the sources beside it, and never taken from old class files.
    let search = format!("{}:.", utf8(&package_root(source, &names.main))?);
    let (out, file) = (utf8(&classes)?, utf8(&copy)?);
    let build = words(["javac", "-encoding", "UTF-8", "-sourcepath", &search, "-Xprefer:source", "-d", out, file]);
    let (source, here) = (source.to_owned(), program.folder.clone());
    program.files_read_by_build = Some(Box::new(move || {
        // The compiler copies a library's constants into the program.
        let jars = libraries.iter().flat_map(std::env::split_paths).map(|entry| here.join(entry));
        sources_of_classes(&source, &classes, &here).into_iter().chain(jars).collect()
    }));
    Ok(build)
}

/// Moves the options in the environment into a file, and returns the argument that makes `java` read it.
/// They may hold a password, so they stay out of the command, which reports show.
fn take_options(program: &mut Program, root: &Path) -> Result<Option<String>> {
    let options: Vec<String> = OPTION_VARIABLES.iter().filter_map(|name| variable(program, name)).collect();
    program.unset.extend(OPTION_VARIABLES.map(str::to_owned));
    if options.is_empty() {
        return Ok(None);
    }
    let [file] = unpack(root, [("java-options", &options.join("\n"))])?;
    Ok(Some(format!("@{}", utf8(&file)?)))
}

/// The build of the warm server, which all Java programs share, and the folder of its classes.
fn server_build(root: &Path) -> Result<(Program, PathBuf)> {
    let sources = unpack(root, SERVER)?;
    let classes = sources[0].with_file_name("classes");
    let (out, server, loader) = (utf8(&classes)?, utf8(&sources[0])?, utf8(&sources[1])?);
    let program = Program {
        id: warm_start::id("Java's warm start"),
        folder: root.to_owned(),
        run: words(["java", "-cp", out]),
        build: Some(words(["javac", "-XDstringConcat=inline", "-encoding", "UTF-8", "-d", out, server, loader])),
        env: [("LC_ALL".to_owned(), LOCALE.to_owned())].into(),
        sources: sources.into(),
        ..Program::default()
    };
    Ok((program, classes))
}

/// The folder in which the packages start: `src` for `src/a/b/Main.java` if that is in the package `a.b`.
fn package_root(source: &Path, main: &str) -> PathBuf {
    let folder = walk::resolved(source).parent().map(Path::to_owned).unwrap_or_default();
    let package: PathBuf = main.rsplit_once('.').map(|(package, _)| package.split('.').collect()).unwrap_or_default();
    let depth = if folder.ends_with(&package) { package.iter().count() } else { 0 };
    folder.ancestors().nth(depth).unwrap_or(&folder).to_owned()
}

/// The files that the classes of the last build, in the folder `here`, may have come from.
fn sources_of_classes(source: &Path, classes: &Path, here: &Path) -> Vec<PathBuf> {
    let source = walk::resolved(source);
    let mut files = Vec::new();
    for class in walk::files_below(classes) {
        let name = class.strip_prefix(classes).unwrap_or(&class).with_extension("java");
        let roots = source.ancestors().skip(1).chain(classes.parent()).chain([here]);
        files.extend(roots.map(|root| root.join(&name)));
    }
    files
}
