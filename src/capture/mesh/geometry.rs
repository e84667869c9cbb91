//! The part of a capture that can be drawn, which glTF and OBJ share.

use std::collections::BTreeMap;
use std::fmt;

use super::{Capture, Counts, Group, GroupId, Output, Outputs, Topology};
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
    /// What a vertex shader's vertices form, which the shader does not know. By default, points.
    pub topology: Option<Topology>,
    /// The vertex ids that `topology` joins. By default, consecutive ones.
    pub indices: Option<Vec<u32>>,
}

/// Finite positions and valid indices, for each group of a mesh or each draw.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Geometry {
    pub(super) meshlets: Vec<Meshlet>,
    unplaced_vertices: usize,
    broken_primitives: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Meshlet {
    pub name: Name,
    pub topology: Topology,
    pub positions: Vec<[f32; 3]>,
    /// Two or three for each primitive, into `positions`.
    pub indices: Vec<u32>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Name {
    Group(GroupId),
    /// Any text.
    Draw(String),
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Group(id) => id.fmt(f),
            Self::Draw(name) => name.fmt(f),
        }
    }
}

impl GeometryOptions {
    /// The one of `outputs` that places vertices.
    pub(crate) fn position_among<'a>(&self, outputs: &'a [Output]) -> Option<&'a Output> {
        Output::find(outputs, self.position.as_deref().unwrap_or(CLIP_POSITION))
    }

    /// Fails if a position was asked for that `outputs` lack.
    pub(crate) fn check_position(&self, owner: &str, outputs: &[Output]) -> Result<(), Error> {
        let Some(semantic) = &self.position else { return Ok(()) };
        self.position_among(outputs).map(drop).ok_or_else(|| {
            let names = Vec::from_iter(outputs.iter().map(Output::name)).join(", ");
            Error::Request(format!("{owner} has no vertex output {semantic}; it has {names}"))
        })
    }
}

impl Capture {
    /// What can be drawn. Anything else is left out, and counted in [`Geometry::warnings`].
    pub fn geometry(&self, options: &GeometryOptions) -> Result<Geometry, Error> {
        options.check_position("the shader", &self.interface.vertex_outputs)?;
        let position = options.position_among(&self.interface.vertex_outputs);
        let mut geometry = Geometry::default();
        for Group { id, counts, vertices, primitives } in &self.groups {
            // The rasteriser ignores whatever lies past the counts.
            let ends = counts.unwrap_or(Counts { vertices: u32::MAX, primitives: u32::MAX });
            let vertices = vertices.range(..ends.vertices);
            let primitives = primitives.range(..ends.primitives).map(|(_, primitive)| primitive);
            let drawn = primitives.filter(|it| options.keep_culled || !self.is_culled(it));
            geometry.add(
                Name::Group(*id),
                self.interface.topology,
                vertices.map(|(&number, outputs)| (number, outputs.place(position))),
                drawn.map(|primitive| primitive.indices.as_ref()),
            );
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

    /// Adds numbered vertices, and the primitives that join those numbers.
    pub(crate) fn add(
        &mut self,
        name: Name,
        topology: Topology,
        vertices: impl Iterator<Item = (u32, Option<[f32; 3]>)>,
        primitives: impl IntoIterator<Item = Option<impl AsRef<[u32]>>>,
    ) {
        let mut meshlet = Meshlet { name, topology, positions: Vec::new(), indices: Vec::new() };
        let mut renumbered = BTreeMap::new();
        for (number, point) in vertices {
            match point {
                Some(point) => {
                    renumbered.insert(number, meshlet.positions.len() as u32);
                    meshlet.positions.push(point);
                }
                None => self.unplaced_vertices += 1,
            }
        }
        for indices in primitives {
            let corners: Option<Vec<&u32>> = indices
                .and_then(|it| it.as_ref().iter().map(|index| renumbered.get(index)).collect());
            match corners {
                Some(corners) => meshlet.indices.extend(corners),
                None => self.broken_primitives += 1,
            }
        }
        self.meshlets.push(meshlet);
    }
}

impl Outputs {
    /// Where `position` puts the vertex, if anywhere.
    pub(crate) fn place(&self, position: Option<&Output>) -> Option<[f32; 3]> {
        let position = position?;
        let component = |column| {
            if column < position.columns {
                self.get(position, column).map(|value| value.to_f64())
            } else {
                Some(0.0)
            }
        };
        let is_clip = position.semantic.eq_ignore_ascii_case(CLIP_POSITION);
        let w = if is_clip { component(3)? } else { 1.0 };
        let point = [component(0)?, component(1)?, component(2)?].map(|value| (value / w) as f32);
        (w > 0.0 && w.is_finite() && point.iter().all(|value| value.is_finite())).then_some(point)
    }
}

/// The sRGB colour of the `number`th group. Steps of the golden ratio keep neighbours far apart.
pub(super) fn colour(number: usize) -> [f64; 3] {
    const GOLDEN_RATIO: f64 = 1.618_033_988_749_895;
    let hue = number as f64 * GOLDEN_RATIO;
    [0.0, 1.0, 2.0]
        .map(|channel| 0.6 + 0.35 * (std::f64::consts::TAU * (hue - channel / 3.0)).cos())
}
