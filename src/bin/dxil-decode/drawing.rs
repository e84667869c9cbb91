//! How `dxil-decode log` draws vertices.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};
use dxil_opt::capture::mesh::{GeometryOptions, Topology};

use crate::files;

#[derive(Args)]
#[command(next_help_heading = "Drawing vertices")]
pub struct Drawing {
    /// The output that places vertices [default: SV_Position divided by its w]
    #[arg(long, value_name = "SEMANTIC")]
    position: Option<String>,
    /// Join a vertex shader's vertices, by their ids [default: draw points]
    #[arg(long, ignore_case = true)]
    topology: Option<List>,
    /// The draw's index buffer [default: consecutive ids]
    #[arg(long, value_name = "FILE", requires = "topology")]
    indices: Option<PathBuf>,
    /// The type of its indices
    #[arg(long, ignore_case = true, default_value = "u32", requires = "indices")]
    index_type: IndexType,
}

#[derive(Clone, Copy, ValueEnum)]
enum List {
    Lines,
    Triangles,
}

#[derive(Clone, Copy, ValueEnum)]
enum IndexType {
    U16 = 2,
    U32 = 4,
}

impl Drawing {
    pub fn options(&self) -> Result<GeometryOptions> {
        let mut options = GeometryOptions::default();
        options.position.clone_from(&self.position);
        options.topology = self.topology.map(|list| match list {
            List::Lines => Topology::Line,
            List::Triangles => Topology::Triangle,
        });
        if let (Some(path), Some(topology)) = (&self.indices, options.topology) {
            let (width, corners) = (self.index_type as usize, topology.corners());
            options.indices = Some(files::read(path, |bytes| {
                ensure!(
                    bytes.len().is_multiple_of(width * corners),
                    "its {} bytes are not whole primitives of {corners} indices of {width} bytes",
                    bytes.len()
                );
                let index =
                    |bytes: &[u8]| bytes.iter().rfold(0, |sum, &it| sum << 8 | u32::from(it));
                Ok(bytes.chunks(width).map(index).collect())
            })?);
        }
        Ok(options)
    }
}
