//! How a Java file is built and started.

mod names;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::dependencies::maven;
use super::port::{Port, read_code};
use super::{Adapter, unpack, utf8, variable, warm_start, words};
use crate::model::hash;
use crate::suite::{Program, Words};
use crate::system::walk;
use names::Names;

/// Java 17 cannot open files under a non-ASCII path unless the locale is UTF-8. macOS 13 lacks `C.UTF-8`.
const LOCALE: &str = if cfg!(target_os = "macos") { "en_US.UTF-8" } else { "C.UTF-8" };

/// The stack and the property are those that judges give.
const FLAGS: [&str; 4] = ["-Xss64m", "-DONLINE_JUDGE=true", "-XX:-UsePerfData", "-XX:+UseSerialGC"];

/// A JVM takes options from these, and announces that on stderr, where a rejection must come first.
const OPTION_VARIABLES: [&str; 3] = ["JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"];

const SERVER: [(&str, &str); 2] =
    [("Warm.java", include_str!("../warm/Warm.java")), ("WarmLoader.java", include_str!("../warm/WarmLoader.java"))];

/// Sets how `program` is started, and returns its build.
pub fn complete(program: &mut Program, port: &Port) -> Result<Words> {
    let (root, source) = (port.root, program.folder.join(port.file));
    let (main, files) = if port.is_solve { with_adapter(port)? } else { rightly_named(port, &source)? };

    let locale = format!("LC_ALL={}", program.env.entry("LC_ALL".to_owned()).or_insert(LOCALE.to_owned()));
    let options = take_options(program, root)?;
    let top = package_root(&source, &main);
    let jars = maven::jars(program, port, &top)?;
    let libraries = jars.iter().cloned().chain(variable(program, "CLASSPATH")).reduce(|jars, more| jars + ":" + &more);
    // Classes that were compiled against other libraries are kept apart.
    let classes = port.build_folder.join(format!("classes-{}", hash::short(format!("{:?}", (&libraries, &files)))));
    let class_path = [utf8(&classes)?].into_iter().chain(libraries.as_deref()).collect::<Vec<_>>().join(":");
    let java = |rest: &[&str]| {
        let all = ["java"].into_iter().chain(options.as_deref()).chain(FLAGS).chain(rest.iter().copied());
        Words(all.map(str::to_owned).collect())
    };
    (program.stack, program.run) = (None, java(&["-cp", &class_path, &main]));
    if !program.run.0.iter().all(|word| word.is_ascii()) {
        // The command is shown too, and must work when it is pasted into any shell.
        program.run.0.splice(..0, ["env".to_owned(), locale]);
    }
    let (server_build, server_classes) = server_build(root)?;
    let server = java(&["-cp", &format!("{}:{class_path}", utf8(&server_classes)?), "conform.Warm", &main]);
    warm_start::imitate(program, server, Some(server_build));

    // Classes that it uses are compiled from the sources beside it, and never taken from old class files.
    let (search, out) = (format!("{}:.", utf8(&top)?), utf8(&classes)?);
    let mut build = words(["javac", "-encoding", "UTF-8", "-sourcepath", &search, "-Xprefer:source", "-d", out]);
    build.0.extend(jars.and(libraries.clone()).into_iter().flat_map(|path| ["-cp".to_owned(), path]));
    for file in &files {
        build.0.push(utf8(file)?.to_owned());
    }
    let here = program.folder.clone();
    program.files_read_by_build = Some(Box::new(move || {
        // The compiler copies a library's constants into the program.
        let jars = libraries.iter().flat_map(std::env::split_paths).map(|entry| here.join(entry));
        sources_of_classes(&source, &classes, &here).into_iter().chain(jars).collect()
    }));
    Ok(build)
}

/// The class to start and the file to compile, which is a copy with the name that Java wants.
fn rightly_named(port: &Port, source: &Path) -> Result<(String, Vec<PathBuf>)> {
    let text = read_code(source)?;
    let is_beside = |class: &str| source.with_file_name(format!("{class}.java")).is_file();
    let names = Names::of(&text, &source.file_stem().unwrap_or_default().to_string_lossy(), is_beside)
        .with_context(|| format!("{} has no class with a main method", source.display()))?;
    Ok((names.main, vec![port.write(&format!("{}.java", names.file), &text)?]))
}

/// The same for a `solve` file, which is compiled where it lies. The adapter becomes the class `conform.Adapter`.
fn with_adapter(port: &Port) -> Result<(String, Vec<PathBuf>)> {
    let (package, class) = names::class_with_solve(&read_code(&port.source)?)
        .with_context(|| format!("{} has no method `static byte[] solve(String task, byte[] input)`", port.file))?;
    let (_, body) = Adapter::Java.after_example().split_once("\nabstract class").context("the adapter is damaged")?;
    let adapter = format!("package conform;\n{}public abstract class{body}", Adapter::Java.before_example());
    let heading = package.strip_suffix('.').map(|name| format!("package {name};\n")).unwrap_or_default();
    let main = heading + &include_str!("../solve/ConformMain.java").replace("Port.solve", &format!("{class}.solve"));
    let [adapter, main] = unpack(port.root, [("Adapter.java", &adapter), ("ConformMain.java", &main)])?;
    Ok((package + "ConformMain", vec![port.source.clone(), adapter, main]))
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
