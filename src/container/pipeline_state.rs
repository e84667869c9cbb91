//! `PSV0`: what the runtime checks when it creates a pipeline state, without reading the module.

use super::bytes::Writer;
use super::signature::{self, Element};

const ELEMENT_SIZE: u32 = 16;

/// The part's version, which it states as the size of its first record.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, strum::FromRepr)]
#[repr(u32)]
pub enum Version {
    /// The stage's state and the bindings.
    V0 = 24,
    /// Adds signatures and what their outputs depend on.
    V1 = 36,
    /// Adds the thread counts, and each binding's kind and flags.
    V2 = 48,
    /// Adds the entry point's name.
    V3 = 52,
    /// Adds the size of group-shared memory.
    V4 = 56,
}

impl Version {
    /// The version of an existing part, if it is a known one.
    pub fn of(part: &[u8]) -> Option<Self> {
        Self::from_repr(u32::from_le_bytes(*part.first_chunk()?))
    }

    /// The version that a validator writes. Version 0.0 stands for the latest.
    pub fn for_validator(validator: (u32, u32)) -> Self {
        match validator {
            (1, 0) => Self::V0,
            (1, 1..=5) => Self::V1,
            (1, 6..=7) => Self::V2,
            (1, 8..=9) => Self::V3,
            _ => Self::V4,
        }
    }
}

/// How a root signature must provide a binding.
#[derive(Debug, Clone, Copy)]
pub enum BindingType {
    Sampler = 1,
    ConstantBuffer,
    TypedSrv,
    RawSrv,
    StructuredSrv,
    TypedUav,
    RawUav,
    StructuredUav,
    StructuredUavWithCounter,
}

#[derive(Debug, Clone, Copy)]
pub struct Binding {
    pub binding_type: BindingType,
    pub space: u32,
    pub lower_bound: u32,
    pub upper_bound: u32,
    /// The resource kind, by its number in the module.
    pub kind: u32,
    pub has_64_bit_atomics: bool,
}

/// Everything that the latest version holds.
#[derive(Debug, Default)]
pub struct PipelineState<'a> {
    pub shader_kind: u8,
    /// Four words whose meaning depends on the stage.
    pub stage_state: [u32; 4],
    /// Two more bytes of that, from version 1.
    pub stage_bytes: [u8; 2],
    /// The least and the most lanes that a wave may have, if the shader says.
    pub wave_lanes: Option<(u32, u32)>,
    pub uses_view_id: bool,
    pub threads: [u32; 3],
    pub entry_name: &'a str,
    pub group_shared_bytes: u32,
    /// Constant buffers, samplers, SRVs, then UAVs.
    pub bindings: Vec<Binding>,
    /// Inputs, outputs, and patch constants or primitive outputs.
    pub signatures: [&'a [Element]; 3],
    /// The masks of outputs that depend on the view, then the tables of those that depend on
    /// each input.
    pub dependencies: Vec<u32>,
}

impl PipelineState<'_> {
    /// The contents of the part.
    pub fn to_bytes(&self, version: Version, validator: (u32, u32)) -> Vec<u8> {
        let mut tables = Tables { strings: vec![0], indices: Vec::new() };
        let elements: Vec<_> = (self.signatures.into_iter().flatten())
            .map(|element| tables.element(element, validator))
            .collect();
        let entry_name = if version >= Version::V3 { tables.string(self.entry_name) } else { 0 };
        tables.strings.align();

        let mut bytes = Vec::new();
        bytes.put(&[version as u32]);
        self.write_runtime_info(entry_name, &mut bytes);
        bytes.truncate(4 + version as usize);
        self.write_bindings(version, &mut bytes);
        if version >= Version::V1 {
            bytes.put(&[tables.strings.len() as u32]);
            bytes.extend(tables.strings);
            bytes.put(&[tables.indices.len() as u32]);
            bytes.put(&tables.indices);
            if !elements.is_empty() {
                bytes.put(&[ELEMENT_SIZE]);
                bytes.put(elements.as_flattened());
            }
            bytes.put(&self.dependencies);
        }
        bytes
    }

    fn write_runtime_info(&self, entry_name: u32, bytes: &mut Vec<u8>) {
        let [inputs, outputs, _] = self.signatures;
        let (least_lanes, most_lanes) = self.wave_lanes.unwrap_or((0, u32::MAX));
        bytes.put(&self.stage_state);
        bytes.put(&[least_lanes, most_lanes]);
        bytes.extend([self.shader_kind, self.uses_view_id.into()]);
        bytes.extend(self.stage_bytes);
        bytes.extend(self.signatures.map(|elements| elements.len() as u8));
        bytes.push(signature::row_count(inputs, 0));
        bytes.extend([0, 1, 2, 3].map(|stream| signature::row_count(outputs, stream)));
        bytes.put(&self.threads);
        bytes.put(&[entry_name, self.group_shared_bytes]);
    }

    fn write_bindings(&self, version: Version, bytes: &mut Vec<u8>) {
        let words = if version >= Version::V2 { 6 } else { 4 };
        bytes.put(&[self.bindings.len() as u32]);
        if !self.bindings.is_empty() {
            bytes.put(&[4 * words as u32]);
        }
        for binding in &self.bindings {
            let record = [
                binding.binding_type as u32,
                binding.space,
                binding.lower_bound,
                binding.upper_bound,
                binding.kind,
                binding.has_64_bit_atomics.into(),
            ];
            bytes.put(&record[..words]);
        }
    }
}

/// The names and semantic indices that elements point into.
struct Tables {
    strings: Vec<u8>,
    indices: Vec<u32>,
}

impl Tables {
    fn string(&mut self, text: &str) -> u32 {
        let offset = self.strings.offset();
        self.strings.extend(text.bytes().chain([0]));
        offset
    }

    /// Finds the run among those already stored, even across two of them, or appends it.
    fn index_run(&mut self, run: &[u32]) -> u32 {
        let found = self.indices.windows(run.len().max(1)).position(|window| window == run);
        found.unwrap_or_else(|| {
            self.indices.extend(run);
            self.indices.len() - run.len()
        }) as u32
    }

    fn element(&mut self, element: &Element, validator: (u32, u32)) -> [u32; 4] {
        const IS_PACKED: u8 = 0x40;
        let is_named = !element.is_system_value() && !element.name.is_empty();
        let (row, placement) =
            element.start.map_or((0, 0), |(row, column)| (row, IS_PACKED | ((column & 3) << 4)));
        [
            if is_named { self.string(&element.name) } else { 0 },
            self.index_run(&element.indices),
            u32::from_le_bytes([
                element.indices.len() as u8,
                row,
                placement | (element.columns & 0xf),
                element.semantic,
            ]),
            u32::from_le_bytes([
                element.register_type(validator),
                element.interpolation,
                ((element.stream & 3) << 4) | (element.dynamic_mask & 0xf),
                0,
            ]),
        ]
    }
}
