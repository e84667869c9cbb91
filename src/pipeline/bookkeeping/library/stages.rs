//! The experimental `RDAT` tables that describe graphics and compute entry points.

use super::{bits, bytes};
use crate::Result;
use crate::analysis::needs::Needs;
use crate::analysis::{ShaderFlags, part_signatures};
use crate::container::runtime_data::{Builder, NONE, Section};
use crate::container::signature::Element;
use crate::dxil::stage_state::{self, StageState};
use crate::dxil::{EntryPoint, Stage};

/// The flags of the function's record.
pub fn flags(entry: &EntryPoint<'_>, needs: Needs) -> u32 {
    let is_pixel = entry.stage == Stage::Pixel;
    bits([
        false,
        entry.stage != Stage::Hull && stage_state::writes_position(entry),
        is_pixel && stage_state::writes_depth(entry),
        is_pixel && stage_state::runs_per_sample(entry),
        needs.flags.contains(ShaderFlags::VIEW_ID),
    ])
}

/// Returns the index of the entry point's record in the table of its stage.
pub fn add(part: &mut Builder, entry: &EntryPoint<'_>, group_shared_bytes: u32) -> Result<u32> {
    let [inputs, outputs, patch_constants] = &part_signatures(entry);
    // A record starts with signatures, then has room for dependency masks that stay empty.
    let mut start = |signatures: &[&Vec<Element>], masks: usize| {
        let mut words: Vec<_> =
            signatures.iter().map(|elements| add_signature(part, elements)).collect();
        words.resize(words.len() + 2 * masks, 0);
        words
    };
    let (table, start, end) = match StageState::of(entry)? {
        StageState::Vertex => (Section::VertexShaders, start(&[inputs, outputs], 1), vec![]),
        StageState::Pixel => (Section::PixelShaders, start(&[inputs, outputs], 0), vec![]),
        StageState::Hull { input_points, output_points, domain, primitive } => (
            Section::HullShaders,
            start(&[inputs, outputs, patch_constants], 4),
            vec![bytes([input_points, output_points, domain, primitive])],
        ),
        StageState::Domain { input_points, domain } => (
            Section::DomainShaders,
            start(&[inputs, outputs, patch_constants], 3),
            vec![bytes([input_points, domain, 0, 0])],
        ),
        StageState::Geometry { primitive, max_vertices, streams, topology, .. } => {
            let first_topology = if streams & 1 != 0 { topology } else { 0 };
            let streams = outputs.iter().fold(0, |mask, output| mask | (1 << (output.stream & 3)));
            let state = bytes([primitive, first_topology, max_vertices, streams]);
            (Section::GeometryShaders, start(&[inputs, outputs], 2), vec![state])
        }
        StageState::Compute { threads } => {
            (Section::ComputeShaders, vec![], vec![part.array(&threads), group_shared_bytes])
        }
        StageState::Mesh { threads, max_vertices, max_primitives, topology, payload } => {
            let limits = (max_vertices & 0xffff) | (max_primitives << 16);
            (
                Section::MeshShaders,
                start(&[outputs, patch_constants], 2),
                vec![part.array(&threads), group_shared_bytes, 0, payload, limits, topology],
            )
        }
        StageState::Amplification { threads, payload } => (
            Section::AmplificationShaders,
            vec![],
            vec![part.array(&threads), group_shared_bytes, payload],
        ),
        StageState::Other => return Ok(NONE),
    };
    Ok(part.record(table, &[start, end].concat()))
}

fn add_signature(part: &mut Builder, elements: &[Element]) -> u32 {
    let mut add_element = |element: &Element| {
        let (row, column) = element.start.unwrap_or((u8::MAX, u8::MAX));
        let columns = (element.columns.wrapping_sub(1) & 3) | ((column & 3) << 2);
        let record = [
            part.string(element.spelling()),
            part.array(&element.indices),
            u32::from_le_bytes([
                element.semantic,
                element.component_type,
                element.interpolation,
                row,
            ]),
            u32::from_le_bytes([
                columns | ((element.stream & 3) << 4),
                (element.usage_mask & 0xf) | (element.dynamic_mask << 4),
                0,
                0,
            ]),
        ];
        part.record(Section::SignatureElements, &record)
    };
    let records: Vec<_> = elements.iter().map(&mut add_element).collect();
    part.array(&records)
}
