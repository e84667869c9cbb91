//! The properties of an entry point that configure its stage.

use super::fields::Fields;
use super::{EntryPoint, Interpolation, Property, SemanticKind, Stage};
use crate::Result;
use crate::llvm::Metadata;

/// The fixed-function state of each stage that has any.
#[derive(Clone, Copy)]
pub enum StageState {
    Vertex,
    Pixel,
    Hull { input_points: u32, output_points: u32, domain: u32, primitive: u32 },
    Domain { input_points: u32, domain: u32 },
    Geometry { primitive: u32, max_vertices: u32, streams: u32, topology: u32, is_instanced: bool },
    Compute { threads: [u32; 3] },
    Mesh { threads: [u32; 3], max_vertices: u32, max_primitives: u32, topology: u32, payload: u32 },
    Amplification { threads: [u32; 3], payload: u32 },
    Other,
}

impl StageState {
    pub fn of(entry: &EntryPoint<'_>) -> Result<Self> {
        let state = |subject, property| Fields::of(subject, entry.property(property));
        Ok(match entry.stage {
            Stage::Vertex => Self::Vertex,
            Stage::Pixel => Self::Pixel,
            Stage::Hull => {
                let state = state("a hull shader's state", Property::HullState)?;
                Self::Hull {
                    input_points: state.u32(1)?,
                    output_points: state.u32(2)?,
                    domain: state.u32(3)?,
                    primitive: state.u32(5)?,
                }
            }
            Stage::Domain => {
                let state = state("a domain shader's state", Property::DomainState)?;
                Self::Domain { domain: state.u32(0)?, input_points: state.u32(1)? }
            }
            Stage::Geometry => {
                let state = state("a geometry shader's state", Property::GeometryState)?;
                Self::Geometry {
                    primitive: state.u32(0)?,
                    max_vertices: state.u32(1)?,
                    streams: state.u32(2)?,
                    topology: state.u32(3)?,
                    is_instanced: state.u32(4).ok() != Some(1),
                }
            }
            Stage::Compute => {
                Self::Compute { threads: counts(entry.property(Property::NumThreads))? }
            }
            Stage::Mesh => {
                let state = state("a mesh shader's state", Property::MeshState)?;
                Self::Mesh {
                    threads: counts(state.get(0))?,
                    max_vertices: state.u32(1)?,
                    max_primitives: state.u32(2)?,
                    topology: state.u32(3)?,
                    payload: state.u32(4)?,
                }
            }
            Stage::Amplification => {
                let state = state("an amplification shader's state", Property::AmplificationState)?;
                Self::Amplification { threads: counts(state.get(0))?, payload: state.u32(1)? }
            }
            _ => Self::Other,
        })
    }
}

impl EntryPoint<'_> {
    /// The threads in a group, for the stages that have groups.
    pub(crate) fn group_size(&self) -> Option<[u32; 3]> {
        match StageState::of(self).ok()? {
            StageState::Mesh { threads, .. } | StageState::Amplification { threads, .. } => {
                Some(threads)
            }
            _ => counts(Some(self.property(Property::NumThreads)?)).ok(),
        }
    }

    /// The bytes of group-shared memory that it may use.
    pub(crate) fn group_shared_limit(&self) -> u64 {
        let usual = match self.stage {
            Stage::Compute | Stage::Amplification | Stage::Node => 32 << 10,
            Stage::Mesh => 28 << 10,
            _ => return 0,
        };
        self.property(Property::GroupSharedLimit).and_then(Metadata::as_u64).unwrap_or(usual)
    }

    /// How many vertices or control points come in, for the stages that take several.
    pub fn input_vertex_count(&self) -> Option<u32> {
        match StageState::of(self).ok()? {
            StageState::Hull { input_points, .. } | StageState::Domain { input_points, .. } => {
                Some(input_points)
            }
            // Numbered as `D3D_PRIMITIVE`.
            StageState::Geometry { primitive, .. } => match primitive {
                1..=3 => Some(primitive),
                6 => Some(4),
                7 => Some(6),
                patch => patch.checked_sub(7),
            },
            _ => None,
        }
    }
}

/// Counts of threads or groups in x, y and z; zeros if there is no such node.
pub fn counts(node: Option<Metadata<'_>>) -> Result<[u32; 3]> {
    let Some(node) = node else { return Ok([0; 3]) };
    let fields = Fields::of("a count of threads or groups", node)?;
    Ok([fields.u32(0)?, fields.u32(1)?, fields.u32(2)?])
}

#[derive(Clone, Copy)]
pub struct WaveSize {
    least: u32,
    most: Option<u32>,
}

impl WaveSize {
    pub fn is_range(self) -> bool {
        self.most.is_some()
    }

    /// The least and the most lanes.
    pub fn lanes(self) -> (u32, u32) {
        (self.least, self.most.unwrap_or(self.least))
    }
}

/// The wave size that the entry point asks for, if any.
pub fn wave_size(entry: &EntryPoint<'_>) -> Result<Option<WaveSize>> {
    let node = entry.property(Property::WaveSizeRange).or(entry.property(Property::WaveSize));
    let Some(node) = node else { return Ok(None) };
    let fields = Fields::of("a wave size", node)?;
    let most = fields.get(1).and_then(Metadata::as_u32).filter(|&most| most != 0);
    Ok(Some(WaveSize { least: fields.u32(0)?, most }))
}

pub fn writes_position(entry: &EntryPoint<'_>) -> bool {
    entry.outputs.iter().any(|output| output.semantic == SemanticKind::Position)
}

pub fn writes_depth(entry: &EntryPoint<'_>) -> bool {
    use SemanticKind::{Depth, DepthGreaterEqual, DepthLessEqual};
    entry.outputs.iter().any(|o| matches!(o.semantic, Depth | DepthLessEqual | DepthGreaterEqual))
}

pub fn runs_per_sample(entry: &EntryPoint<'_>) -> bool {
    use Interpolation::{LinearNoperspectiveSample, LinearSample};
    entry.inputs.iter().any(|input| {
        input.semantic == SemanticKind::SampleIndex
            || matches!(input.interpolation, LinearSample | LinearNoperspectiveSample)
    })
}
