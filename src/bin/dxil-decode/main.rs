//! The `dxil-decode` command: turns a buffer read back from the GPU into pictures and tables.

mod drawing;
mod files;
mod log;
mod mesh;
mod nans;
mod pixel_hits;

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use dxil_opt::{Pipeline, printable_lines, runner};

const WRONG_CALL: u8 = 2;

/// Decodes a buffer that a shader instrumented by dxil-opt has filled.
///
/// Each command prints a summary, and writes the files that -o names in the format of their
/// extension.
#[derive(Parser)]
#[command(name = "dxil-decode", version)]
enum Command {
    /// Findings, messages and counts, from the checks and observers
    Log(log::Arguments),
    /// Overdraw, from the pixel-hit pass
    PixelHits(pixel_hits::Arguments),
    /// Vertices and primitives, from the mesh-output pass
    Mesh(mesh::Arguments),
    /// The instructions that produced a NaN or an infinity, from the check-nan pass
    Nans(nans::Arguments),
}

fn main() -> ExitCode {
    runner::serve_if_worker(Pipeline::parse);
    let command = match Command::try_parse() {
        Ok(command) => command,
        Err(error) if !error.use_stderr() => error.exit(),
        // The message repeats an argument, which may be any file's name.
        Err(error) => {
            print_to_stderr(error);
            return WRONG_CALL.into();
        }
    };
    let outcome = match command {
        Command::Log(arguments) => log::run(&arguments),
        Command::PixelHits(arguments) => pixel_hits::run(&arguments),
        Command::Mesh(arguments) => mesh::run(&arguments),
        Command::Nans(arguments) => nans::run(&arguments),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            print_to_stderr(format_args!("dxil-decode: error: {error:#}\n"));
            ExitCode::FAILURE
        }
    }
}

/// Prints to stdout. A reader that stops early, as `head` does, is no error.
fn print_summary(summary: impl Display) -> Result<()> {
    match io::stdout().write_all(printable_lines(summary).as_bytes()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        outcome => Ok(outcome?),
    }
}

/// Unlike `eprint!`, this escapes control characters, and does not panic when nobody reads.
fn print_to_stderr(text: impl Display) {
    let _ = io::stderr().write_all(printable_lines(text).as_bytes());
}
