pub fn shout(word: &str) -> String {
    word.to_owned() + "!"
}
