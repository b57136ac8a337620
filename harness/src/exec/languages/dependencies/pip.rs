//! `requirements.txt` or `pyproject.toml`, installed by pip into a virtual environment.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::{found_in_code, plan, read_toml};
use crate::exec::languages::port::{Port, read_code};
use crate::exec::languages::{unpack, utf8, words};
use crate::model::command::Command;
use crate::suite::Program;

/// A statement such as `from a.b import` or `import a as b, c`.
const IMPORTS: &str = concat!(
    r"(?mR)(?:^|[;:]|\B )[ \t]*(from +\w[\w.]* +import\b",
    r"|import +\w[\w.]*(?: +as +\w+)?(?: *, *\w[\w.]*(?: +as +\w+)?)* *(?:#|;|$))"
);
const PROJECT_FILES: [&str; 3] = ["pyproject.toml", "setup.py", "setup.cfg"];

/// Lets an environment fall back on the packages of the Python that runs this.
const SHARE_PACKAGES: &str = "
import glob, site, sys
folders = site.getsitepackages() + [site.getusersitepackages()] * bool(site.ENABLE_USER_SITE)
with open(glob.glob(glob.escape(sys.argv[1]) + '/lib/*/site-packages')[0] + '/outer.pth', 'w') as file:
    file.writelines(f'import site; site.addsitedir({folder!a})\\n' for folder in folders)
";

/// The Python that runs the port: `python` itself, the user's own environment, or one that will be installed.
pub fn interpreter(program: &mut Program, port: &Port, python: &str) -> Result<String> {
    let from = ["requirements.txt", "pyproject.toml"].into_iter().find_map(|name| port.beside(name));
    if !port.is_solve && !from.as_ref().map_or(Ok(false), |from| is_needed(program, port, python, from))? {
        return Ok(python.to_owned());
    }
    if let Some(own) = [".venv", "venv"].into_iter().find_map(|name| port.beside(&format!("{name}/pyvenv.cfg"))) {
        return Ok(utf8(&own.with_file_name("bin/python"))?.to_owned());
    }
    let Some(from) = from else { return Ok(python.to_owned()) };
    let (wanted, mut local) = (arguments_for(&from)?, Local::default());
    if wanted.is_empty() {
        return Ok(python.to_owned());
    }
    local.add(&wanted.join(" "), port.folder(), port.folder());

    let located = program.command(vec![python.to_owned()]).locate().and_then(|path| path.canonicalize().ok());
    let mut install = plan(port, &from, local.files, &format!("{:?}", (located, port.is_solve)))?;
    let folder = utf8(&install.folder)?;
    let inside = format!("{folder}/bin/python");
    let pip = |arguments: &[String]| {
        let start = words([&inside, "-I", "-m", "pip", "install", "--disable-pip-version-check", "--no-input"]).0;
        Command { folder: port.folder().into(), ..program.command([&start, arguments].concat()) }
    };
    install.steps = vec![program.command(words([python, "-I", "-m", "venv", folder]).0), pip(&wanted)];
    // pip copies a project from a folder, and the copy would miss later changes.
    for project in &local.projects {
        install.steps.push(pip(&words(["--no-deps", "--editable", utf8(project)?]).0));
    }
    if !port.is_solve {
        install.steps.push(program.command(words([python, "-c", SHARE_PACKAGES, folder]).0));
    }
    install.advice = "install Python 3 with its venv module";
    program.dependencies = Some(install);
    Ok(inside)
}

/// Whether a `source` imports a package that `python` lacks, or that the dependency file names.
fn is_needed(program: &Program, port: &Port, python: &str, from: &Path) -> Result<bool> {
    let statements = found_in_code(port, IMPORTS)?;
    let lists = statements.iter().filter_map(|statement| Some(statement.split_once(' ')?.1));
    let modules =
        lists.flat_map(|list| list.split(',')).filter_map(|one| one.trim().split([' ', '.', '#', ';']).next());
    let others: Vec<&str> =
        modules.filter(|name| port.beside(name).or(port.beside(&format!("{name}.py"))).is_none()).collect();
    let [script] = unpack(port.root, [("needs_install.py", include_str!("needs_install.py"))])?;
    let mut ask = program.command(words([python, utf8(&script)?, &others.join(" "), utf8(from)?]).0);
    let mut local = Local::default();
    local.add(&read_code(from)?, port.folder(), port.folder());
    let lists = local.files.iter().filter(|file| file.extension().is_some_and(|ending| ending == "txt"));
    ask.words.extend(lists.map(|file| file.to_string_lossy().into_owned()));
    // A Python that cannot say is treated as if there were no dependency file.
    Ok(ask.output().is_ok_and(|said| said.ends_with(b"yes\n")))
}

/// What `pip install` is given. The project itself is installed only if its dependencies cannot be read off.
fn arguments_for(file: &Path) -> Result<Vec<String>> {
    if file.ends_with("requirements.txt") {
        return Ok(words(["--requirement", "requirements.txt"]).0);
    }
    let table = toml::Value::from(read_toml(file)?);
    let list = |key: &str| -> Vec<String> {
        let value = table.get("project").and_then(|project| project.get(key));
        value.and_then(|value| value.clone().try_into().ok()).unwrap_or_default()
    };
    let is_poetry = table.get("tool").and_then(|tool| tool.get("poetry")?.get("dependencies")).is_some();
    Ok(match list("dependencies") {
        listed if !listed.is_empty() => ["--".to_owned()].into_iter().chain(listed).collect(),
        _ if is_poetry || list("dynamic").iter().any(|key| key == "dependencies") => words(["--editable", "."]).0,
        _ => Vec::new(),
    })
}

/// What requirements name on this machine.
#[derive(Default)]
struct Local {
    /// More requirements, archives, and the files that describe projects.
    files: Vec<PathBuf>,
    /// The folders from which pip would copy a project.
    projects: Vec<PathBuf>,
}

impl Local {
    /// pip looks for more requirements `beside` the file that names them, and for all else in the folder `here`.
    fn add(&mut self, requirements: &str, beside: &Path, here: &Path) {
        let lines = requirements.lines().map(|line| line.split(" #").next().unwrap_or_default().replace('=', " "));
        for line in lines.filter(|line| !line.starts_with('#')) {
            let all = shlex::split(&line).unwrap_or_default();
            for (before, word) in [""].into_iter().chain(all.iter().map(String::as_str)).zip(&all) {
                let name = word.trim_start_matches("file://").trim_start_matches("file:");
                let path = here.join(name.split(['[', ';']).next().unwrap_or_default());
                if ["-r", "--requirement", "-c", "--constraint"].contains(&before) {
                    let Ok(file) = beside.join(word).canonicalize() else { continue };
                    if !self.files.contains(&file) {
                        self.files.push(file.clone());
                        self.add(&read_code(&file).unwrap_or_default(), file.parent().unwrap_or(here), here);
                    }
                } else if path.is_file() && name.contains('.') {
                    self.files.push(path);
                } else if (name.starts_with('.') || name.contains('/'))
                    && PROJECT_FILES.iter().any(|file| path.join(file).is_file())
                {
                    self.files.extend(PROJECT_FILES.map(|file| path.join(file)));
                    self.projects.extend((!["-e", "--editable"].contains(&before)).then_some(path));
                }
            }
        }
    }
}
