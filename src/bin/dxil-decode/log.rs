//! `dxil-decode log`.

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use clap::{Args, ValueEnum};
use dxil_opt::capture::log::{Decoded, Manifest};
use dxil_opt::runner::expand_wildcards;

use crate::files::{self, Output};

#[derive(Args)]
pub struct Arguments {
    /// The raw bytes read back from the GPU
    buffer: PathBuf,
    /// What `dxil-opt --manifest` wrote, in each run that instrumented a shader of the frame
    #[arg(long, value_name = "FILE", num_args = 1.., required = true)]
    manifest: Vec<PathBuf>,
    /// Write a .json or .sarif file
    #[arg(short, long, value_name = "FILE", value_parser = Output::<Format>::parser())]
    output: Vec<Output<Format>>,
    /// Exit with 1 if there is a finding
    #[arg(long)]
    fail: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Json,
    Sarif,
}

/// Shows and writes all that can be decoded, and fails afterwards if that was not everything.
pub fn run(arguments: &Arguments) -> Result<()> {
    let (mut manifest, mut errors) = (Manifest::default(), Vec::new());
    for path in &expand_wildcards(&arguments.manifest)? {
        match files::read(path, |file| Ok(manifest.read(file))) {
            Ok(problem) => errors.extend(problem.map(|it| format!("{}: {it}", path.display()))),
            Err(error) => errors.push(format!("{error:#}")),
        }
    }
    if manifest.shaders().is_empty() {
        ensure!(errors.is_empty(), errors.join(NEXT_ERROR));
        errors.extend(arguments.manifest.iter().map(|path| path.display().to_string()));
        bail!("{}: {}", errors.join(", "), Manifest::EMPTY);
    }

    let buffer = arguments.buffer.display();
    let mut decoded = files::read(&arguments.buffer, |bytes| Ok(Decoded::new(bytes, &manifest)?))?;
    errors.extend(decoded.errors.iter().map(|error| format!("{buffer}: {error}")));
    decoded.errors = errors;
    for output in &arguments.output {
        output.write(|out| match output.format {
            Format::Json => decoded.write_json(out),
            Format::Sarif => decoded.write_sarif(out),
        })?;
    }
    crate::print_summary(&decoded)?;
    for warning in &decoded.warnings {
        crate::print_to_stderr(format_args!("dxil-decode: warning: {buffer}: {warning}\n"));
    }
    ensure!(decoded.errors.is_empty(), decoded.errors.join(NEXT_ERROR));
    ensure!(!arguments.fail || decoded.findings.is_empty(), "{buffer} has findings (--fail)");
    Ok(())
}

const NEXT_ERROR: &str = "\ndxil-decode: error: ";
