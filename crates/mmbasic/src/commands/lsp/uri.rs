//! Converts between the client's URIs and canonical paths.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

const ESCAPED_IN_PATH: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~').remove(b':');

/// The open documents. Each keeps the URI that the client spelt, which may go through a symbolic link.
#[derive(Default)]
pub struct OpenDocuments {
    /// Where a document that is not a file, such as `untitled:1`, looks for its includes.
    pub base_directory: PathBuf,
    /// The URI and version, by path.
    by_path: HashMap<PathBuf, (String, Option<i64>)>,
}

/// Returns the canonical path of a `file:` URI. Only its directory has to exist for that.
pub fn parse_file_uri(uri: &str) -> Option<PathBuf> {
    let decoded = percent_decode_str(uri.strip_prefix("file://")?).decode_utf8().ok()?;
    let path = match decoded.strip_prefix("localhost").unwrap_or(&decoded) {
        path if cfg!(windows) => {
            path.strip_prefix('/').map_or_else(|| format!("//{path}"), String::from)
        }
        path => path.to_owned(),
    };
    let path = Some(PathBuf::from(path)).filter(|path| path.is_absolute())?;
    let in_canonical_directory =
        || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    Some(path.canonicalize().ok().or_else(in_canonical_directory).unwrap_or(path))
}

fn format_file_uri(path: &Path) -> String {
    let path = match path.to_string_lossy() {
        path if cfg!(windows) => {
            let path = path.trim_start_matches(r"\\?\").replace('\\', "/");
            path.strip_prefix("UNC/").map_or_else(|| format!("/{path}"), String::from)
        }
        path => path.into_owned(),
    };
    format!("file://{}", utf8_percent_encode(&path, ESCAPED_IN_PATH))
}

impl OpenDocuments {
    /// An open document keeps its path, even if the file is moved or deleted.
    pub fn to_path(&self, uri: &str) -> PathBuf {
        let open_path =
            self.by_path.iter().find(|(_, (other, _))| other == uri).map(|(path, _)| path.clone());
        open_path.or_else(|| parse_file_uri(uri)).unwrap_or_else(|| {
            self.base_directory.join(utf8_percent_encode(uri, NON_ALPHANUMERIC).to_string())
        })
    }

    /// Records the `version` of the document `uri`, and returns its path.
    pub fn open(&mut self, uri: &str, version: Option<i64>) -> PathBuf {
        let path = self.to_path(uri);
        self.by_path.insert(path.clone(), (uri.to_owned(), version));
        path
    }

    pub fn close(&mut self, uri: &str) -> PathBuf {
        let path = self.to_path(uri);
        self.by_path.remove(&path);
        path
    }

    pub fn count(&self) -> usize {
        self.by_path.len()
    }

    pub fn get_uri(&self, path: &Path) -> String {
        self.by_path.get(path).map_or_else(|| format_file_uri(path), |(uri, _)| uri.clone())
    }

    pub fn get_version(&self, path: &Path) -> Option<i64> {
        self.by_path.get(path)?.1
    }
}
