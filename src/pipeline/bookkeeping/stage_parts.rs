//! The parts of a shader that is no library: its signatures and `PSV0`.

use crate::Result;
use crate::analysis::{Inventory, ShaderFlags, dependence, memory, part_signatures};
use crate::container::FourCc;
use crate::container::pipeline_state::{Binding, BindingType, PipelineState, Version};
use crate::container::signature::{self, Element, Format};
use crate::dxil::resources::{ResourceClass, ResourceKind, ResourceType};
use crate::dxil::stage_state::{self, StageState};
use crate::dxil::{Shader, Stage};

pub fn write(shader: &mut Shader<'_>, inventory: &Inventory<'_>) -> Result<()> {
    let entry = &inventory.entries[0];
    let state = StageState::of(entry)?;
    let [inputs, outputs, patch_constants] = &part_signatures(entry);
    let pipeline_state =
        pipeline_state(shader, inventory, state, [inputs, outputs, patch_constants])?;

    let format = |is_input| Format {
        validator: inventory.validator,
        is_input,
        minimum_precision: inventory.flags().has_minimum_precision(),
        domain: match state {
            StageState::Hull { domain, .. } | StageState::Domain { domain, .. } => domain,
            _ => 0,
        },
    };
    let container = shader.container_mut();
    container.set_part(FourCc::ISG1, format(true).write(inputs));
    container.set_part(FourCc::OSG1, format(false).write(outputs));
    if !patch_constants.is_empty() || container.part(FourCc::PSG1).is_some() {
        container
            .set_part(FourCc::PSG1, format(entry.stage == Stage::Domain).write(patch_constants));
    }
    container.set_part(FourCc::PSV0, pipeline_state);
    Ok(())
}

fn pipeline_state(
    shader: &Shader<'_>,
    inventory: &Inventory<'_>,
    stage_state: StageState,
    signatures: [&[Element]; 3],
) -> Result<Vec<u8>> {
    let entry = &inventory.entries[0];
    let bindings =
        inventory.bindings().map(|(resource, [space, lower_bound, upper_bound])| Binding {
            binding_type: binding_type(&resource.ty),
            space,
            lower_bound,
            upper_bound,
            kind: resource.ty.kind as u32,
            has_64_bit_atomics: resource.ty.atomic64,
        });
    let mut part = PipelineState {
        shader_kind: entry.stage as u8,
        wave_lanes: stage_state::wave_size(entry)?.map(|size| size.lanes()),
        uses_view_id: inventory.flags().contains(ShaderFlags::VIEW_ID),
        entry_name: &entry.name,
        bindings: bindings.collect(),
        signatures,
        dependencies: dependence::for_pipeline_state(shader, inventory)?,
        ..PipelineState::default()
    };
    add_stage_state(&mut part, stage_state, shader, inventory);

    // A module made for no validator has the version of whichever compiler made it.
    let version = match shader.container().part(FourCc::PSV0).and_then(Version::of) {
        Some(version) if inventory.validator == Inventory::NO_VALIDATOR => version,
        _ => Version::for_validator(inventory.validator),
    };
    Ok(part.to_bytes(version, inventory.validator))
}

fn add_stage_state(
    part: &mut PipelineState<'_>,
    state: StageState,
    shader: &Shader<'_>,
    inventory: &Inventory<'_>,
) {
    let entry = &inventory.entries[0];
    let position = u32::from(stage_state::writes_position(entry));
    part.stage_bytes[0] = signature::row_count(part.signatures[2], 0);
    if let StageState::Compute { threads }
    | StageState::Mesh { threads, .. }
    | StageState::Amplification { threads, .. } = state
    {
        let sizes = memory::group_shared(shader, inventory).into_iter().map(|(_, size)| size);
        part.group_shared_bytes = sizes.fold(0, u32::saturating_add);
        part.threads = threads;
    }
    part.stage_state = match state {
        StageState::Vertex => [position, 0, 0, 0],
        StageState::Pixel => {
            let (depth, per_sample) =
                (stage_state::writes_depth(entry), stage_state::runs_per_sample(entry));
            [u32::from_le_bytes([depth.into(), per_sample.into(), 0, 0]), 0, 0, 0]
        }
        StageState::Hull { input_points, output_points, domain, primitive } => {
            [input_points, output_points, domain, primitive]
        }
        StageState::Domain { input_points, domain } => [input_points, position, domain, 0],
        StageState::Geometry { primitive, max_vertices, streams, topology, .. } => {
            part.stage_bytes = (max_vertices as u16).to_le_bytes();
            [primitive, topology, streams.max(1), position]
        }
        StageState::Mesh { max_vertices, max_primitives, topology, payload, .. } => {
            part.stage_bytes[1] = topology as u8;
            [part.group_shared_bytes, 0, payload, (max_vertices & 0xffff) | (max_primitives << 16)]
        }
        StageState::Amplification { payload, .. } => [payload, 0, 0, 0],
        StageState::Compute { .. } | StageState::Other => [0; 4],
    };
}

fn binding_type(ty: &ResourceType) -> BindingType {
    use ResourceClass::Uav;
    match (ty.kind, ty.class) {
        (ResourceKind::Sampler, _) => BindingType::Sampler,
        (ResourceKind::CBuffer, _) => BindingType::ConstantBuffer,
        (ResourceKind::StructuredBuffer, Uav) if ty.has_counter => {
            BindingType::StructuredUavWithCounter
        }
        (ResourceKind::StructuredBuffer, Uav) => BindingType::StructuredUav,
        (ResourceKind::StructuredBuffer, _) => BindingType::StructuredSrv,
        (ResourceKind::RawBuffer, Uav) => BindingType::RawUav,
        (ResourceKind::RawBuffer | ResourceKind::RTAccelerationStructure, _) => BindingType::RawSrv,
        (_, Uav) => BindingType::TypedUav,
        _ => BindingType::TypedSrv,
    }
}
