//! Converts between paths and the protocol's URIs.

use std::path::{Path, PathBuf};

use lsp_types::Uri;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use crate::project::normalize;

const ESCAPED_IN_PATHS: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

/// The path of a file. A document that is no file, such as an untitled one, gets a path that nothing has.
pub fn to_path(uri: &Uri) -> PathBuf {
    let Some(location) = uri.as_str().strip_prefix("file:") else {
        return Path::new("/not a file").join(utf8_percent_encode(uri.as_str(), NON_ALPHANUMERIC).to_string());
    };
    let location = location.strip_prefix("//localhost").unwrap_or(location);
    let path = percent_decode_str(location.strip_prefix("//").filter(|path| path.starts_with('/')).unwrap_or(location));
    let path = path.decode_utf8_lossy();
    let has_drive = cfg!(windows) && path.as_bytes().get(2) == Some(&b':');
    normalize(Path::new(if has_drive { path.trim_start_matches('/') } else { &path }))
}

/// The URI of an absolute path.
pub fn from_path(path: &Path) -> Uri {
    let path = path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    let start = match path.as_bytes() {
        [b'/', b'/', ..] if cfg!(windows) => "file:",
        [b'/', ..] => "file://",
        _ => "file:///",
    };
    format!("{start}{}", utf8_percent_encode(&path, ESCAPED_IN_PATHS)).parse().expect("all that is special is escaped")
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_path_survives_the_round_trip() {
        let path = Path::new("/my shaders/#1 [é]%20?.hlsl");
        assert_eq!(to_path(&from_path(path)), path);
        assert_eq!(to_path(&"file:/a/../b.hlsl".parse().unwrap()), Path::new("/b.hlsl"));
    }
}
