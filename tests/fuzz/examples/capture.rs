//! No buffer makes a decoder panic, and what decodes can be written.
#![no_main]

use std::io;

use dxil_opt::capture::mesh::{Capture, Interface, Layout, Output, Scalar, Topology};
use dxil_opt::capture::nans::{self, Findings, Site};
use dxil_opt::capture::pixel_hits::Hits;

fn pixel_hits(bytes: &[u8]) {
    let Some((&[width, height, with_cost], buffer)) = bytes.split_first_chunk() else { return };
    if let Ok(hits) = Hits::decode(buffer, width.into(), height.into(), with_cost % 2 == 1) {
        hits.summary().to_string();
        hits.write_png(io::sink(), None).unwrap();
    }
}

/// The bytes are the records of the smallest buffer that holds them.
fn mesh(records: &[u8]) {
    let Some(layout) = Layout::holding(records.len() as u32) else { return };
    let mut buffer = records.to_vec();
    buffer.resize(layout.size_in_bytes() as usize, 0);
    let counter = &mut buffer[layout.counter_offset() as usize..][..4];
    counter.copy_from_slice(&(records.len() as u32).to_le_bytes());

    let mut interface = Interface::new(Topology::Triangle, 4, 2);
    let semantic = "SV_Position".to_owned();
    let scalar = Scalar::Float32;
    let position = Output { element: 0, row: 0, semantic, semantic_index: 0, columns: 4, scalar };
    interface.vertex_outputs.push(position);
    if let Ok(capture) = Capture::decode(&buffer, interface) {
        capture.summary().to_string();
        capture.write_json(io::sink()).unwrap();
    }
}

fn nans(bytes: &[u8]) {
    let sites = ["fdiv", "Sqrt"].map(|operation| Site::new("main".into(), operation.into(), None));
    let header = nans::Layout::new(&sites).header().map(u32::to_le_bytes);
    for buffer in [bytes, &[header.as_flattened(), bytes].concat()] {
        if let Ok(findings) = Findings::decode(buffer, &sites) {
            findings.write_json(io::sink()).unwrap();
        }
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    pixel_hits(bytes);
    mesh(bytes);
    nans(bytes);
});
