//! The part of a capture that can be drawn, which glTF and OBJ share.

use std::collections::BTreeMap;

use super::{Capture, Group, GroupId, Output, Outputs, Rate, Topology};
use crate::capture::Error;

const CLIP_POSITION: &str = "SV_Position";

/// What [`Capture::geometry`] draws.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct GeometryOptions {
    /// The semantic of the output that places vertices. By default, `SV_Position` divided by its w.
    pub position: Option<String>,
    /// Whether primitives with `SV_CullPrimitive` set are drawn too.
    pub keep_culled: bool,
}

/// Finite positions and valid indices, for each group.
#[derive(Clone, Debug, PartialEq)]
pub struct Geometry {
    pub(super) topology: Topology,
    pub(super) meshlets: Vec<Meshlet>,
    unplaced_vertices: usize,
    broken_primitives: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Meshlet {
    pub id: GroupId,
    pub positions: Vec<[f32; 3]>,
    /// Two or three for each primitive, into `positions`.
    pub indices: Vec<u32>,
}

impl Capture {
    /// What can be drawn. Anything else is left out, and counted in [`Geometry::warnings`].
    pub fn geometry(&self, options: &GeometryOptions) -> Result<Geometry, Error> {
        let semantic = options.position.as_deref().unwrap_or(CLIP_POSITION);
        let position = self.interface.output(Rate::Vertex, semantic);
        if position.is_none() && options.position.is_some() {
            let names: Vec<_> = self.interface.vertex_outputs.iter().map(Output::name).collect();
            return Err(Error::Request(format!(
                "the shader has no vertex output {semantic}; it has {}",
                names.join(", ")
            )));
        }
        let mut geometry = Geometry {
            topology: self.interface.topology,
            meshlets: Vec::with_capacity(self.groups.len()),
            unplaced_vertices: 0,
            broken_primitives: 0,
        };
        for group in &self.groups {
            geometry.add(self, group, position, options.keep_culled);
        }
        Ok(geometry)
    }
}

impl Geometry {
    /// What was left out, and why.
    pub fn warnings(&self) -> Vec<String> {
        let left_out = [
            (
                self.unplaced_vertices,
                "vertices",
                "their position is missing, not finite, or has w <= 0",
            ),
            (
                self.broken_primitives,
                "primitives",
                "their indices are missing, or name a vertex that is not drawn",
            ),
        ];
        let left_out = left_out.into_iter().filter(|&(count, ..)| count > 0);
        left_out.map(|(count, what, why)| format!("{count} {what} are not drawn: {why}")).collect()
    }

    fn add(
        &mut self,
        capture: &Capture,
        group: &Group,
        position: Option<&Output>,
        keep_culled: bool,
    ) {
        // The rasteriser ignores whatever lies past the counts.
        let (vertices, primitives) =
            group.counts.map_or((u32::MAX, u32::MAX), |c| (c.vertices, c.primitives));
        let mut meshlet = Meshlet { id: group.id, positions: Vec::new(), indices: Vec::new() };

        let mut renumbered = BTreeMap::new();
        for (number, outputs) in group.vertices.range(..vertices) {
            match position.and_then(|position| place(outputs, position)) {
                Some(point) => {
                    renumbered.insert(number, meshlet.positions.len() as u32);
                    meshlet.positions.push(point);
                }
                None => self.unplaced_vertices += 1,
            }
        }

        for (_, primitive) in group.primitives.range(..primitives) {
            if capture.is_culled(primitive) && !keep_culled {
                continue;
            }
            let renumber =
                |indices: &Vec<u32>| indices.iter().map(|index| renumbered.get(index)).collect();
            match primitive.indices.as_ref().and_then::<Vec<&u32>, _>(renumber) {
                Some(corners) => meshlet.indices.extend(corners),
                None => self.broken_primitives += 1,
            }
        }
        self.meshlets.push(meshlet);
    }
}

fn place(outputs: &Outputs, position: &Output) -> Option<[f32; 3]> {
    let component = |column| {
        if column < position.columns {
            outputs.get(position, column).map(|value| value.to_f64())
        } else {
            Some(0.0)
        }
    };
    let w = if position.semantic.eq_ignore_ascii_case(CLIP_POSITION) { component(3)? } else { 1.0 };
    let point = [component(0)?, component(1)?, component(2)?].map(|value| (value / w) as f32);
    (w > 0.0 && w.is_finite() && point.iter().all(|value| value.is_finite())).then_some(point)
}

/// The sRGB colour of the `number`th group. Steps of the golden ratio keep neighbours far apart.
pub(super) fn colour(number: usize) -> [f64; 3] {
    const GOLDEN_RATIO: f64 = 1.618_033_988_749_895;
    let hue = number as f64 * GOLDEN_RATIO;
    [0.0, 1.0, 2.0]
        .map(|channel| 0.6 + 0.35 * (std::f64::consts::TAU * (hue - channel / 3.0)).cos())
}
