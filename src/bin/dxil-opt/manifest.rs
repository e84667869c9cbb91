//! `--manifest`: what `dxil-decode log` needs to know of each shader.

use std::collections::HashSet;

use dxil_opt::Report;

use crate::files::Source;

#[derive(Default)]
pub struct Manifest {
    pub lines: Vec<u8>,
    /// Pipeline states share shaders.
    listed: HashSet<(u32, String)>,
}

impl Manifest {
    pub fn add(&mut self, source: &Source, report: &mut Report) {
        for entry in &mut report.manifest {
            entry.shader = source.name().into_owned();
            if self.listed.insert((entry.id, entry.shader.clone())) {
                entry.write_line(&mut self.lines).expect("a manifest is JSON");
            }
        }
    }
}
