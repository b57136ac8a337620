//! A suite whose programs double one integer, on the Python adapter, with the cases 3, 17 and 250.

use std::ops::Deref;
use std::sync::LazyLock;

use crate::support::{Sandbox, python};

pub const RIGHT: &str = "return 2 * n";
pub const DROPS_THE_SIGN: &str = "return 2 * abs(n)";
pub const FUZZ: &str = "fuzz --seed 1 --cases 600 --shrink-time 1m";

static ADAPTER: LazyLock<String> = LazyLock::new(|| Sandbox::new().conform("adapter python").exits(0).stdout.clone());
static PYTHON: LazyLock<String> = LazyLock::new(python);

pub struct Number(Sandbox);

impl Number {
    /// `port` is the body of a Python function of `n`.
    pub fn with(port: &str) -> Self {
        let suite = Self(Sandbox::new());
        let table = |name: &str| format!("[impl.{name}]\nrun = [{}, '-BS', '{name}.py']\nserve = true\n", *PYTHON);
        let start = "format = 1\nreference = 'right'\n[compare]\nrejections = 'exit'\n[[cases]]\ntask = 'double'\nstdin = 'in/{id}'\n";
        suite.write("conform.toml", format!("{start}{}{}", table("right"), table("port")));
        for number in [3, 17, 250] {
            suite.write(&format!("in/{number}"), format!("{number}\n"));
        }
        suite.program("right", RIGHT).port(port);
        suite
    }

    pub fn port(&self, body: &str) -> &Self {
        self.program("port", body)
    }

    pub fn program(&self, name: &str, body: &str) -> &Self {
        let code = format!(
            "def double(n):\n    {}\n\ndef solve(task, data):\n    import re\n    if not re.fullmatch(rb'-?[0-9]{{1,30}}\\n', data):\n        \
             raise RejectionError('expected an integer')\n    return f'{{double(int(data))}}\\n'\n\n",
            body.replace('\n', "\n    ")
        );
        let mark = "# ---- The conform adapter starts here.";
        self.write(&format!("{name}.py"), ADAPTER.replacen(mark, &(code + mark), 1));
        self
    }

    /// Adds to the end of the manifest, which is the port's table.
    pub fn append(&self, text: &str) -> &Self {
        self.write("conform.toml", self.read("conform.toml") + text + "\n");
        self
    }

    pub fn rule(&self, keys: &str) -> &Self {
        self.append(&format!("[[impl.port.known-failures]]\n{keys}\nwhy = 'It is known.'"))
    }

    pub fn commit(&self) -> &Self {
        self.0.commit();
        self
    }
}

impl Deref for Number {
    type Target = Sandbox;

    fn deref(&self) -> &Sandbox {
        &self.0
    }
}

pub fn minimal_inputs(record: &serde_json::Value) -> Vec<&str> {
    record["divergences"].as_array().unwrap().iter().map(|one| one["minimal"]["stdin"].as_str().unwrap()).collect()
}
