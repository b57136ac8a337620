//! Bytes in JSON: a string, `{"base64": …}` when they are not UTF-8, or a hash when they are many.

use std::borrow::Cow;
use std::fmt;
use std::ops::Deref;
use std::path::PathBuf;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use bytesize::ByteSize;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::value::MapAccessDeserializer;
use serde::de::{Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::model::hash;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(try_from = "Data")]
pub struct Bytes(Box<[u8]>);

/// Stands for data that the generator and the reference can rebuild.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct Digest {
    #[schemars(regex(pattern = "^[0-9a-fA-F]{64}$"))]
    pub sha256: String,
    pub bytes: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, JsonSchema)]
#[serde(untagged)]
pub enum Data {
    Inline(Bytes),
    Hashed(Box<Digest>),
    /// In a file of its own, which is read when it is needed.
    #[serde(skip)]
    File(Box<CaseFile>),
    /// An output that is not compared.
    #[serde(skip)]
    Any,
    /// An output that the reference has yet to give.
    #[serde(skip)]
    Unanswered,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct CaseFile {
    pub path: PathBuf,
    /// Its length when it was listed.
    pub bytes: u64,
}

impl CaseFile {
    pub const SIZE_LIMIT: ByteSize = ByteSize::mib(128);
}

impl Digest {
    pub fn of(bytes: &[u8]) -> Self {
        Self { sha256: hash::of(bytes), bytes: bytes.len() as u64 }
    }
}

impl Data {
    pub fn hashed(bytes: &[u8]) -> Self {
        Self::Hashed(Box::new(Digest::of(bytes)))
    }

    pub fn len(&self) -> u64 {
        match self {
            Self::Inline(bytes) => bytes.len() as u64,
            Self::Hashed(digest) => digest.bytes,
            Self::File(file) => file.bytes,
            Self::Any | Self::Unanswered => 0,
        }
    }

    pub fn inline(&self) -> Option<&[u8]> {
        match self {
            Self::Inline(bytes) => Some(bytes),
            _ => None,
        }
    }
}

impl Deref for Bytes {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.0
    }
}

impl From<&[u8]> for Bytes {
    fn from(bytes: &[u8]) -> Self {
        Self(bytes.into())
    }
}

impl From<&[u8]> for Data {
    fn from(bytes: &[u8]) -> Self {
        Self::Inline(bytes.into())
    }
}

impl TryFrom<Data> for Bytes {
    type Error = &'static str;

    fn try_from(data: Data) -> Result<Self, Self::Error> {
        match data {
            Data::Inline(bytes) => Ok(bytes),
            _ => Err("a hash cannot stand here: give a string or base64"),
        }
    }
}

/// Bytes that are not UTF-8.
#[derive(Serialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
struct Base64 {
    base64: String,
}

impl Serialize for Bytes {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match str::from_utf8(self) {
            Ok(text) => serializer.serialize_str(text),
            Err(_) => Base64 { base64: STANDARD.encode(&self.0) }.serialize(serializer),
        }
    }
}

impl JsonSchema for Bytes {
    fn schema_name() -> Cow<'static, str> {
        "Bytes".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        json_schema!({"anyOf": [{"type": "string"}, generator.subschema_for::<Base64>()]})
    }
}

impl<'de> Deserialize<'de> for Data {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(DataVisitor)
    }
}

struct DataVisitor;

impl<'de> Visitor<'de> for DataVisitor {
    type Value = Data;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(r#"a string, {"base64": …} or {"sha256": …, "bytes": …}"#)
    }

    fn visit_str<E>(self, text: &str) -> Result<Data, E> {
        Ok(text.as_bytes().into())
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Data, A::Error> {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct Object {
            base64: Option<String>,
            sha256: Option<String>,
            bytes: Option<u64>,
        }
        match Object::deserialize(MapAccessDeserializer::new(map))? {
            Object { base64: Some(text), sha256: None, bytes: None } => match STANDARD.decode(text) {
                Ok(bytes) => Ok(Data::Inline(Bytes(bytes.into()))),
                Err(error) => Err(Error::custom(format!("bad base64: {error}"))),
            },
            Object { base64: None, sha256: Some(hash), bytes: Some(bytes) } => {
                if hash.len() != 64 || !hash.bytes().all(|byte| byte.is_ascii_hexdigit()) {
                    return Err(Error::custom("a sha256 is 64 hexadecimal digits"));
                }
                Ok(Data::Hashed(Box::new(Digest { sha256: hash.to_ascii_lowercase(), bytes })))
            }
            _ => Err(Error::invalid_value(serde::de::Unexpected::Map, &self)),
        }
    }
}
