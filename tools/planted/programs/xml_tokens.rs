//! Reads XML, and prints its tokens, one on each line. Character references in texts and attributes are replaced.
//! Like the library, it does not check that the tags match.

use std::error::Error;
use std::io::Write;

use xmlparser::{ElementEnd, EntityDefinition, ExternalId, Reference, StrSpan, Stream, Token, Tokenizer};

const MAX_BYTES: usize = 1000;

fn unescaped(text: StrSpan) -> Result<String, Box<dyn Error>> {
    let mut stream = Stream::from(text.as_str());
    let mut plain = String::new();
    loop {
        plain += stream.consume_bytes(|_, byte| byte != b'&').as_str();
        if stream.at_end() {
            return Ok(plain);
        }
        match stream.consume_reference()? {
            Reference::Char(character) => plain.push(character),
            Reference::Entity(name) => plain += &format!("&{name};"),
        }
    }
}

fn source(id: Option<ExternalId>) -> String {
    match id {
        None => "internal".into(),
        Some(ExternalId::System(place)) => format!("system {:?}", place.as_str()),
        Some(ExternalId::Public(name, place)) => format!("public {:?} {:?}", name.as_str(), place.as_str()),
    }
}

fn described(token: Token) -> Result<String, Box<dyn Error>> {
    Ok(match token {
        Token::Declaration { version, encoding, standalone, .. } => {
            format!("xml {version} {:?} {standalone:?}", encoding.map(|name| name.as_str()))
        }
        Token::ProcessingInstruction { target, content, .. } => {
            format!("instruction {target} {:?}", content.map_or("", |text| text.as_str()))
        }
        Token::Comment { text, .. } => format!("comment {:?}", text.as_str()),
        Token::DtdStart { name, external_id, .. } => format!("doctype {name} {} [", source(external_id)),
        Token::EmptyDtd { name, external_id, .. } => format!("doctype {name} {}", source(external_id)),
        Token::EntityDeclaration { name, definition, .. } => match definition {
            EntityDefinition::EntityValue(value) => format!("entity {name} {:?}", value.as_str()),
            EntityDefinition::ExternalId(id) => format!("entity {name} {}", source(Some(id))),
        },
        Token::DtdEnd { .. } => "]".into(),
        Token::ElementStart { prefix, local, .. } => format!("start {prefix}:{local}"),
        Token::Attribute { prefix, local, value, .. } => format!("attribute {prefix}:{local} {:?}", unescaped(value)?),
        Token::ElementEnd { end: ElementEnd::Open, .. } => "open".into(),
        Token::ElementEnd { end: ElementEnd::Empty, .. } => "empty".into(),
        Token::ElementEnd { end: ElementEnd::Close(prefix, local), .. } => format!("close {prefix}:{local}"),
        Token::Text { text } => format!("text {:?}", unescaped(text)?),
        Token::Cdata { text, .. } => format!("cdata {:?}", text.as_str()),
    })
}

pub fn solve(input: &[u8]) -> Result<Vec<u8>, Box<dyn Error>> {
    if input.len() > MAX_BYTES {
        return Err("the input is too long".into());
    }
    let mut output = Vec::new();
    for token in Tokenizer::from(str::from_utf8(input)?) {
        writeln!(output, "{}", described(token?)?)?;
    }
    Ok(output)
}
