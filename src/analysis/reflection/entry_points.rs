//! Entry points and exports, as plain data.

use inkwell::module::Linkage;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::Result;
use crate::analysis::Inventory;
use crate::dxil::stage_state::{StageState, wave_size};
use crate::dxil::{
    ComponentType, EntryPoint, Property, SemanticKind, Shader, SignatureElement, Stage, unmangled,
};
use crate::llvm::{Metadata, Value};

/// One entry point. What its stage lacks is `None`, and absent from JSON.
#[serde_with::skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct EntryPointSummary {
    /// Its name in the source.
    pub name: String,
    /// Such as `compute` or `closest-hit`.
    pub stage: String,
    /// The threads of a group in x, y and z.
    pub group_size: Option<[u32; 3]>,
    /// The wave size that it asks for.
    pub wave_size: Option<WaveSizes>,
    /// The bytes of a ray's or a mesh's payload, or of a callable shader's parameter.
    pub payload_size: Option<u32>,
    /// The bytes of a hit's attributes.
    pub attribute_size: Option<u32>,
    /// The vertices or control points that come in.
    pub input_vertices: Option<u32>,
    /// The most vertices that go out, or a hull shader's control points.
    pub output_vertices: Option<u32>,
    /// The most primitives that a mesh shader makes.
    pub output_primitives: Option<u32>,
    /// What a geometry, mesh or hull shader makes, such as `triangle-strip`.
    pub output_topology: Option<String>,
    /// The tessellator's domain: `isoline`, `tri` or `quad`.
    pub domain: Option<String>,
    /// The input signature.
    pub inputs: Vec<SignatureEntry>,
    /// The output signature.
    pub outputs: Vec<SignatureEntry>,
    /// The patch constants, or a mesh shader's per-primitive outputs.
    pub patch_constants: Vec<SignatureEntry>,
}

/// The lanes that a wave may have.
#[serde_with::skip_serializing_none]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct WaveSizes {
    pub min: u32,
    pub max: u32,
    pub preferred: Option<u32>,
}

/// One element of a signature. The fields mean what those of [`SignatureElement`] do.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct SignatureEntry {
    pub name: String,
    pub semantic_indices: Vec<u32>,
    pub is_system_value: bool,
    pub component_type: ComponentType,
    pub interpolation: String,
    pub start_row: Option<u32>,
    pub start_column: Option<u8>,
    pub rows: u32,
    pub columns: u8,
    pub stream: u32,
}

/// A function that a library offers.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Export {
    /// Its name in the source, which overloads share.
    pub name: String,
    /// The name that it is linked by.
    pub mangled_name: String,
    /// An entry point's stage, or else `library`.
    pub stage: String,
}

pub(super) fn summaries(inventory: &Inventory<'_>) -> Result<Vec<EntryPointSummary>> {
    inventory.entries.iter().filter(|it| it.stage != Stage::Library).map(summary).collect()
}

pub(super) fn exports<'ctx>(shader: &Shader<'ctx>, inventory: &Inventory<'ctx>) -> Vec<Export> {
    let stages = inventory.entries.iter().filter_map(|it| Some((it.function?, it.stage)));
    let stages = FxHashMap::from_iter(stages);
    let offered = shader.module().get_functions().filter(|it| {
        inventory.model.is_library()
            && it.get_first_basic_block().is_some()
            && !matches!(it.get_linkage(), Linkage::Internal | Linkage::Private)
    });
    let export = |function| {
        let mangled_name = Value::from(function).name().into_owned();
        let stage = stages.get(&function).unwrap_or(&Stage::Library).to_string();
        Export { name: unmangled(&mangled_name).into(), mangled_name, stage }
    };
    offered.map(export).collect()
}

fn summary(entry: &EntryPoint<'_>) -> Result<EntryPointSummary> {
    const DOMAINS: &[&str] = &["isoline", "tri", "quad"];
    let number = |property| entry.property(property).and_then(Metadata::as_u32);
    // DXIL keeps 0 for "undefined".
    let name =
        |names: &[&str], number: u32| Some(names.get(number.checked_sub(1)? as usize)?.to_string());
    let preferred = || (*entry.property(Property::WaveSizeRange)?.as_tuple()?.get(2)?)?.as_u32();
    let signature = |elements: &[SignatureElement]| elements.iter().map(signature_entry).collect();
    let mut it = EntryPointSummary {
        name: unmangled(&entry.name).into(),
        stage: entry.stage.to_string(),
        group_size: entry.group_size(),
        wave_size: wave_size(entry)?.map(|size| {
            let (min, max) = size.lanes();
            WaveSizes { min, max, preferred: preferred().filter(|&it| it != 0) }
        }),
        payload_size: number(Property::RayPayloadSize),
        attribute_size: number(Property::RayAttributeSize),
        input_vertices: entry.input_vertex_count(),
        inputs: signature(&entry.inputs),
        outputs: signature(&entry.outputs),
        patch_constants: signature(&entry.patch_constants),
        ..EntryPointSummary::default()
    };
    match StageState::of(entry)? {
        StageState::Hull { output_points, domain, primitive, .. } => {
            (it.output_vertices, it.domain) = (Some(output_points), name(DOMAINS, domain));
            it.output_topology = name(&["point", "line", "triangle-cw", "triangle-ccw"], primitive);
        }
        StageState::Domain { domain, .. } => it.domain = name(DOMAINS, domain),
        StageState::Geometry { max_vertices, topology, .. } => {
            it.output_vertices = Some(max_vertices);
            it.output_topology =
                name(&["point", "line", "line-strip", "triangle", "triangle-strip"], topology);
        }
        StageState::Mesh { max_vertices, max_primitives, topology, payload, .. } => {
            (it.output_vertices, it.output_primitives) = (Some(max_vertices), Some(max_primitives));
            (it.output_topology, it.payload_size) =
                (name(&["line", "triangle"], topology), Some(payload));
        }
        StageState::Amplification { payload, .. } => it.payload_size = Some(payload),
        _ => {}
    }
    Ok(it)
}

fn signature_entry(element: &SignatureElement) -> SignatureEntry {
    SignatureEntry {
        name: element.name.clone(),
        semantic_indices: element.semantic_indices.clone(),
        is_system_value: element.semantic != SemanticKind::Arbitrary,
        component_type: element.component_type,
        interpolation: element.interpolation.to_string(),
        start_row: element.start_row,
        start_column: element.start_column,
        rows: element.rows,
        columns: element.columns,
        stream: element.stream,
    }
}
