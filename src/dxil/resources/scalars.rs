//! A constant buffer as a flat list of numbers.

use rustc_hash::FxHashMap;

use super::names::Variables;
use super::variables::{MAX_STEPS, Variable, too_large};
use crate::Result;
use crate::dxil::{ComponentType, Shader};

/// One number in a constant buffer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Scalar {
    /// How HLSL reaches it, with indices for components: `lights[1].colour[2]`. A word of bit
    /// fields has the path of its structure.
    pub path: String,
    /// The same without base classes, which reflection lists as members named after their type.
    pub inherited_path: String,
    /// Its byte offset.
    pub offset: u32,
    /// How it is stored: a minimum-precision number takes 32 bits.
    pub ty: ComponentType,
    /// Whether it is in an array or a matrix, where a variable index can reach it.
    pub is_indexed: bool,
    /// Its type in the source.
    pub(crate) declared: ComponentType,
    /// The offset of its variable in the first element of every array, which the same variable
    /// has in all elements.
    pub(crate) origin: u32,
    /// The bit fields that share it.
    pub(crate) bit_fields: Vec<BitField>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct BitField {
    pub name: String,
    pub declared: ComponentType,
    pub shift: u32,
    pub width: u32,
}

impl BitField {
    /// Padding has no name and takes no value.
    fn of(variable: &Variable) -> Option<Self> {
        let (shift, width) = variable.bit_offset.zip(variable.bit_width)?;
        let name = Some(variable.name.clone()).filter(|it| !it.is_empty())?;
        Some(Self { name, declared: variable.component_type?, shift, width })
    }
}

impl Shader<'_> {
    /// The numbers in each constant buffer, in order, by the buffer's id. A buffer that neither
    /// the module nor `STAT` describes is absent.
    pub fn constant_layouts(&self) -> Result<FxHashMap<u32, Vec<Scalar>>> {
        Scalar::by_buffer(&self.constant_variables()?.0)
    }
}

impl Scalar {
    /// The numbers of each buffer, by its id. The buffers must be of one class.
    pub(crate) fn by_buffer(buffers: &Variables) -> Result<FxHashMap<u32, Vec<Self>>> {
        let flatten = |(&(_, id), variables): (_, &Vec<Variable>)| {
            let mut walk = Walk::default();
            walk.members(variables, &Place::default())?;
            Ok((id, walk.scalars))
        };
        buffers.iter().map(flatten).collect()
    }
}

#[derive(Clone, Default)]
struct Place {
    path: String,
    inherited_path: String,
    /// Bytes from the first element of every array on the way.
    shift: u32,
    is_indexed: bool,
}

/// One level of indexing.
#[derive(Clone, Copy)]
struct Axis {
    length: u32,
    stride: u32,
}

#[derive(Default)]
struct Walk {
    scalars: Vec<Scalar>,
    steps: u32,
}

impl Walk {
    fn members(&mut self, members: &[Variable], parent: &Place) -> Result<()> {
        let share_a_word = |a: &Variable, b: &Variable| {
            a.bit_width.is_some() && b.bit_width.is_some() && a.offset == b.offset
        };
        for group in members.chunk_by(share_a_word) {
            let member = &group[0];
            let name = if member.bit_width.is_some() { "" } else { &member.name };
            let may_be_base = !parent.path.is_empty()
                && member.dimensions.is_empty()
                && member.component_type.is_none()
                && unqualified(&member.type_name) == member.name;
            let place = Place {
                path: join(&parent.path, name),
                inherited_path: join(&parent.inherited_path, if may_be_base { "" } else { name }),
                shift: parent.shift,
                is_indexed: parent.is_indexed || member.stride.or(member.rows).is_some(),
            };
            self.elements(&axes(member)?, place, group)?;
        }
        Ok(())
    }

    /// `group` is one variable, or the bit fields of one word.
    fn elements(&mut self, axes: &[Axis], place: Place, group: &[Variable]) -> Result<()> {
        self.steps += 1;
        if self.steps > MAX_STEPS {
            return Err(too_large());
        }
        let variable = &group[0];
        match (axes.split_first(), variable.component_type) {
            (Some((axis, rest)), _) => (0..axis.length).try_for_each(|index| {
                let [path, inherited_path] =
                    [&place.path, &place.inherited_path].map(|it| format!("{it}[{index}]"));
                let shift = place.shift.saturating_add(index.saturating_mul(axis.stride));
                self.elements(rest, Place { path, inherited_path, shift, ..place }, group)
            }),
            (None, Some(declared)) => {
                let Place { path, inherited_path, shift, is_indexed } = place;
                self.scalars.push(Scalar {
                    path,
                    inherited_path,
                    offset: variable.offset.saturating_add(shift),
                    ty: stored(declared, variable.component_size),
                    is_indexed,
                    declared,
                    origin: variable.offset,
                    bit_fields: group.iter().filter_map(BitField::of).collect(),
                });
                Ok(())
            }
            (None, None) => self.members(&variable.members, &place),
        }
    }
}

/// `Base` for `lighting::Base<float>`.
fn unqualified(type_name: &str) -> &str {
    type_name.split('<').next().and_then(|it| it.rsplit("::").next()).unwrap_or(type_name)
}

fn join(path: &str, name: &str) -> String {
    Vec::from_iter([path, name].into_iter().filter(|it| !it.is_empty())).join(".")
}

/// Array dimensions, then rows, then columns.
fn axes(variable: &Variable) -> Result<Vec<Axis>> {
    const MAX_DIMENSIONS: usize = 32;
    if variable.dimensions.len() > MAX_DIMENSIONS {
        return Err(too_large());
    }
    let near = variable.component_size.unwrap_or(0);
    let far = variable.matrix_stride.unwrap_or(near);
    let strides = if variable.row_major == Some(true) { [far, near] } else { [near, far] };
    let within = [variable.rows, variable.columns].into_iter().zip(strides);
    let mut axes = Vec::from_iter(
        within.filter_map(|(length, stride)| Some(Axis { length: length?, stride })),
    );
    let mut stride = variable.stride.unwrap_or(0);
    for &length in variable.dimensions.iter().rev() {
        axes.insert(0, Axis { length, stride });
        stride = stride.saturating_mul(length);
    }
    Ok(axes)
}

fn stored(declared: ComponentType, size: Option<u32>) -> ComponentType {
    use ComponentType::*;
    match (declared, size) {
        (I16, Some(4)) => I32,
        (U16, Some(4)) | (PackedI8 | PackedU8, _) => U32,
        (float, Some(2)) if float.is_float() => F16,
        (float, Some(8)) if float.is_float() => F64,
        (float, _) if float.is_float() => F32,
        (plain, _) => plain,
    }
}
