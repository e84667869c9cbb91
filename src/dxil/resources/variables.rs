//! The variables of constant and structured buffers, as reflection lays them out.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::record::{Resource, ResourceKind};
use crate::dxil::ComponentType;
use crate::dxil::fields::{Fields, Tagged};
use crate::dxil::memory::size_and_alignment;
use crate::llvm::{Metadata, ModuleRef, Type, TypeKind};
use crate::{Error, Result};

/// The size of a constant buffer's register, which a legacy load reads whole.
pub const REGISTER_BYTES: u32 = 16;

const MATRIX_TAG: u32 = 2;
const OFFSET_TAG: u32 = 3;
const NAME_TAG: u32 = 6;
const COMPONENT_TAG: u32 = 7;
const BIT_FIELDS_TAG: u32 = 11;
const BIT_WIDTH_TAG: u32 = 12;
const ROW_MAJOR: u32 = 1;

/// Far more than the 64 KiB of a constant buffer hold. It bounds the work on a damaged one.
pub(super) const MAX_STEPS: u32 = 1 << 20;
/// Keeps the JSON within what parsers nest.
const MAX_DEPTH: usize = 56;

/// A variable in a buffer, or a member of one. What its kind lacks is absent from JSON.
#[serde_with::skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Variable {
    /// Its name in the source. A base class is named after its type.
    pub name: String,
    /// Its type as HLSL writes it, less [`Self::dimensions`]: `float3`, `half2x2` or `Light`.
    #[serde(rename = "type")]
    pub type_name: String,
    /// Bytes from the start of the buffer or its element. A member lies in its array's first element.
    pub offset: u32,
    /// Bytes from its first to its last, over all elements.
    pub size: u32,
    /// The lengths of an array, outermost first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub dimensions: Vec<u32>,
    /// Bytes from one element of an array to the next, in the innermost dimension.
    pub stride: Option<u32>,
    /// The declared type of its numbers, unless it is a structure.
    pub component_type: Option<ComponentType>,
    /// The bytes that each number takes: 4 for a `bool` and for minimum precision.
    pub component_size: Option<u32>,
    /// The rows of a matrix.
    pub rows: Option<u32>,
    /// The columns of a matrix, or the length of a vector.
    pub columns: Option<u32>,
    /// Whether a matrix is stored row by row.
    pub row_major: Option<bool>,
    /// Bytes from one stored row or column of a matrix to the next.
    pub matrix_stride: Option<u32>,
    /// The lowest bit of a bit field, within the number at [`Self::offset`].
    pub bit_offset: Option<u32>,
    /// The bits of a bit field.
    pub bit_width: Option<u32>,
    /// The members of a structure.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub members: Vec<Variable>,
}

/// What a module says of its structures.
pub(super) struct Annotations<'ctx> {
    structures: FxHashMap<Type<'ctx>, Metadata<'ctx>>,
    /// The bytes of a 16-bit number.
    least_scalar: u32,
    steps: u32,
}

#[derive(Clone, Copy)]
struct Place {
    offset: u32,
    depth: usize,
    /// Whether elements, rows and columns start on registers, unlike in a structured buffer.
    has_registers: bool,
}

impl<'ctx> Annotations<'ctx> {
    pub fn of(module: &ModuleRef<'ctx>, has_minimum_precision: bool) -> Self {
        let mut structures = FxHashMap::default();
        for list in module.named_metadata("dx.typeAnnotations") {
            let operands = list.as_tuple().unwrap_or_default();
            for pair in operands.get(1..).unwrap_or_default().chunks_exact(2) {
                let ty = pair[0].and_then(Metadata::as_value).map(|it| it.ty());
                structures.extend(ty.zip(pair[1]));
            }
        }
        Self { structures, least_scalar: if has_minimum_precision { 4 } else { 2 }, steps: 0 }
    }

    /// The variables of a buffer, if it has some and the module describes them. A structured
    /// buffer has one, its element.
    pub fn variables(&mut self, buffer: &Resource<'ctx>) -> Result<Option<Vec<Variable>>> {
        let Some(TypeKind::Pointer(Some(ty))) = buffer.symbol.map(|it| it.ty().kind()) else {
            return Ok(None);
        };
        let (ty, kind) = (dimensions(ty).1, buffer.ty.kind);
        let has_registers = buffer.is_constant_buffer() || kind == ResourceKind::TBuffer;
        let has_variables = has_registers || kind == ResourceKind::StructuredBuffer;
        if !has_variables || !self.structures.contains_key(&ty) {
            return Ok(None);
        }
        self.steps = 0;
        self.members(ty, Place { offset: 0, depth: 0, has_registers }).map(Some)
    }

    fn members(&mut self, ty: Type<'ctx>, place: Place) -> Result<Vec<Variable>> {
        let (TypeKind::Struct(types), Some(&node)) = (ty.kind(), self.structures.get(&ty)) else {
            return Ok(Vec::new());
        };
        let nodes = node.as_tuple().unwrap_or_default().into_iter().skip(1);
        let (mut members, mut end) = (Vec::new(), 0_u32);
        for (ty, node) in types.into_iter().zip(nodes) {
            let tags = Tags::of(node)?;
            let (size, alignment) = size_and_alignment(ty, self.least_scalar);
            let packed = end.checked_next_multiple_of(alignment).ok_or_else(too_large)?;
            end = packed.saturating_add(size);
            let offset = if place.has_registers { tags.number(OFFSET_TAG) } else { packed };
            let offset = place.offset.saturating_add(offset);
            let member = self.member(ty, &tags, Place { offset, ..place })?;
            match tags.get(BIT_FIELDS_TAG) {
                Some(fields) => members.extend(self.bit_fields(&member, fields)?),
                None => members.push(member),
            }
        }
        Ok(members)
    }

    fn member(&mut self, ty: Type<'ctx>, tags: &Tags<'ctx>, place: Place) -> Result<Variable> {
        self.step(place.depth)?;
        let padded = |bytes: u32| match place.has_registers {
            true => bytes.div_ceil(REGISTER_BYTES).saturating_mul(REGISTER_BYTES),
            false => bytes,
        };
        let (mut lengths, element) = dimensions(ty);
        let mut it = self.number(tags, place.offset);
        let number_size = it.size;
        match (tags.get(MATRIX_TAG), element.kind()) {
            (Some(matrix), kind) => {
                // A matrix may have been lowered to an array of vectors.
                if matches!(kind, TypeKind::Vector(..)) {
                    lengths.pop();
                }
                let fields = Fields::of("a matrix", matrix)?;
                let (rows, columns) = (fields.u32(0)?.clamp(1, 4), fields.u32(1)?.clamp(1, 4));
                let row_major = fields.u32(2)? == ROW_MAJOR;
                let (lines, length) = if row_major { (rows, columns) } else { (columns, rows) };
                let stride = padded(length * number_size);
                it.type_name += &format!("{rows}x{columns}");
                it.size = (lines - 1) * stride + length * number_size;
                (it.rows, it.columns) = (Some(rows), Some(columns));
                (it.row_major, it.matrix_stride) = (Some(row_major), Some(stride));
            }
            (None, TypeKind::Vector(_, length)) => {
                it.type_name += &length.to_string();
                (it.size, it.columns) = (length.saturating_mul(number_size), Some(length));
            }
            (None, TypeKind::Struct(_)) => {
                let annotation = Fields::of("a structure", self.structures.get(&element).copied())?;
                it.size = match place.has_registers {
                    true => annotation.u32(0).unwrap_or(0),
                    false => size_and_alignment(element, self.least_scalar).0,
                };
                it.type_name = structure_name(element);
                it.members = self.members(element, Place { depth: place.depth + 1, ..place })?;
            }
            (None, _) => {}
        }
        if !lengths.is_empty() {
            let count = lengths.iter().copied().fold(1, u32::saturating_mul);
            let stride = padded(it.size);
            it.size = count
                .checked_sub(1)
                .map_or(0, |last| last.saturating_mul(stride).saturating_add(it.size));
            (it.dimensions, it.stride) = (lengths, Some(stride));
        }
        Ok(it)
    }

    /// A variable that is one number, if the tags give it a type.
    fn number(&self, tags: &Tags<'ctx>, offset: u32) -> Variable {
        let component_type = ComponentType::from_repr(tags.number(COMPONENT_TAG))
            .filter(|&it| it != ComponentType::Invalid);
        let component_size = component_type.map(|it| it.size_in_bytes().max(self.least_scalar));
        let type_name = component_type.map_or("", |it| it.hlsl_name(self.least_scalar == 4));
        Variable {
            name: tags.get(NAME_TAG).and_then(Metadata::as_string).unwrap_or_default(),
            type_name: type_name.into(),
            offset,
            size: component_size.unwrap_or(0),
            component_type,
            component_size,
            ..Variable::default()
        }
    }

    /// The fields that share `word`.
    fn bit_fields(&mut self, word: &Variable, list: Metadata<'ctx>) -> Result<Vec<Variable>> {
        let list = Fields::of("a list of bit fields", list)?;
        list.map(|index| {
            self.step(0)?;
            let tags = Tags::of(list.get(index))?;
            let (shift, width) = (tags.number(OFFSET_TAG), tags.number(BIT_WIDTH_TAG));
            if width == 0 || shift.saturating_add(width) > 8 * word.component_size.unwrap_or(0) {
                return Err(Error::Malformed("reflection has a bit field outside its word".into()));
            }
            Ok(Variable {
                size: word.size,
                component_size: word.component_size,
                bit_offset: Some(shift),
                bit_width: Some(width),
                ..self.number(&tags, word.offset)
            })
        })
    }

    fn step(&mut self, depth: usize) -> Result<()> {
        self.steps += 1;
        if self.steps > MAX_STEPS || depth > MAX_DEPTH { Err(too_large()) } else { Ok(()) }
    }
}

pub(super) fn too_large() -> Error {
    Error::Malformed("reflection describes an impossibly large buffer".into())
}

/// The annotation of one member.
struct Tags<'ctx>(Tagged<'ctx>);

impl<'ctx> Tags<'ctx> {
    fn of(node: Option<Metadata<'ctx>>) -> Result<Self> {
        Fields::of("a variable", node)?.tagged().map(Self)
    }

    fn get(&self, wanted: u32) -> Option<Metadata<'ctx>> {
        self.0.iter().find(|(tag, _)| *tag == wanted)?.1
    }

    fn number(&self, wanted: u32) -> u32 {
        self.get(wanted).and_then(Metadata::as_u32).unwrap_or(0)
    }
}

/// The lengths of nested arrays, and what they hold.
fn dimensions(mut ty: Type<'_>) -> (Vec<u32>, Type<'_>) {
    let mut lengths = Vec::new();
    while let TypeKind::Array(element, length) = ty.kind() {
        lengths.push(length);
        ty = element;
    }
    (lengths, ty)
}

/// The name in the source, without what compilers put before it and LLVM after it.
fn structure_name(ty: Type<'_>) -> String {
    let name = ty.struct_name().unwrap_or_default();
    let prefixes = ["dx.alignment.legacy.", "hostlayout.", "struct.", "class."];
    let name = prefixes.iter().fold(&name[..], |name, it| name.strip_prefix(it).unwrap_or(name));
    let numbered = name.rsplit_once('.').filter(|(_, suffix)| suffix.parse::<u32>().is_ok());
    numbered.map_or(name, |(own, _)| own).into()
}
