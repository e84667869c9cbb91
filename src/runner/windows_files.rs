//! Where files on Windows differ from files elsewhere.

use std::fs::Metadata;
use std::io::{self, ErrorKind};
use std::path::{self, Component, Path, Prefix};

/// Whether `path` is `NUL`, `CON`, a named pipe or the like, which have no metadata to tell by.
#[doc(hidden)]
pub fn names_windows_device(path: &Path) -> bool {
    let is_device = |part: Component<'_>| match part {
        Component::Prefix(prefix) => match prefix.kind() {
            Prefix::DeviceNS(name) => !name.as_encoded_bytes().ends_with(b":"),
            _ => false,
        },
        _ => false,
    };
    cfg!(windows) && path::absolute(path).is_ok_and(|path| path.components().any(is_device))
}

/// Version control leaves files read-only, and Windows would say only "Access is denied".
pub fn refuse_read_only(existing: &Metadata) -> io::Result<()> {
    if cfg!(windows) && existing.permissions().readonly() {
        return Err(io::Error::new(ErrorKind::PermissionDenied, "the file is read-only"));
    }
    Ok(())
}

/// Names the likely cause of a failure to replace a file in a folder that can be written to.
pub fn explain_failed_rename(error: io::Error) -> io::Error {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    match error.raw_os_error() {
        Some(ACCESS_DENIED | SHARING_VIOLATION) if cfg!(windows) => io::Error::new(
            error.kind(),
            format!("another program has the file open, or it is protected: {error}"),
        ),
        _ => error,
    }
}
