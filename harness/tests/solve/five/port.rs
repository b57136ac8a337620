//! A file may start with a comment on itself.

pub fn solve(_task: &str, input: &[u8]) -> Result<String, &'static str> {
    match conform::text(input)? {
        "crash" => panic!("crash"),
        "" => Err("the input is empty"),
        word => Ok(shout::shout(word)),
    }
}
