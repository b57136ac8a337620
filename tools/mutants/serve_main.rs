//! Replaces the reference's `main.rs` in the mutated copy. It leaves out the generator, the oracles and the pitfalls,
//! which no mutant is judged on and which would make each build several times slower.

mod ends;
mod protocol;
mod random;
mod score;
mod statement;
mod tasks;

fn main() -> std::io::Result<()> {
    protocol::serve(&protocol::Program::reference(), std::io::stdin().lock(), std::io::stdout().lock())
}
