//! `ISG1`, `OSG1` and `PSG1`: the signatures by which the runtime links stages.

use rustc_hash::FxHashMap;

use super::bytes::Writer;

const HEADER_SIZE: usize = 8;
const ROW_SIZE: usize = 32;

/// A signature element, with the numbers that the module's metadata uses.
#[derive(Debug, Clone, Default)]
pub struct Element {
    pub name: String,
    /// One semantic index for each row.
    pub indices: Vec<u32>,
    pub semantic: u8,
    pub component_type: u8,
    pub interpolation: u8,
    pub columns: u8,
    /// The first row and column, if the element is packed.
    pub start: Option<(u8, u8)>,
    pub stream: u8,
    /// The columns that are read or written, counted from the element's first.
    pub usage_mask: u8,
    /// Likewise, the columns that are accessed with a variable row.
    pub dynamic_mask: u8,
}

const ARBITRARY: u8 = 0;
const TESS_FACTOR: u8 = 25;
const INSIDE_TESS_FACTOR: u8 = 26;

/// Each semantic kind's spelling and its `D3D_NAME`, where that is the same in every domain.
const SEMANTICS: [(&str, u32); 31] = [
    ("", 0),
    ("SV_VertexID", 6),
    ("SV_InstanceID", 8),
    ("SV_Position", 1),
    ("SV_RenderTargetArrayIndex", 4),
    ("SV_ViewportArrayIndex", 5),
    ("SV_ClipDistance", 2),
    ("SV_CullDistance", 3),
    ("SV_OutputControlPointID", 0),
    ("SV_DomainLocation", 0),
    ("SV_PrimitiveID", 7),
    ("SV_GSInstanceID", 0),
    ("SV_SampleIndex", 10),
    ("SV_IsFrontFace", 9),
    ("SV_Coverage", 66),
    ("SV_InnerCoverage", 70),
    ("SV_Target", 64),
    ("SV_Depth", 65),
    ("SV_DepthLessEqual", 68),
    ("SV_DepthGreaterEqual", 67),
    ("SV_StencilRef", 69),
    ("SV_DispatchThreadID", 0),
    ("SV_GroupID", 0),
    ("SV_GroupIndex", 0),
    ("SV_GroupThreadID", 0),
    ("SV_TessFactor", 0),
    ("SV_InsideTessFactor", 0),
    ("SV_ViewID", 0),
    ("SV_Barycentrics", 23),
    ("SV_ShadingRate", 24),
    ("SV_CullPrimitive", 25),
];

impl Element {
    pub fn is_system_value(&self) -> bool {
        self.semantic != ARBITRARY
    }

    /// The name, with a system value's in its usual letter case.
    pub fn spelling(&self) -> &str {
        match SEMANTICS.get(usize::from(self.semantic)) {
            Some((name, _)) if self.is_system_value() => name,
            _ => &self.name,
        }
    }

    /// The `D3D_REGISTER_COMPONENT_TYPE`. Before validator 1.5 a boolean has none.
    pub(super) fn register_type(&self, validator: (u32, u32)) -> u8 {
        // In the module's order: none, i1, i16, u16, i32, u32, i64, u64, f16, f32, f64.
        let types = [0, u8::from(validator >= (1, 5)), 5, 4, 2, 1, 8, 7, 6, 3, 9];
        types.get(usize::from(self.component_type)).copied().unwrap_or(0)
    }

    /// The `D3D_MIN_PRECISION`, for a shader that has no native 16-bit types.
    fn minimum_precision(&self) -> u32 {
        match self.component_type {
            2 => 4,
            3 => 5,
            8 => 1,
            _ => 0,
        }
    }

    /// The `D3D_NAME` of one row.
    fn system_value(&self, row: usize, domain: u32) -> u32 {
        const ISOLINE: u32 = 1;
        const TRIANGLE: u32 = 2;
        const QUAD: u32 = 3;
        match (self.semantic, domain) {
            (TESS_FACTOR, QUAD) => 11,
            (INSIDE_TESS_FACTOR, QUAD) => 12,
            (TESS_FACTOR, TRIANGLE) => 13,
            (INSIDE_TESS_FACTOR, TRIANGLE) => 14,
            (TESS_FACTOR, ISOLINE) if row == 0 => 16,
            (TESS_FACTOR, ISOLINE) => 15,
            (semantic, _) => SEMANTICS.get(usize::from(semantic)).map_or(0, |&(_, name)| name),
        }
    }
}

/// How many packed rows the elements of one stream span.
pub fn row_count(elements: &[Element], stream: u8) -> u8 {
    let in_stream = elements.iter().filter(|element| element.stream == stream);
    let end =
        |element: &Element| Some(element.start?.0.saturating_add(element.indices.len() as u8));
    in_stream.filter_map(end).max().unwrap_or(0)
}

/// What a signature part depends on besides its elements.
#[derive(Debug, Clone, Copy)]
pub struct Format {
    pub validator: (u32, u32),
    pub is_input: bool,
    pub minimum_precision: bool,
    /// The tessellator's domain, or 0.
    pub domain: u32,
}

impl Format {
    /// The contents of the part.
    pub fn write(&self, elements: &[Element]) -> Vec<u8> {
        // From 1.7 every name is stored once and the part is padded; before, only system values
        // share their names.
        let is_compact = self.validator >= (1, 7);
        let row_count: usize = elements.iter().map(|element| element.indices.len()).sum();
        let first_name = HEADER_SIZE + ROW_SIZE * row_count;

        let mut names = Vec::new();
        let mut shared_names = FxHashMap::default();
        let mut rows = Vec::with_capacity(row_count);
        for element in elements {
            let mut append = || {
                let offset = first_name + names.len();
                names.extend(element.spelling().bytes().chain([0]));
                offset as u32
            };
            let name = if is_compact || element.is_system_value() {
                *shared_names.entry(element.spelling()).or_insert_with(append)
            } else {
                append()
            };
            rows.extend((0..element.indices.len()).map(|row| self.row(element, row, name)));
        }
        rows.sort_by_key(|&[stream, name, _, _, _, register, ..]| (stream, register, name));

        let mut bytes = Vec::with_capacity(first_name + names.len() + 3);
        bytes.put(&[row_count as u32, HEADER_SIZE as u32]);
        bytes.put(rows.as_flattened());
        bytes.extend(names);
        if is_compact {
            bytes.align();
        }
        bytes
    }

    fn row(&self, element: &Element, row: usize, name: u32) -> [u32; ROW_SIZE / 4] {
        let first_column = element.start.map_or(0, |(_, column)| column & 3);
        let mask = (((1 << element.columns.min(4)) - 1) << first_column) & 0xf;
        let used = element.usage_mask << first_column;
        // An input lists the columns that are read, an output those that are never written.
        let access: u8 = match (self.validator >= (1, 5), self.is_input) {
            (true, true) => used,
            (true, false) => !used & 0xf,
            (false, true) => 0,
            (false, false) => !mask,
        };
        [
            element.stream.into(),
            name,
            element.indices[row],
            element.system_value(row, self.domain),
            element.register_type(self.validator).into(),
            element.start.map_or(u32::MAX, |(first, _)| u32::from(first) + row as u32),
            u32::from_le_bytes([mask, access, 0, 0]),
            if self.minimum_precision { element.minimum_precision() } else { 0 },
        ]
    }
}
