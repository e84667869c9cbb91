//! Writing a file so that it appears whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

/// Writes a temporary file beside `path` and renames it, so that a failure leaves `path` as it was.
///
/// A symbolic link is followed, a replaced file keeps its permissions, and a device or pipe is
/// written directly.
pub fn write_whole_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    match fs::metadata(path) {
        Ok(existing) if existing.is_file() => replace(&path.canonicalize()?, bytes, Some(existing)),
        Ok(_) => fs::write(path, bytes),
        Err(_) => replace(path, bytes, None),
    }
}

fn replace(path: &Path, bytes: &[u8], existing: Option<fs::Metadata>) -> io::Result<()> {
    // Creating the file here gives it the usual permissions, not a temporary file's private ones.
    let mut temporary = tempfile::Builder::new()
        .prefix(".dxil-opt-")
        .make_in(path.parent().unwrap_or(path), |name| File::create_new(name))?;
    temporary.as_file_mut().write_all(bytes)?;
    if let Some(existing) = existing {
        temporary.as_file().set_permissions(existing.permissions())?;
    }
    temporary.persist(path)?;
    Ok(())
}
