use std::io;

fn main() {
    let text = io::read_to_string(io::stdin()).unwrap();
    let a: Vec<i64> = text.split_whitespace().skip(1).map(|word| word.parse().unwrap()).collect();
    let n = a.len();
    let mut lead = a.clone();
    for i in (0..n - 1).rev() {
        for j in i + 1..n {
            lead[j] = (a[i] - lead[j]).max(a[j] - lead[j - 1]);
        }
    }
    println!("{}", lead[n - 1]);
}
