//! A library's `RDAT` part: its resources, its functions and what they need, and its subobjects.

mod nodes;
mod stages;

use inkwell::module::Linkage;
use inkwell::values::FunctionValue;
use rustc_hash::FxHashMap;

use crate::Result;
use crate::analysis::Inventory;
use crate::analysis::memory::{self, using_functions};
use crate::analysis::needs::Needs;
use crate::container::FourCc;
use crate::container::runtime_data::{self, Builder, NONE, Section};
use crate::dxil::{EntryPoint, Property, Shader, Stage, stage_state, unmangled};
use crate::llvm::{Metadata, Value};

pub fn write_runtime_data<'ctx>(
    shader: &mut Shader<'ctx>,
    inventory: &Inventory<'ctx>,
) -> Result<()> {
    let mut writer = Writer {
        part: Builder::new(inventory.validator >= (1, 7)),
        inventory,
        describes_stages: describes_stages(shader, inventory)?,
        uses: FxHashMap::default(),
    };
    writer.add_resources();
    writer.find_imports(shader);
    writer.find_group_shared(shader);

    let entries: FxHashMap<_, _> =
        inventory.entries.iter().filter_map(|entry| Some((entry.function?, entry))).collect();
    for &(function, needs) in &shader.needs()?.functions {
        writer.add_function(function, needs, entries.get(&function).copied())?;
    }
    let subobjects = shader.container().subobjects()?;
    if inventory.validator >= (1, 4) {
        writer.part.subobjects(&subobjects);
    } else if !subobjects.is_empty() {
        let message = "dropped the subobjects (RDAT): they need validator 1.4";
        shader.diagnose(crate::Diagnostic::warning("dropped-part", message));
    }
    shader.container_mut().set_part(FourCc::RDAT, writer.part.finish());
    Ok(())
}

/// Whether the part has the experimental tables that describe graphics and compute entry points.
/// Which versions are experimental changes with each compiler, so the input's part decides;
/// without one, only the validators that are still previews get them.
fn describes_stages(shader: &Shader<'_>, inventory: &Inventory<'_>) -> Result<bool> {
    if let Some(data) = shader.container().part(FourCc::RDAT) {
        let sections = runtime_data::sections(data)?;
        if sections.contains(&Section::Functions) {
            return Ok(sections.iter().any(|&section| section >= Section::SignatureElements));
        }
    }
    Ok(inventory.validator >= (1, 10))
}

struct Writer<'a, 'ctx> {
    part: Builder,
    inventory: &'a Inventory<'ctx>,
    describes_stages: bool,
    uses: FxHashMap<FunctionValue<'ctx>, Uses>,
}

/// What a function uses.
#[derive(Default)]
struct Uses {
    /// Indices in the table of resources.
    resources: Vec<u32>,
    /// The names of the functions that another library must define.
    imports: Vec<u32>,
    /// Its callees' variables included.
    group_shared_bytes: u32,
}

impl<'ctx> Writer<'_, 'ctx> {
    fn add_resources(&mut self) {
        for (index, (resource, [space, lower_bound, upper_bound])) in
            (0..).zip(self.inventory.bindings())
        {
            let ty = &resource.ty;
            let flags = bits([
                ty.globally_coherent,
                ty.has_counter,
                ty.rasterizer_ordered,
                false,
                ty.atomic64,
                ty.reorder_coherent,
            ]);
            let name = self.part.string(&resource.name);
            let record = [
                ty.class as u32,
                ty.kind as u32,
                resource.id,
                space,
                lower_bound,
                upper_bound,
                name,
                flags,
            ];
            self.part.record(Section::Resources, &record);

            let global =
                resource.symbol.map(Value::base_pointer).filter(|s| s.as_global().is_some());
            for function in global.into_iter().flat_map(|global| using_functions(global, false)) {
                self.uses.entry(function).or_default().resources.push(index);
            }
        }
    }

    fn find_imports(&mut self, shader: &Shader<'ctx>) {
        let declarations = shader.module().get_functions().filter(|function| {
            function.get_first_basic_block().is_none()
                && function.get_linkage() == Linkage::External
        });
        let is_built_in =
            |f: &Value<'_>| f.name_starts_with("dx.op.") || f.name_starts_with("llvm.");
        for import in declarations.map(Value::from).filter(|function| !is_built_in(function)) {
            for function in using_functions(import, false) {
                let name = self.part.string(&import.name());
                self.uses.entry(function).or_default().imports.push(name);
            }
        }
    }

    fn find_group_shared(&mut self, shader: &Shader<'ctx>) {
        for (variable, size) in memory::group_shared(shader, self.inventory) {
            for function in using_functions(variable, true) {
                let total = &mut self.uses.entry(function).or_default().group_shared_bytes;
                *total = total.saturating_add(size);
            }
        }
    }

    fn add_function(
        &mut self,
        function: FunctionValue<'ctx>,
        needs: Needs,
        entry: Option<&EntryPoint<'ctx>>,
    ) -> Result<()> {
        let uses = self.uses.remove(&function).unwrap_or_default();
        let symbol = Value::from(function);
        let name = symbol.name();
        let names = [&name, unmangled(&name)].map(|name| self.part.string(name));
        let lists = [&uses.resources, &uses.imports]
            .map(|list| if list.is_empty() { NONE } else { self.part.array(list) });

        let stage = entry.map_or(Stage::Library, |entry| entry.stage) as u32;
        let sizes = [Property::RayPayloadSize, Property::RayAttributeSize].map(|property| {
            entry.and_then(|entry| entry.property(property)).and_then(Metadata::as_u32).unwrap_or(0)
        });
        let features = needs.flags.features();
        let least_target = (stage << 16) | (6 << 4) | needs.model;

        let mut record = [names, lists].concat();
        record.push(stage);
        record.extend(sizes);
        record.extend([features as u32, (features >> 32) as u32, needs.stages.0, least_target]);
        if self.inventory.validator >= (1, 8) {
            record.extend(match entry {
                Some(entry) => self.add_entry(entry, needs, uses.group_shared_bytes)?,
                None => [0, NONE],
            });
        }
        self.part.record(Section::Functions, &record);
        Ok(())
    }

    /// Returns the two words that end a function's record from validator 1.8.
    fn add_entry(
        &mut self,
        entry: &EntryPoint<'ctx>,
        needs: Needs,
        shared_bytes: u32,
    ) -> Result<[u32; 2]> {
        let (flags, details) = if entry.stage == Stage::Node {
            (nodes::flags(entry), nodes::add(&mut self.part, entry, shared_bytes)?)
        } else if self.describes_stages {
            (stages::flags(entry, needs), stages::add(&mut self.part, entry, shared_bytes)?)
        } else {
            (0, NONE)
        };
        let (least, most) = stage_state::wave_size(entry)?.map_or((0, 0), |size| size.lanes());
        Ok([bytes([least, most, flags, 0]), details])
    }
}

/// Packs flags, the first into the lowest bit.
fn bits<const N: usize>(flags: [bool; N]) -> u32 {
    (0..).zip(flags).map(|(bit, is_set)| u32::from(is_set) << bit).sum()
}

/// Packs the low byte of each field into a word.
fn bytes(fields: [u32; 4]) -> u32 {
    u32::from_le_bytes(fields.map(|field| field as u8))
}
