//! Writing a file so that it appears whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::iter;
use std::path::{self, Path, PathBuf};

use super::windows_files::{explain_failed_rename, names_windows_device, refuse_read_only};

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

/// Writes a temporary file beside `path` and renames it, so that a failure leaves `path` as it was.
///
/// A symbolic link is followed, a replaced file keeps its permissions, and a device or pipe is
/// written directly. A name for an open stream, such as `/dev/stdout`, continues that stream.
pub fn write_whole_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    write_whole_file_with(path, |out| out.write_all(bytes))
}

/// Like [`write_whole_file`], for contents that are too large to hold in memory.
#[doc(hidden)]
pub fn write_whole_file_with(
    path: &Path,
    encode: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let write = |target: &mut dyn Write| {
        let mut buffered = BufWriter::new(target);
        encode(&mut buffered).and_then(|()| buffered.flush())
    };
    if names_windows_device(path) {
        return write(&mut File::options().write(true).open(path)?);
    }
    // Unlike `canonicalize`, this works on every kind of drive and length of path in Windows.
    let target = links(path).last().unwrap_or(path.to_owned());
    let Ok(existing) = fs::metadata(path) else { return replace(&target, write, None) };
    match Stream::named(path) {
        Some(Stream::Output) => write(&mut io::stdout()),
        Some(Stream::Error) => write(&mut io::stderr()),
        Some(Stream::Other) => write(&mut File::options().append(true).open(path)?),
        None if existing.is_file() => replace(&target, write, Some(existing)),
        None => write(&mut File::create(path)?),
    }
}

/// Whether `path` is `/dev/stdout`, or another name for this process's standard output.
#[doc(hidden)]
pub fn names_standard_output(path: &Path) -> bool {
    matches!(Stream::named(path), Some(Stream::Output))
}

/// An open descriptor. It looks like a link to the file behind it, which is not ours to replace.
enum Stream {
    Output,
    Error,
    Other,
}

impl Stream {
    fn named(path: &Path) -> Option<Self> {
        links(path).find_map(|link| {
            let folder = link.parent()?.canonicalize().ok()?;
            if !(folder == Path::new("/dev/fd")
                || folder.starts_with("/proc") && folder.ends_with("fd"))
            {
                return None;
            }
            let is_ours = Path::new("/dev/fd").canonicalize().is_ok_and(|ours| ours == folder);
            Some(match link.file_name()?.to_str() {
                Some("1") if is_ours => Self::Output,
                Some("2") if is_ours => Self::Error,
                _ => Self::Other,
            })
        })
    }
}

/// `path`, and each path to which it leads as a symbolic link.
fn links(path: &Path) -> impl Iterator<Item = PathBuf> {
    let follow = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
    iter::successors(path::absolute(path).ok(), follow).take(MAX_LINKS)
}

fn replace(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    existing: Option<fs::Metadata>,
) -> io::Result<()> {
    existing.as_ref().map_or(Ok(()), refuse_read_only)?;
    // Creating the file here gives it the usual permissions, not a temporary file's private ones.
    let mut temporary = tempfile::Builder::new()
        .prefix(".dxil-opt-")
        .make_in(path.parent().unwrap_or(path), |name| File::create_new(name))?;
    write(temporary.as_file_mut())?;
    if let Some(existing) = existing {
        temporary.as_file().set_permissions(existing.permissions())?;
    }
    // Unlike `persist`, this takes paths of more than 260 characters on Windows.
    fs::rename(temporary.path(), path).map_err(explain_failed_rename)?;
    temporary.disable_cleanup(true);
    Ok(())
}
