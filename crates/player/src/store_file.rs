//! A program's store as text, for hosts to keep between runs. `docs/recordings.md` has the format.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use typein_machine::Store;

use crate::recording::{decode_blobs, encode_blobs};

const FORMAT: &str = "typein-store";
const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct StoreFile {
    format: String,
    version: u32,
    #[serde(default)]
    blobs: BTreeMap<String, String>,
}

/// Writes a store as one JSON object.
pub fn encode_store(store: &Store) -> String {
    let file = StoreFile { format: FORMAT.into(), version: VERSION, blobs: encode_blobs(store) };
    serde_json::to_string_pretty(&file).expect("plain data always serialises into memory")
}

/// Reads what [`encode_store`] wrote, or says what is wrong with it.
pub fn decode_store(text: &str) -> Result<Store, String> {
    let file: StoreFile = serde_json::from_str(text).map_err(|cause| cause.to_string())?;
    if file.format != FORMAT {
        return Err("it is not a program's saved data".into());
    }
    if file.version > VERSION {
        return Err(format!("it has format version {}: update typein", file.version));
    }
    decode_blobs(&file.blobs)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn version_1_opens_and_round_trips() {
        let text = r#"{"format":"typein-store","version":1,"blobs":{"SCORES.DAT":"AP8="}}"#;
        let store = decode_store(text).unwrap();
        assert_eq!(store.iter().collect::<Vec<_>>(), [("SCORES.DAT", &[0, 255][..])]);
        assert_eq!(decode_store(&encode_store(&store)), Ok(store));
        assert!(decode_store(&text.replace(":1", ":2")).unwrap_err().contains("version 2"));
    }
}
