//! DXIL to SPIR-V, noting the descriptors and vertex inputs that the result needs.

use std::fs;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result, ensure};
use dxil_spirv::binding::{
    Bindless, CbvVulkanBinding, D3dBinding, ResourceKind, SrvVulkanBinding, UavVulkanBinding,
    VulkanBinding, VulkanDescriptorType, VulkanVertexInput,
};
use dxil_spirv::options::ConverterOption;
use dxil_spirv::{Converter, ParsedBlob, ShaderStage};

use crate::arguments::Semantic;
use crate::register::{Class, Register};
use crate::shader_table::{Choice, Entry, ShaderTable};
use crate::{cull_flag, linkage, signatures};

/// Stages in the order that data flows through them.
const STAGES: [ShaderStage; 8] = [
    ShaderStage::Compute,
    ShaderStage::Amplification,
    ShaderStage::Mesh,
    ShaderStage::Vertex,
    ShaderStage::Hull,
    ShaderStage::Domain,
    ShaderStage::Geometry,
    ShaderStage::Pixel,
];

/// The translated stages of one pipeline.
#[derive(Default)]
pub struct Program {
    pub shaders: Vec<Shader>,
    /// The bindings of descriptor set 0, by number.
    pub slots: Vec<Slot>,
    /// The vertex shader's inputs, by location.
    pub vertex_inputs: Vec<Semantic>,
    /// Control points in each patch that the hull shader takes.
    pub patch_size: u32,
    /// Empty unless the program traces rays.
    pub table: ShaderTable,
}

pub struct Shader {
    pub stage: ShaderStage,
    /// The name of a library's entry point.
    pub entry: Option<String>,
    pub spirv: Vec<u32>,
}

/// A range of registers that one shader declares.
pub struct Slot {
    pub class: Class,
    pub kind: ResourceKind,
    pub first: Register,
    /// `None` for an unbounded array or a heap.
    pub count: Option<u32>,
}

impl Program {
    pub fn has(&self, stage: ShaderStage) -> bool {
        self.shaders.iter().any(|shader| shader.stage == stage)
    }

    fn add_slot(&mut self, class: Class, range: &D3dBinding) -> VulkanBinding {
        let (space, index) = (range.register_space, range.register_index);
        let use_heap = (space, index) == (u32::MAX, u32::MAX);
        let kind = if class == Class::Counter { ResourceKind::RawBuffer } else { range.kind };
        let binding = self.slots.len() as u32;
        self.slots.push(Slot {
            class,
            kind,
            first: if use_heap {
                Register::Heap(0)
            } else {
                Register::Bound { class, space, index }
            },
            count: (range.range_size != u32::MAX).then_some(range.range_size),
        });
        VulkanBinding {
            set: 0,
            binding,
            root_constant_index: 0,
            bindless: Bindless { heap_root_offset: 0, use_heap },
            descriptor_type: match kind {
                ResourceKind::RawBuffer | ResourceKind::StructuredBuffer => {
                    VulkanDescriptorType::Ssbo
                }
                _ => VulkanDescriptorType::Identity,
            },
        }
    }
}

/// Translates the containers at `paths`, which together form one pipeline.
pub fn translate(paths: &[PathBuf], choice: &Choice) -> Result<Program> {
    let (mut containers, mut libraries) = (Vec::new(), Vec::new());
    for path in paths {
        let name = path.display();
        let bytes = fs::read(path).with_context(|| format!("cannot read {name}"))?;
        let blob = ParsedBlob::parse(&bytes).with_context(|| format!("{name} is not DXIL"))?;
        match STAGES.iter().position(|&stage| stage == blob.shader_stage()) {
            Some(position) if !signatures::is_library(&bytes) => {
                containers.push((position, name, bytes, blob));
            }
            _ => libraries.push(blob),
        }
    }
    if !libraries.is_empty() {
        ensure!(containers.is_empty(), "libraries and other shaders do not form a pipeline");
        return translate_libraries(&libraries, choice);
    }
    containers.sort_by_key(|&(position, ..)| position);
    check_pipeline(&containers.iter().map(|(.., blob)| blob.shader_stage()).collect::<Vec<_>>())?;
    for ((_, from, output, first), (_, to, input, second)) in
        containers.iter().zip(&containers[1..])
    {
        signatures::check_link((first.shader_stage(), output), (second.shader_stage(), input))
            .with_context(|| format!("{from} and {to} do not link"))?;
    }

    let mut translator = Translator::default();
    for (_, name, _, blob) in &containers {
        translator
            .add(blob, blob.shader_stage(), None)
            .with_context(|| format!("cannot translate {name}"))?;
    }
    Ok(std::mem::take(&mut translator.program.lock().unwrap()))
}

fn translate_libraries(libraries: &[ParsedBlob], choice: &Choice) -> Result<Program> {
    let mut entries = Vec::new();
    for (library, blob) in libraries.iter().enumerate() {
        for index in 0..blob.num_entry_points()? {
            let name = blob.entry_point_demangled_name(index)?;
            entries.push(Entry { stage: blob.shader_stage_for_entry(&name)?, name, library });
        }
    }
    let (table, entries) = choice.table(entries)?;
    let mut translator = Translator::default();
    for Entry { name, stage, library } in &entries {
        let added = translator.add(&libraries[*library], *stage, Some(name));
        added.with_context(|| format!("cannot translate `{name}`"))?;
    }
    Ok(Program { table, ..std::mem::take(&mut translator.program.lock().unwrap()) })
}

fn check_pipeline(stages: &[ShaderStage]) -> Result<()> {
    use ShaderStage::{Amplification, Compute, Domain, Geometry, Hull, Mesh, Pixel, Vertex};
    let before_pixel = stages.strip_suffix(&[Pixel]).unwrap_or(stages);
    let before_geometry = before_pixel.strip_suffix(&[Geometry]).unwrap_or(before_pixel);
    ensure!(
        stages == [Compute]
            || matches!(before_pixel, [Mesh] | [Amplification, Mesh])
            || matches!(before_geometry, [Vertex] | [Vertex, Hull, Domain]),
        "the stages {stages:?} do not form a pipeline"
    );
    Ok(())
}

/// What one stage's translation leaves for the next. The translator's callbacks must own their
/// state, hence the lock.
#[derive(Default)]
struct Translator {
    program: Arc<Mutex<Program>>,
    patch_location_offset: u32,
}

impl Translator {
    fn add(&mut self, blob: &ParsedBlob, stage: ShaderStage, entry: Option<&str>) -> Result<()> {
        let mut converter = Converter::new(blob)?;
        if let Some(entry) = entry {
            converter.set_entry_point(entry)?;
        }
        for option in &options() {
            converter.add_option(option)?;
        }
        self.record_resources(&mut converter);
        self.record_vertex_inputs(&mut converter);
        if let Some(previous) = self.program.lock().unwrap().shaders.last() {
            match previous.stage {
                ShaderStage::Hull => {
                    converter.set_patch_location_offset(self.patch_location_offset)
                }
                ShaderStage::Mesh => linkage::link(&previous.spirv, &mut converter),
                _ => {}
            }
        }

        converter.run()?;
        let spirv = converter.compiled_spirv()?;
        let spirv = cull_flag::widen(&spirv).unwrap_or(spirv);
        let mut program = self.program.lock().unwrap();
        if stage == ShaderStage::Hull {
            program.patch_size = converter.patch_vertex_count()?;
            self.patch_location_offset = converter.patch_location_offset()?;
        }
        program.shaders.push(Shader { stage, entry: entry.map(String::from), spirv });
        Ok(())
    }

    fn record_resources(&self, converter: &mut Converter) {
        let slots = |class| {
            let program = Arc::clone(&self.program);
            move |range: &D3dBinding| program.lock().unwrap().add_slot(class, range)
        };
        let unused =
            |binding| VulkanBinding { descriptor_type: VulkanDescriptorType::Identity, ..binding };

        let (cbv, sampler) = (slots(Class::ConstantBuffer), slots(Class::Sampler));
        converter.set_cbv_remapper(move |range| Some(CbvVulkanBinding::Uniform(cbv(range))));
        converter.set_sampler_remapper(move |range| Some(sampler(range)));

        let (srv, uav, counter) = (slots(Class::Srv), slots(Class::Uav), slots(Class::Counter));
        converter.set_srv_remapper(move |range| {
            let buffer_binding = srv(range);
            Some(SrvVulkanBinding { buffer_binding, offset_binding: unused(buffer_binding) })
        });
        converter.set_uav_remapper(move |range| {
            let buffer_binding = uav(&range.binding);
            let offset_binding = unused(buffer_binding);
            let counter_binding =
                if range.has_counter { counter(&range.binding) } else { offset_binding };
            Some(UavVulkanBinding { buffer_binding, counter_binding, offset_binding })
        });
    }

    fn record_vertex_inputs(&self, converter: &mut Converter) {
        let program = Arc::clone(&self.program);
        converter.set_vertex_input_remapper(move |input| {
            let inputs = &mut program.lock().unwrap().vertex_inputs;
            let location = inputs.len() as u32;
            let indices = input.semantic_index..input.semantic_index + input.rows;
            inputs.extend(indices.map(|index| Semantic::new(&input.semantic, index)));
            Some(VulkanVertexInput { location })
        });
    }
}

fn options() -> [ConverterOption; 6] {
    [
        // Without it `discard` ends the invocation, and its neighbours lose their derivatives.
        ConverterOption::ShaderDemoteToHelper { supported: true },
        ConverterOption::StrictHelperLaneWaveOps { enable: true },
        ConverterOption::ShaderRayTracingPrimitiveCulling { supported: true },
        ConverterOption::SsboAlignment { alignment: 1 },
        ConverterOption::TypedUavReadWithoutFormat { supported: true },
        ConverterOption::ScalarBlockLayout {
            supported: true,
            supports_per_component_robustness: true,
        },
    ]
}
