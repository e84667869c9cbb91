//! `!dx.typeAnnotations`, and the layouts of constant buffers that they give.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::shapes::{Node, fields, list, tagged};
use crate::analysis::validation::findings::{Findings, declaration};
use crate::analysis::validation::rule::{Checked, fault, require};
use crate::analysis::validation::subject::{Subject, is_struct, pointee, without_arrays};
use crate::dxil::ComponentType;
use crate::dxil::resources::ResourceClass;
use crate::llvm::{Metadata, Type, TypeKind};

const STRUCTS: u32 = 0;
const FUNCTIONS: u32 = 1;

const MATRIX_TAG: u32 = 2;
const OFFSET_TAG: u32 = 3;
const SEMANTIC_TAG: u32 = 4;
const NAME_TAG: u32 = 6;
const COMPONENT_TAG: u32 = 7;
const RESOURCE_TAG: u32 = 10;
const BIT_FIELDS_TAG: u32 = 11;
const LAST_TAG: u32 = 13;

/// Each array element and each structure starts a row of this many bytes.
const ROW: u64 = 16;

struct Layout {
    size: u32,
    fields: Vec<Field>,
}

#[derive(Default)]
struct Field {
    offset: u32,
    component: Option<ComponentType>,
}

type Layouts<'ctx> = FxHashMap<Type<'ctx>, Layout>;

pub fn check(subject: &Subject<'_, '_>, findings: &mut Findings) {
    let nodes = subject.shader.module().named_metadata("dx.typeAnnotations");
    let layouts =
        findings.check(read(&nodes, subject.model), || declaration("!dx.typeAnnotations"));
    let Some(layouts) = layouts.filter(|layouts| !layouts.is_empty()) else { return };
    let mut checked = rustc_hash::FxHashSet::default();
    for buffer in subject.inventory.resources_of(ResourceClass::CBuffer) {
        let mut pending = Vec::from_iter(buffer.symbol.and_then(|symbol| pointee(symbol.ty())));
        while let Some(ty) = pending.pop().map(without_arrays) {
            if let (Some(layout), TypeKind::Struct(members)) = (layouts.get(&ty), ty.kind())
                && checked.insert(ty)
            {
                findings.check(fits(subject, layout, &members, &layouts), || declaration(buffer));
                pending.extend(members);
            }
        }
    }
}

fn read<'ctx>(nodes: &[Metadata<'ctx>], model: u32) -> Checked<Layouts<'ctx>> {
    let mut layouts = Layouts::default();
    for &node in nodes {
        let items = list("a list of annotations", Some(node))?;
        let kind = items.first().copied().flatten().and_then(Metadata::as_u32);
        require!(
            kind.is_some_and(|kind| kind <= FUNCTIONS || model < 2) && items.len() % 2 == 1,
            Metadata,
            "a list of annotations is not 0 or 1 followed by pairs"
        );
        for pair in items[1..].chunks(2) {
            let annotated = pair[0].and_then(Metadata::as_value);
            if kind == Some(STRUCTS) {
                let ty = annotated.map(|value| value.ty()).filter(|&ty| is_struct(ty));
                let ty = ty.ok_or_else(|| fault!(Metadata, "an annotation is of no structure"))?;
                layouts.insert(ty, layout(ty, pair[1])?);
            } else {
                for parameter in list("a function's annotation", pair[1])? {
                    field(fields("a parameter's annotation", parameter, 3)?[1])?;
                }
            }
        }
    }
    Ok(layouts)
}

fn layout(ty: Type<'_>, node: Node<'_>) -> Checked<Layout> {
    let items = list("a structure's annotation", node)?;
    let size = items.first().copied().flatten().and_then(Metadata::as_u32);
    let size = size.ok_or_else(|| fault!(Metadata, "a structure's annotation has no size"))?;
    // An empty structure has a dummy field; a template's arguments follow the fields.
    let count = if items.len() == 1 { 0 } else { ty.element_count() as usize };
    require!(
        (count + 1..=count + 2).contains(&items.len()),
        Metadata,
        "`{}` has {count} fields, but {} annotations",
        ty.struct_name().unwrap_or_default(),
        items.len() - 1
    );
    Ok(Layout {
        size,
        fields: items[1..=count].iter().map(|&it| field(it)).collect::<Checked<_>>()?,
    })
}

fn field(node: Node<'_>) -> Checked<Field> {
    const WHAT: &str = "a field's annotation";
    require!(node.is_some(), Metadata, "{WHAT} is null");
    let mut field = Field::default();
    for (tag, value) in tagged(WHAT, node, LAST_TAG)? {
        let fits = match tag {
            ..MATRIX_TAG => false,
            MATRIX_TAG => fields("a matrix's annotation", Some(value), 3).is_ok(),
            SEMANTIC_TAG | NAME_TAG => value.as_string().is_some(),
            BIT_FIELDS_TAG => value.as_tuple().is_some(),
            RESOURCE_TAG => value.as_value().is_some(),
            _ => value.as_u64().is_some(),
        };
        require!(fits, Metadata, "{WHAT} has the wrong kind of value for the tag {tag}");
        match tag {
            OFFSET_TAG => field.offset = value.as_u32().unwrap_or(0),
            COMPONENT_TAG => field.component = value.as_u32().and_then(ComponentType::from_repr),
            _ => {}
        }
    }
    Ok(field)
}

/// Whether the fields lie within the structure and apart from each other.
fn fits(
    subject: &Subject<'_, '_>,
    layout: &Layout,
    members: &[Type<'_>],
    layouts: &Layouts<'_>,
) -> Checked {
    let mut taken: Vec<Range<u64>> = Vec::new();
    for (field, &member) in layout.fields.iter().zip(members) {
        let start = u64::from(field.offset);
        let end = start.saturating_add(extent(subject, field, member, layouts));
        require!(
            start % ROW == 0 || without_arrays(member) == member,
            CbufferLayout,
            "the array at byte {start} does not start a row of {ROW} bytes"
        );
        require!(
            end <= layout.size.into(),
            CbufferLayout,
            "the variable at byte {start} ends past the {} bytes that hold it",
            layout.size
        );
        // Another variable may lie in a structure's padding.
        if start < end && !is_struct(without_arrays(member)) {
            taken.push(start..end);
        }
    }
    taken.sort_by_key(|range| range.start);
    match taken.windows(2).find(|pair| pair[1].start < pair[0].end) {
        Some(pair) => Err(fault!(CbufferLayout, "two variables overlap at byte {}", pair[1].start)),
        None => Ok(()),
    }
}

/// The bytes from a variable's start to its end; too few for a matrix.
fn extent(
    subject: &Subject<'_, '_>,
    field: &Field,
    mut ty: Type<'_>,
    layouts: &Layouts<'_>,
) -> u64 {
    let least = if subject.has_minimum_precision { 4 } else { 2 };
    let component = u64::from(field.component.map_or(4, ComponentType::size_in_bytes).max(least));
    let mut count = 1u64;
    while let TypeKind::Array(element, length) = ty.kind() {
        (ty, count) = (element, count.saturating_mul(length.into()));
    }
    let size = match ty.kind() {
        TypeKind::Vector(_, length) => component * u64::from(length),
        TypeKind::Struct(_) => layouts.get(&ty).map_or(0, |layout| layout.size.into()),
        _ => component,
    };
    count.saturating_sub(1).saturating_mul(size.next_multiple_of(ROW)).saturating_add(size)
}
