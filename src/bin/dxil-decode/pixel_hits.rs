//! `dxil-decode pixel-hits`.

use std::num::NonZeroU32;
use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, ValueEnum};
use dxil_opt::capture::pixel_hits::Hits;

use crate::files::{self, Output};

#[derive(Args)]
pub struct Arguments {
    /// The raw bytes read back from the GPU
    buffer: PathBuf,
    /// The render target's width: the pass's rt-width
    #[arg(long, value_name = "W")]
    width: NonZeroU32,
    /// The render target's height: the pass's num-pixels divided by the width
    #[arg(long, value_name = "H")]
    height: NonZeroU32,
    /// Read the costs of add-pixel-cost too; the heat map then shows those
    #[arg(long)]
    cost: bool,
    /// End the colour scale here, so that heat maps compare [default: the highest value]
    #[arg(long, value_name = "N")]
    max: Option<NonZeroU32>,
    /// Write a .png heat map, a .csv or a .json file; may be repeated
    #[arg(short, long, value_name = "FILE", value_parser = Output::<Format>::parser())]
    output: Vec<Output<Format>>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Png,
    Csv,
    Json,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let (width, height) = (arguments.width.get(), arguments.height.get());
    let hits = files::read(&arguments.buffer, |buffer| {
        Ok(Hits::decode(buffer, width, height, arguments.cost)?)
    })?;
    for output in &arguments.output {
        output.write(|out| match output.format {
            Format::Png => hits.write_png(out, arguments.max),
            Format::Csv => hits.write_csv(out),
            Format::Json => hits.write_json(out),
        })?;
    }
    crate::print_summary(hits.summary())
}
