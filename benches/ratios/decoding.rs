//! The memory that `dxil-decode` needs for a large mesh capture, by the format that it writes.

use std::fs;

use crate::measure::peak_megabytes;
use crate::print_heading;
use crate::support::{self, hlsl};

const CAPTURE_BYTES: usize = 256 << 20;
/// No records lie in the buffer's end, and the counter is in the middle of that.
const TAIL_BYTES: usize = 64 << 10;

pub fn mesh_files() {
    let columns = ["Vertices in a group", ".obj", ".glb", "Ratio"];
    print_heading("A mesh capture of 256 MiB: peak MB", &columns);
    let folder = support::scratch("capture");
    let shader = hlsl::container("mesh-output/quad.hlsl");
    for vertices in [1, 4] {
        fs::write(folder.join("capture.bin"), capture(vertices)).expect("writing a capture");
        let [obj, glb] = ["out.obj", "out.glb"].map(|output| {
            let mut command = support::dxil_decode();
            command.arg("mesh").arg(folder.join("capture.bin")).arg("--shader").arg(&shader);
            peak_megabytes(command.arg("-o").arg(folder.join(output)))
        });
        println!("| {vertices} | {obj:.0} | {glb:.0} | {:.2} |", glb / obj);
    }
    println!("\nGoal: at most 1.5.");
    fs::remove_dir_all(folder).expect("removing the captures");
}

/// A buffer full of `pix` records. Small groups cost glTF the most, since each has its own objects.
fn capture(vertices: u32) -> Vec<u8> {
    let records_of = |group: u32| {
        let position = move |vertex: u32| {
            let columns = (0..).zip([group as f32, vertex as f32, 0.5, 1.0]);
            columns.flat_map(move |(column, value)| {
                [3, 0, group, 0, 0, column, value.to_bits(), vertex]
            })
        };
        (0..vertices).flat_map(position).chain([1, 0, group, 0, 0, vertices / 2, vertices - 1])
    };
    let groups = (CAPTURE_BYTES - TAIL_BYTES) / 4 / records_of(0).count();
    let mut bytes: Vec<_> =
        (0..groups as u32).flat_map(records_of).flat_map(u32::to_le_bytes).collect();
    let counter = (bytes.len() as u32).to_le_bytes();
    bytes.resize(CAPTURE_BYTES, 0);
    bytes[CAPTURE_BYTES - TAIL_BYTES / 2..][..4].copy_from_slice(&counter);
    bytes
}
