//! All that a shader says of itself, as plain data.

mod buffers;
mod entry_points;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub use self::buffers::BufferLayout;
pub use self::entry_points::{EntryPointSummary, Export, SignatureEntry, WaveSizes};
use super::flags::ShaderFlags;
use super::{ResourceSummary, counters, memory};
use crate::Result;
use crate::container::{Container, RootSignature, RootSignatureSite};
use crate::dxil::fields::byte_array;
use crate::dxil::resources::ResourceKind;
use crate::dxil::{Property, Shader, unmangled};

/// All that a shader says of itself. [`describe::reflection`](crate::pipeline::describe::reflection) makes one, and its JSON is what
/// `--reflect` prints.
///
/// A container that holds only a root signature has nothing else here.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Reflection {
    /// [`Self::VERSION`].
    pub version: u32,
    /// Such as `pixel` or `library`.
    pub stage: Option<String>,
    /// Such as `6.6`.
    pub shader_model: Option<String>,
    /// The version of DXIL.
    pub dxil_version: Option<String>,
    /// The validator that it was made for.
    pub validator_version: Option<String>,
    /// The shader hash, in hexadecimal.
    pub hash: Option<String>,
    /// The name of its separate PDB.
    pub pdb_name: Option<String>,
    /// The optional features that a device needs for it, such as `wave_ops`.
    pub features: Vec<String>,
    /// The same as the bits of `D3D_SHADER_REQUIRES_…`.
    pub feature_flags: u64,
    /// Its other shader flags, such as `early_depth_stencil`.
    pub flags: Vec<String>,
    /// One, or any number in a library.
    pub entry_points: Vec<EntryPointSummary>,
    /// The functions that a library offers, entry points included.
    pub exports: Vec<Export>,
    /// Every resource, those from descriptor heaps included.
    pub resources: Vec<ResourceSummary>,
    /// Each `cbuffer` and `tbuffer`.
    pub constant_buffers: Vec<BufferLayout>,
    /// Each structured buffer that has a register.
    pub structured_buffers: Vec<BufferLayout>,
    /// The size of all group-shared variables.
    pub group_shared_bytes: u32,
    /// The embedded root signature, in HLSL's syntax.
    pub root_signature: Option<String>,
    /// Its version, such as `1.1`.
    pub root_signature_version: Option<String>,
    /// A library's root signature subobjects by name, in HLSL's syntax.
    pub named_root_signatures: BTreeMap<String, String>,
    /// How many instructions it has, debug info aside.
    pub instructions: u32,
    /// Instructions by kind, and bytes of arrays, under the names of DXC's counters.
    pub counters: BTreeMap<String, u32>,
}

impl Reflection {
    /// Raised when a field changes its meaning or goes; new fields may appear without notice.
    pub const VERSION: u32 = 1;

    /// What the parts other than the program say.
    pub(crate) fn of_parts(container: &Container) -> Result<Self> {
        let mut it = Self {
            version: Self::VERSION,
            hash: container.shader_hash()?.map(|hash| hash.to_string()),
            pdb_name: container.pdb_name()?,
            ..Self::default()
        };
        container
            .visit_root_signatures(|site, signature| it.add_root_signature(site, signature))?;
        Ok(it)
    }

    fn add_root_signature(&mut self, site: RootSignatureSite<'_>, signature: &RootSignature) {
        if let Some(name) = site.name() {
            self.named_root_signatures.insert(name.into(), signature.to_string());
        } else {
            self.root_signature = Some(signature.to_string());
            self.root_signature_version = Some(signature.version.to_string());
        }
    }

    pub(crate) fn of_shader(shader: &mut Shader<'_>) -> Result<Self> {
        let mut parts = Self::of_parts(shader.container())?;
        if !shader.is_dxil() && shader.container().is_root_signature() {
            return Ok(parts);
        }
        let inventory = shader.inventory()?;
        for entry in inventory.entries.iter().filter(|_| inventory.model.is_library()) {
            if let Some(bytes) = entry.property(Property::RootSignature).and_then(byte_array) {
                let site = RootSignatureSite::Global(unmangled(&entry.name));
                parts.add_root_signature(site, &RootSignature::parse(&bytes)?);
            }
        }
        let (declared, mut variables) = shader.resources_and_variables(|_| true)?;
        let map = shader.resource_map()?;
        let mut resources = map.summaries();
        let names = BTreeMap::from_iter(declared.iter().map(|it| ((it.ty.class, it.id), &it.name)));
        let (mut constant_buffers, mut structured_buffers) = (Vec::new(), Vec::new());
        for (resource, summary) in map.resources().iter().zip(&mut resources) {
            let key = (resource.ty.class, resource.id);
            let Some(&name) = names.get(&key).filter(|_| resource.binding.is_some()) else {
                continue;
            };
            summary.name.clone_from(name);
            let list = match resource.ty.kind {
                ResourceKind::CBuffer | ResourceKind::TBuffer => &mut constant_buffers,
                ResourceKind::StructuredBuffer => &mut structured_buffers,
                _ => continue,
            };
            list.push(BufferLayout::of(summary, variables.remove(&key)));
        }

        let (features, flags) = flag_names(inventory.flags());
        let group_shared = memory::group_shared(shader, &inventory).into_iter();
        let counters = counters::count(shader, &inventory);
        let counters = counters.iter().filter(|&(name, _)| name != counters::INSTRUCTIONS);
        Ok(Self {
            stage: Some(inventory.model.stage.to_string()),
            shader_model: Some(inventory.model.version.to_string()),
            dxil_version: Some(shader.dxil_version()?.to_string()),
            validator_version: Some(shader.validator_version()?.to_string()),
            features,
            feature_flags: inventory.flags().features(),
            flags,
            entry_points: entry_points::summaries(&inventory)?,
            exports: entry_points::exports(shader, &inventory),
            resources,
            constant_buffers,
            structured_buffers,
            group_shared_bytes: group_shared.map(|(_, size)| size).fold(0, u32::saturating_add),
            instructions: shader.instruction_count(),
            counters: counters.map(|(name, count)| (name.into(), count)).collect(),
            ..parts
        })
    }
}

/// The flags that stand for features, then the others.
fn flag_names(flags: ShaderFlags) -> (Vec<String>, Vec<String>) {
    let (mut features, mut others) = (Vec::new(), Vec::new());
    for (name, flag) in flags.iter_names() {
        let name = match flag {
            ShaderFlags::LOW_PRECISION if flags.has_minimum_precision() => "MINIMUM_PRECISION",
            ShaderFlags::LOW_PRECISION => "NATIVE_16_BIT_TYPES",
            _ => name,
        };
        if flag.features() == 0 { &mut others } else { &mut features }.push(name.to_lowercase());
    }
    (features, others)
}
