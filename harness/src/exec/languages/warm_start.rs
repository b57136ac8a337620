//! Warm starts: servers that run an ordinary program many times from one start of its runtime. They
//! speak the serve protocol, and their sources are in the `warm` folder beside this file.

use crate::suite::{HashSeed, Program, ProgramId, Role, WarmStart, Words};

pub fn id(name: &str) -> ProgramId {
    ProgramId { role: Role::WarmServer, name: name.into() }
}

/// Gives `program` servers that fork a process for each case: one for each hash seed that it can get.
pub fn fork(program: &mut Program, run: Words) {
    let seeded = |seed: HashSeed| {
        let mut server = server(program, run.clone());
        server.env.insert(HashSeed::VARIABLE.to_owned(), seed.to_string());
        server
    };
    let servers =
        if program.takes_hash_seed { HashSeed::all().map(seeded).collect() } else { vec![server(program, run)] };
    program.warm = (!program.serve).then(|| Box::new(WarmStart::new(servers, None, false)));
}

/// Gives `program` a server that runs each case inside itself.
pub fn imitate(program: &mut Program, run: Words, build: Option<Program>) {
    program.warm = (!program.serve).then(|| Box::new(WarmStart::new(vec![server(program, run)], build, true)));
}

/// A server has its program's folder, environment and stack.
fn server(program: &Program, mut run: Words) -> Program {
    run.0.extend(program.takes_task_argument().then(|| "--with-task".to_owned()));
    let (folder, env, unset) = (program.folder.clone(), program.env.clone(), program.unset.clone());
    Program { id: id("a warm start"), run, serve: true, folder, env, unset, stack: program.stack, ..Program::default() }
}
