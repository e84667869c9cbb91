//! The variables of constant buffers, as reflection lays them out.

use inkwell::context::Context;
use rustc_hash::FxHashMap;

use super::ResourceClass;
use crate::container::{Container, FourCc};
use crate::dxil::fields::Fields;
use crate::dxil::{ComponentType, Shader};
use crate::llvm::{Metadata, Type, TypeKind, io};
use crate::{Error, Result};

const MATRIX_TAG: u32 = 2;
const OFFSET_TAG: u32 = 3;
const NAME_TAG: u32 = 6;
const COMPONENT_TAG: u32 = 7;
const ROW_MAJOR: u32 = 1;

const REGISTER_BYTES: u32 = 16;
/// Far more than the 64 KiB of a constant buffer hold. It bounds the work on a damaged one.
const MAX_STEPS: u32 = 1 << 20;
const MAX_DEPTH: usize = 64;

/// One number in a constant buffer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Scalar {
    /// How HLSL reaches it, with indices for components: `lights[1].colour[2]`.
    pub path: String,
    /// The same without base classes, which reflection lists as members named after their type.
    pub inherited_path: String,
    /// Its byte offset.
    pub offset: u32,
    /// How it is stored: a minimum-precision number takes 32 bits.
    pub ty: ComponentType,
    /// Whether it is in an array or a matrix, where a variable index can reach it.
    pub is_indexed: bool,
}

impl Shader<'_> {
    /// The numbers in each constant buffer, in order, by the buffer's id. A buffer that neither
    /// the module nor `STAT` describes is absent.
    pub fn constant_layouts(&self) -> Result<FxHashMap<u32, Vec<Scalar>>> {
        let has_minimum_precision = self.has_minimum_precision()?;
        let mut layouts = layouts_in(self, has_minimum_precision)?;
        if self.container().part(FourCc::STAT).is_some() {
            let context = Context::create();
            let bitcode = self.container().program(FourCc::STAT)?.bitcode;
            let module = io::read_reflection(&context, bitcode)?;
            let reflection = Shader::new(&module, Container::default());
            let mut reflected = layouts_in(&reflection, has_minimum_precision)?;
            for buffer in
                self.resources()?.iter().filter(|it| it.ty.class == ResourceClass::CBuffer)
            {
                let scalars = reflected.remove(&self.original_id(buffer.ty.class, buffer.id));
                layouts.extend(scalars.map(|scalars| (buffer.id, scalars)));
            }
        }
        Ok(layouts)
    }
}

fn layouts_in(
    shader: &Shader<'_>,
    has_minimum_precision: bool,
) -> Result<FxHashMap<u32, Vec<Scalar>>> {
    let mut structures = FxHashMap::default();
    for list in shader.module().named_metadata("dx.typeAnnotations") {
        let operands = list.as_tuple().unwrap_or_default();
        for pair in operands.get(1..).unwrap_or_default().chunks_exact(2) {
            structures.extend(pair[0].and_then(Metadata::as_value).map(|it| it.ty()).zip(pair[1]));
        }
    }
    let mut layouts = FxHashMap::default();
    for buffer in shader.resources()?.iter().filter(|it| it.ty.class == ResourceClass::CBuffer) {
        let Some(TypeKind::Pointer(Some(ty))) = buffer.symbol.map(|it| it.ty().kind()) else {
            continue;
        };
        let ty = dimensions(ty).1;
        if structures.contains_key(&ty) {
            let mut walk = Walk {
                structures: &structures,
                has_minimum_precision,
                scalars: Vec::new(),
                steps: 0,
            };
            walk.structure(ty, &Place::default())?;
            layouts.insert(buffer.id, walk.scalars);
        }
    }
    Ok(layouts)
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

#[derive(Clone, Default)]
struct Place {
    path: String,
    inherited_path: String,
    offset: u32,
    is_indexed: bool,
    depth: usize,
}

/// One level of indexing.
#[derive(Clone, Copy)]
struct Axis {
    length: u32,
    stride: u32,
}

struct Walk<'a, 'ctx> {
    structures: &'a FxHashMap<Type<'ctx>, Metadata<'ctx>>,
    has_minimum_precision: bool,
    scalars: Vec<Scalar>,
    steps: u32,
}

impl<'ctx> Walk<'_, 'ctx> {
    fn structure(&mut self, ty: Type<'ctx>, place: &Place) -> Result<()> {
        let (TypeKind::Struct(members), Some(&node)) = (ty.kind(), self.structures.get(&ty)) else {
            return Ok(());
        };
        let nodes = node.as_tuple().unwrap_or_default().into_iter().skip(1);
        members.into_iter().zip(nodes).try_for_each(|(ty, node)| self.member(ty, node, place))
    }

    fn member(
        &mut self,
        ty: Type<'ctx>,
        node: Option<Metadata<'ctx>>,
        parent: &Place,
    ) -> Result<()> {
        let tags = Fields::of("a variable", node)?.tagged()?;
        let tag = |wanted| tags.iter().find(|(tag, _)| *tag == wanted).and_then(|(_, it)| *it);
        let number = |wanted| tag(wanted).and_then(Metadata::as_u32).unwrap_or(0);
        let component = self.stored(ComponentType::from_repr(number(COMPONENT_TAG)));
        let size = component.map_or(0, ComponentType::size_in_bytes);

        let (mut lengths, element) = dimensions(ty);
        let (inner, element_size) = match (tag(MATRIX_TAG), element.kind()) {
            (Some(matrix), kind) => {
                // A matrix may have been lowered to an array of vectors.
                if matches!(kind, TypeKind::Vector(..)) {
                    lengths.pop();
                }
                matrix_axes(matrix, size)?
            }
            (None, TypeKind::Vector(_, length)) => {
                (vec![Axis { length, stride: size }], length.saturating_mul(size))
            }
            (None, TypeKind::Struct(_)) => {
                let node = self.structures.get(&element).copied();
                (Vec::new(), Fields::of("a structure", node)?.u32(0).unwrap_or(0))
            }
            (None, _) => (Vec::new(), size),
        };

        let name = tag(NAME_TAG).and_then(Metadata::as_string).unwrap_or_default();
        let may_be_base = parent.depth > 0
            && ty.struct_name().is_some_and(|it| it.ends_with(&format!(".{name}")));
        let join = |path: &str, name: &str| {
            Vec::from_iter([path, name].into_iter().filter(|it| !it.is_empty())).join(".")
        };
        let place = Place {
            path: join(&parent.path, &name),
            inherited_path: join(&parent.inherited_path, if may_be_base { "" } else { &name }),
            offset: parent.offset.saturating_add(number(OFFSET_TAG)),
            is_indexed: parent.is_indexed || !lengths.is_empty() || inner.len() > 1,
            depth: parent.depth + 1,
        };
        let (mut axes, mut stride) = (inner, whole_registers(element_size));
        for length in lengths.into_iter().rev() {
            axes.insert(0, Axis { length, stride });
            stride = stride.saturating_mul(length);
        }
        self.elements(&axes, place, element, component)
    }

    fn elements(
        &mut self,
        axes: &[Axis],
        place: Place,
        element: Type<'ctx>,
        component: Option<ComponentType>,
    ) -> Result<()> {
        self.steps += 1;
        if self.steps > MAX_STEPS || place.depth > MAX_DEPTH {
            return Err(Error::Malformed(
                "reflection describes an impossibly large constant buffer".into(),
            ));
        }
        match (axes.split_first(), component) {
            (Some((axis, rest)), _) => (0..axis.length).try_for_each(|index| {
                let [path, inherited_path] =
                    [&place.path, &place.inherited_path].map(|it| format!("{it}[{index}]"));
                let offset = place.offset.saturating_add(index.saturating_mul(axis.stride));
                self.elements(
                    rest,
                    Place { path, inherited_path, offset, depth: place.depth + 1, ..place },
                    element,
                    component,
                )
            }),
            (None, Some(ty)) => {
                let Place { path, inherited_path, offset, is_indexed, .. } = place;
                self.scalars.push(Scalar { path, inherited_path, offset, ty, is_indexed });
                Ok(())
            }
            (None, None) => self.structure(element, &place),
        }
    }

    fn stored(&self, declared: Option<ComponentType>) -> Option<ComponentType> {
        use ComponentType::*;
        Some(match (declared?, self.has_minimum_precision) {
            (Invalid, _) => return None,
            (I16, true) => I32,
            (U16, true) | (PackedI8 | PackedU8, _) => U32,
            (F16 | SnormF16 | UnormF16, true) | (SnormF32 | UnormF32, _) => F32,
            (SnormF16 | UnormF16, false) => F16,
            (SnormF64 | UnormF64, _) => F64,
            (plain, _) => plain,
        })
    }
}

/// Rows, then columns, and the bytes that the matrix takes.
fn matrix_axes(matrix: Metadata<'_>, size: u32) -> Result<(Vec<Axis>, u32)> {
    let fields = Fields::of("a matrix", matrix)?;
    let (rows, columns) = (fields.u32(0)?.min(4), fields.u32(1)?.min(4));
    let axes = |row, column| {
        vec![Axis { length: rows, stride: row }, Axis { length: columns, stride: column }]
    };
    Ok(if fields.u32(2)? == ROW_MAJOR {
        let row = whole_registers(columns * size);
        (axes(row, size), rows * row)
    } else {
        let column = whole_registers(rows * size);
        (axes(size, column), columns * column)
    })
}

fn whole_registers(bytes: u32) -> u32 {
    bytes.div_ceil(REGISTER_BYTES).saturating_mul(REGISTER_BYTES)
}
