//! `dxil-decode nans`.

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, ValueEnum};
use dxil_opt::capture::nans::Findings;
use dxil_opt::runner::Worker;

use crate::files::{self, Output};

#[derive(Args)]
pub struct Arguments {
    /// The raw bytes read back from the GPU
    buffer: PathBuf,
    /// The shader, just before or after check-nan; with debug info, source lines are shown
    #[arg(long, value_name = "FILE")]
    shader: PathBuf,
    /// Write a .json file
    #[arg(short, long, value_name = "FILE", value_parser = Output::<Format>::parser())]
    output: Vec<Output<Format>>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Json,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let sites = files::read_shader(&arguments.shader, Worker::nan_sites)?;
    let findings = files::read(&arguments.buffer, |buffer| Ok(Findings::decode(buffer, &sites)?))?;
    for output in &arguments.output {
        output.write(|out| match output.format {
            Format::Json => findings.write_json(out),
        })?;
    }
    crate::print_summary(findings)
}
