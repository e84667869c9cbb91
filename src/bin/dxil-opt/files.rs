//! Where inputs come from and outputs go.

use std::borrow::Cow;
use std::fmt::{self, Display};
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process;
use std::sync::RwLock;

use anyhow::{Context, Result, ensure};
use dxil_opt::printable;
use dxil_opt::runner::{Limits, names_standard_output, write_whole_file};

/// Shared by the threads that are writing a file; taken for good by an interruption.
static WRITING: RwLock<()> = RwLock::new(());

/// Makes Ctrl-C and termination wait for the writes under way, so that no temporary file stays.
/// The workers end by themselves when their pipes close.
pub fn exit_cleanly_when_interrupted() -> Result<()> {
    const INTERRUPTED: i32 = 130;
    Ok(ctrlc::set_handler(|| {
        let _no_more_writes = WRITING.write();
        process::exit(INTERRUPTED);
    })?)
}

/// A text file as an editor or PowerShell saves it.
pub fn read_text(path: &Path) -> Result<String> {
    let bytes = Source::File(path.to_owned()).read(Limits::default());
    let bytes = bytes.with_context(|| printable(path.display()))?;
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension()
        .is_some_and(|found| extensions.iter().any(|one| found.eq_ignore_ascii_case(one)))
}

#[derive(Clone)]
pub enum Source {
    Stdin,
    File(PathBuf),
}

impl Source {
    pub fn has_extension(&self, extensions: &[&str]) -> bool {
        matches!(self, Self::File(path) if has_extension(path, extensions))
    }

    pub fn read(&self, limits: Limits) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let stream: Box<dyn Read> = match self {
            Self::Stdin => Box::new(io::stdin()),
            Self::File(path) => {
                let file = File::open(path).context("cannot read")?;
                let size = file.metadata().context("cannot read")?.len();
                limits.check_size(size)?;
                bytes.try_reserve_exact(usize::try_from(size)?)?;
                Box::new(file)
            }
        };
        // A pipe or a device tells no size, and may never end.
        let just_too_much = limits.size_mib.saturating_mul(1 << 20).saturating_add(1);
        stream.take(just_too_much).read_to_end(&mut bytes).context("cannot read")?;
        limits.check_size(bytes.len() as u64)?;
        Ok(bytes)
    }

    /// Its name as it is, for the report. `Display` gives the one for the terminal.
    pub fn name(&self) -> Cow<'_, str> {
        match self {
            Self::Stdin => "<stdin>".into(),
            Self::File(path) => path.to_string_lossy(),
        }
    }
}

impl Display for Source {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&printable(self.name()))
    }
}

#[derive(PartialEq)]
pub enum Sink {
    Nowhere,
    Stdout,
    File(PathBuf),
    /// A shader inside an input folder that the run does not read. It may be an earlier output,
    /// but only the same bytes can show that.
    Unread(PathBuf),
}

impl Sink {
    pub fn named(path: &Path) -> Self {
        if path == "-" || names_standard_output(path) {
            Self::Stdout
        } else {
            Self::File(path.to_owned())
        }
    }

    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::File(path) | Self::Unread(path) => Some(path),
            Self::Nowhere | Self::Stdout => None,
        }
    }

    pub fn write(&self, bytes: &[u8]) -> Result<()> {
        match self {
            Self::Nowhere => Ok(()),
            Self::Stdout => write_stdout(bytes).context("cannot write to standard output"),
            Self::File(path) => write_file(path, bytes)
                .with_context(|| format!("cannot write {}", printable(path.display()))),
            Self::Unread(path) => {
                ensure!(
                    fs::read(path).is_ok_and(|existing| existing == bytes),
                    "not writing over {}, which is a different shader inside an input folder: \
                     delete it if it is an old output, or choose an output folder elsewhere",
                    printable(path.display())
                );
                Ok(())
            }
        }
    }
}

fn write_stdout(bytes: &[u8]) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(bytes).and_then(|()| stdout.flush()) {
        // The reader has seen enough, as `head` does.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result,
    }
}

fn write_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let _writing = WRITING.read();
    match (write_whole_file(path, bytes), path.parent()) {
        (Err(error), Some(folder)) if error.kind() == io::ErrorKind::NotFound => {
            fs::create_dir_all(folder)?;
            write_whole_file(path, bytes)
        }
        (result, _) => result,
    }
}

/// Writes files of one folder so that all appear or none does.
pub fn write_together(files: &[(&Path, &[u8])]) -> Result<()> {
    let Some(folder) = files.first().and_then(|(path, _)| path.parent()) else { return Ok(()) };
    let cannot = |path: &Path| format!("cannot write {}", printable(path.display()));
    let _writing = WRITING.read();
    let staging = fs::create_dir_all(folder)
        .and_then(|()| tempfile::Builder::new().prefix(".dxil-opt-").tempdir_in(folder))
        .with_context(|| cannot(folder))?;
    let staged = |index: usize| staging.path().join(index.to_string());
    for (index, &(path, bytes)) in files.iter().enumerate() {
        ensure!(!path.is_dir(), "{}: it is a folder", cannot(path));
        fs::write(staged(index), bytes).with_context(|| cannot(path))?;
    }
    // What they replace is set aside, to be put back if one of them cannot be moved in.
    let (mut moves, mut done) = (Vec::new(), 0);
    for (index, &(path, _)) in files.iter().enumerate() {
        moves.extend(path.exists().then(|| (path.to_owned(), staged(files.len() + index), path)));
        moves.push((staged(index), path.to_owned(), path));
    }
    let result = moves.iter().try_for_each(|(from, to, path)| {
        fs::rename(from, to).map(|()| done += 1).with_context(|| cannot(path))
    });
    if result.is_err() {
        moves[..done].iter().rev().for_each(|(from, to, _)| _ = fs::rename(to, from));
    }
    result
}
