//! Correct programs that rely on what contest judges provide.

use crate::sum_suite;
use crate::support::hints;

const DEEP_C: &str = r#"#include <stdio.h>
long down(long n) { volatile long pad[8] = {0}; return n ? down(n - 1) + pad[n % 8] : 0; }
int main(void) {
#ifndef ONLINE_JUDGE
  freopen("output.txt", "w", stdout);
#endif
  long n, x, sum = down(1000000);
  for (scanf("%ld", &n); n--; sum += x) scanf("%ld", &x);
  printf("%ld\n", sum + 0);
}
"#;
const DEEP_JAVA: &str = "class Main { static int down(int n) { return n == 0 ? 0 : down(n - 1) * 2; }
  public static void main(String[] a) { var in = new java.util.Scanner(System.in); long sum = down(200000);
    for (int n = in.nextInt(); n > 0; n--) sum += in.nextLong();
    System.out.println(sum + 0); } }";
const DEEP_JS: &str = "const down = (n) => (n ? down(n - 1) * 2 : 0);
const [, ...values] = require('fs').readFileSync(0, 'utf8').trim().split(/\\s+/).map(Number);
const sum = values.reduce((a, b) => a + b, down(200000));
console.log(sum + 0);";

/// The program passes, the printed command has the same stack, and endless recursion is named.
fn recurses_deeply(name: &str, source: &str) {
    let sandbox = sum_suite(3);
    sandbox.write("conform.toml", "format = 1\n[limits]\nmemory = '2GiB'\ntime = '1m'\n");
    let check = format!("check sum {name} --no-shrink");
    sandbox.write(name, source).conform(&check).exits(0);
    assert!(!sandbox.path("output.txt").exists());
    let (_, record) = sandbox.edit(name, "sum + 0", "sum + 1").record(&format!("{check} --case n1"));
    assert_eq!(sandbox.sh(record["divergences"][0]["reproduce"].as_str().unwrap()).exits(0).stdout, "8\n");
    let (ran, record) = sandbox.edit(name, "down(n - 1)", "down(n + 1)").record(&format!("{check} --case n1"));
    assert!(hints(&record["divergences"][0]).contains(&"stack-overflow"), "{}", ran.both());
}

#[test]
fn c_recurses_deeply_and_knows_that_it_is_judged() {
    recurses_deeply("deep.c", DEEP_C);
}

#[test]
#[ignore = "needs a C++ compiler"]
fn so_does_cpp() {
    recurses_deeply("deep.cpp", DEEP_C);
}

#[test]
fn java_recurses_deeply() {
    recurses_deeply("Main.java", DEEP_JAVA);
}

#[test]
#[ignore = "needs Node.js"]
fn javascript_recurses_deeply() {
    recurses_deeply("deep.js", DEEP_JS);
}

#[test]
fn rust_may_be_of_either_edition() {
    let sandbox = sum_suite(2);
    let read = "std::io::read_to_string(std::io::stdin()).unwrap().split_whitespace().skip(1).flat_map(str::parse::<i64>).sum::<i64>()";
    for body in
        ["let gen = READ; println!(\"{gen}\");", "if let Some(sum) = Some(READ) && sum > 0 { println!(\"{sum}\"); }"]
    {
        sandbox
            .write("sum.rs", format!("fn main() {{ {} }}", body.replace("READ", read)))
            .conform("check sum sum.rs")
            .exits(0);
    }
}

#[test]
fn a_python_syntax_error_is_one_failed_build() {
    let ran = sum_suite(5).write("sum.py", "print(1\n").conform("check sum sum.py");
    ran.exits(2).says("failed to build").says("5 not-run");
    assert_eq!(ran.both().matches("SyntaxError").count(), 1);
}
