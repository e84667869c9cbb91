//! What one thread group wrote.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use super::{Origin, Output, Scalar, ValueTag};

/// The output of one mesh thread group, for one view.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Group {
    /// Which group it is.
    pub id: GroupId,
    /// What it gave `SetMeshOutputCounts`, if that was recorded.
    pub counts: Option<Counts>,
    /// The vertices of which anything was recorded, by number.
    pub vertices: BTreeMap<u32, Outputs>,
    /// The primitives of which anything was recorded, by number.
    pub primitives: BTreeMap<u32, Primitive>,
}

/// A group's place in the dispatch. Without an expanded payload, `amplification` is zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(untagged)]
pub enum GroupId {
    /// From `all` records.
    Grid {
        /// `SV_ViewID`.
        view: u32,
        /// `SV_GroupID` of the launching amplification group.
        amplification: [u32; 3],
        /// `SV_GroupID` of the mesh group.
        group: [u32; 3],
    },
    /// From `pix` records.
    Flat {
        /// The amplification id.
        amplification: u32,
        /// The flat number of the mesh group.
        group: u32,
    },
}

/// The arguments of `SetMeshOutputCounts`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Counts {
    /// How many vertices the group has.
    pub vertices: u32,
    /// How many primitives the group has.
    pub primitives: u32,
}

/// A line or a triangle.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Primitive {
    /// Its two or three vertices, if they were recorded.
    pub indices: Option<Vec<u32>>,
    /// Its per-primitive outputs.
    pub outputs: Outputs,
}

/// The output components recorded for one vertex or primitive.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Outputs(Vec<(Component, Value)>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Component {
    element: u16,
    row: u32,
    column: u16,
}

/// One component of an output, in its declared type. 16-bit values are widened exactly.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// A `bool`.
    Bool(bool),
    /// A signed integer.
    Int(i32),
    /// An unsigned integer.
    Uint(u32),
    /// A floating-point number.
    Float(f32),
}

impl Group {
    pub(super) fn new(id: GroupId) -> Self {
        Self { id, counts: None, vertices: BTreeMap::new(), primitives: BTreeMap::new() }
    }
}

impl From<Origin<u32>> for GroupId {
    fn from(origin: Origin<u32>) -> Self {
        const Z_SHIFT: u32 = Origin::<u32>::Z_SHIFT;
        let unpack = |[x, yz]: [u32; 2]| [x, yz % (1 << Z_SHIFT), yz >> Z_SHIFT];
        match origin {
            Origin::All { view, amplification, group } => {
                Self::Grid { view, amplification: unpack(amplification), group: unpack(group) }
            }
            Origin::Pix { amplification, group } => Self::Flat { amplification, group },
        }
    }
}

/// One word that is fit for a node's name, such as `view0_as0.0.0_group2.1.0`.
impl fmt::Display for GroupId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Grid { view, amplification: [i, j, k], group: [x, y, z] } => {
                write!(f, "view{view}_as{i}.{j}.{k}_group{x}.{y}.{z}")
            }
            Self::Flat { amplification, group } => write!(f, "as{amplification}_group{group}"),
        }
    }
}

impl Outputs {
    /// One component of `output`, if it was recorded.
    pub fn get(&self, output: &Output, column: u16) -> Option<Value> {
        let wanted = Component::of(output, column);
        self.0.iter().find(|(component, _)| *component == wanted).map(|&(_, value)| value)
    }

    /// Every component of `output`; `None` for one that was not recorded.
    pub fn components(&self, output: &Output) -> Vec<Option<Value>> {
        (0..output.columns).map(|column| self.get(output, column)).collect()
    }

    /// Stores a component, and gives the value that it replaces.
    pub(crate) fn set(&mut self, output: &Output, column: u16, value: Value) -> Option<Value> {
        let component = Component::of(output, column);
        if let Some((_, old)) = self.0.iter_mut().find(|(other, _)| *other == component) {
            return Some(std::mem::replace(old, value));
        }
        self.0.push((component, value));
        None
    }
}

impl Component {
    fn of(output: &Output, column: u16) -> Self {
        Self { element: output.element, row: output.row, column }
    }
}

impl Value {
    /// The value of a record, or `None` if no output of type `scalar` is recorded with `tag`.
    pub(super) fn read(scalar: Scalar, tag: ValueTag, bits: u32) -> Option<Self> {
        match (scalar, tag) {
            (Scalar::Bool | Scalar::Int32 | Scalar::Uint32, ValueTag::Int32)
            | (Scalar::Int16 | Scalar::Uint16, ValueTag::Int16)
            | (Scalar::Float32 | Scalar::Float16, ValueTag::Float32) => {
                Some(Self::of_word(scalar, bits))
            }
            (Scalar::Float16, ValueTag::Float16) => {
                Some(Self::Float(half::f16::from_bits(bits as u16).into()))
            }
            _ => None,
        }
    }

    /// Reads an integer that was padded with zeros, or any float that was widened to 32 bits.
    pub(crate) fn of_word(scalar: Scalar, bits: u32) -> Self {
        match scalar {
            Scalar::Bool => Self::Bool(bits != 0),
            Scalar::Int32 => Self::Int(bits.cast_signed()),
            Scalar::Uint32 => Self::Uint(bits),
            Scalar::Int16 => Self::Int((bits as i16).into()),
            Scalar::Uint16 => Self::Uint((bits as u16).into()),
            Scalar::Float32 | Scalar::Float16 => Self::Float(f32::from_bits(bits)),
        }
    }

    /// The value as a number, exactly; `true` is 1.
    pub fn to_f64(self) -> f64 {
        match self {
            Self::Bool(value) => value.into(),
            Self::Int(value) => value.into(),
            Self::Uint(value) => value.into(),
            Self::Float(value) => value.into(),
        }
    }
}
