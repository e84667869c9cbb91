//! Reading inputs, and writing outputs in the format that their extension names.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use clap::builder::{PathBufValueParser, TypedValueParser};
use dxil_opt::runner::{Failure, Limits, Worker, write_whole_file_with};
use dxil_opt::{Settings, printable};

/// No shader can address more of a buffer.
const MAX_INPUT_BYTES: u64 = 1 << 32;

/// Reads a file and hands its bytes to `decode`. Any error names the file.
pub fn read<T>(path: &Path, decode: impl FnOnce(&[u8]) -> Result<T>) -> Result<T> {
    let attempt = || {
        ensure!(fs::metadata(path)?.len() <= MAX_INPUT_BYTES, "the file is larger than 4 GiB");
        decode(&fs::read(path)?)
    };
    attempt().with_context(|| printable(path.display()))
}

/// Like [`read`], but `ask` has a worker process read the shader, since a damaged one can crash LLVM.
pub fn read_shader<T>(
    path: &Path,
    ask: impl FnOnce(&mut Worker, &[u8]) -> Result<T, Failure>,
) -> Result<T> {
    let mut worker = Worker::new(env::current_exe()?, "", &Settings::default(), Limits::default());
    read(path, |shader| Ok(ask(&mut worker, shader)?))
}

/// A file to write.
#[derive(Clone)]
pub struct Output<F> {
    path: PathBuf,
    pub format: F,
}

impl<F: ValueEnum + Send + Sync + 'static> Output<F> {
    /// Takes a path whose extension, in any letter case, is one of `F`.
    pub fn parser() -> impl TypedValueParser<Value = Self> {
        PathBufValueParser::new().try_map(|path| {
            let extension = path.extension().unwrap_or_default().to_string_lossy();
            let format = F::from_str(&extension, true).map_err(|_| {
                let known = F::value_variants().iter().filter_map(F::to_possible_value);
                let known: Vec<_> = known.map(|value| format!(".{}", value.get_name())).collect();
                format!("the name must end in {}", known.join(" or "))
            })?;
            Ok::<_, String>(Self { path, format })
        })
    }

    /// Writes what `encode` produces, whole or not at all.
    pub fn write(&self, encode: impl FnOnce(&mut dyn io::Write) -> io::Result<()>) -> Result<()> {
        write_whole_file_with(&self.path, encode)
            .with_context(|| format!("cannot write {}", printable(self.path.display())))
    }
}
