//! The three numbers that say which invocation is running.

use inkwell::module::Linkage;
use inkwell::values::{BasicValueEnum, FloatValue, IntValue};

use super::log::Log;
use crate::Result;
use crate::dxil::stage_state::StageState;
use crate::dxil::{
    ComponentType, EntryPoint, Interpolation, Op, Property, SemanticKind, SignatureElement, Stage,
};
use crate::llvm::Metadata;

const BROADCASTING_NODE: u32 = 1;
const COALESCING_NODE: u32 = 2;

impl<'ctx> Log<'_, 'ctx> {
    /// Which invocation this is. Numbers that a stage lacks are 0.
    ///
    /// | Stage | Numbers |
    /// |---|---|
    /// | Compute, mesh, amplification, broadcasting node | The dispatch thread id |
    /// | Coalescing node | The id in the group |
    /// | Pixel, if it has `SV_Position` | The column and row |
    /// | Vertex | The vertex and instance ids |
    /// | Hull, domain, geometry | The primitive, and the control point or the instance |
    /// | Ray tracing | The ray's index |
    pub fn invocation(&mut self) -> Result<[IntValue<'ctx>; 3]> {
        if let Some(known) = self.state()?.invocation {
            return Ok(known);
        }
        let invocation = self.at_start(Self::compute_invocation)?;
        Ok(*self.state()?.invocation.insert(invocation))
    }

    /// The same, computed where the builder is.
    pub(super) fn compute_invocation(&mut self) -> Result<[IntValue<'ctx>; 3]> {
        let (function, entries) = (Some(self.function()?), self.shader.entry_points()?);
        let numbers = if let Some(entry) = entries.iter().find(|it| it.function == function) {
            self.numbers_of(entry.clone())?
        } else if entries.iter().any(|entry| entry.patch_constant_function() == function) {
            vec![self.builder.call_i32(Op::PrimitiveID, &[], "")?]
        } else {
            self.read_shared_invocation()?
        };
        Ok([0, 1, 2].map(|axis| numbers.get(axis).copied().unwrap_or(self.builder.u32(0))))
    }

    fn numbers_of(&mut self, mut entry: EntryPoint<'ctx>) -> Result<Vec<IntValue<'ctx>>> {
        use Stage::*;
        let builder = self.builder();
        let each_axis = |op, axis: &dyn Fn(u8) -> BasicValueEnum<'ctx>| {
            (0..3).map(|number| builder.call_i32(op, &[axis(number)], "")).collect()
        };
        let thread = |op| each_axis(op, &|axis| builder.u32(axis.into()).into());
        let each = |ops: &[Op]| ops.iter().map(|&op| builder.call_i32(op, &[], "")).collect();
        match entry.stage {
            Compute | Mesh | Amplification => thread(Op::ThreadId),
            Node => match entry.property(Property::NodeLaunchType).and_then(Metadata::as_u32) {
                Some(BROADCASTING_NODE) => thread(Op::ThreadId),
                Some(COALESCING_NODE) => thread(Op::ThreadIdInGroup),
                _ => Ok(Vec::new()),
            },
            RayGeneration | Intersection | AnyHit | ClosestHit | Miss | Callable => {
                each_axis(Op::DispatchRaysIndex, &|axis| builder.u8(axis).into())
            }
            Hull => each(&[Op::PrimitiveID, Op::OutputControlPointID]),
            Domain => each(&[Op::PrimitiveID]),
            Geometry => {
                self.system_input(&mut entry, SemanticKind::PrimitiveId, "SV_PrimitiveID");
                // vkd3d cannot read the instance's number, which for a single one is 0.
                match StageState::of(&entry) {
                    Ok(StageState::Geometry { is_instanced: false, .. }) => {
                        each(&[Op::PrimitiveID])
                    }
                    _ => each(&[Op::PrimitiveID, Op::GSInstanceID]),
                }
            }
            Vertex => {
                let ids = [
                    self.system_input(&mut entry, SemanticKind::VertexId, "SV_VertexID"),
                    self.system_input(&mut entry, SemanticKind::InstanceId, "SV_InstanceID"),
                ];
                let word = builder.context().i32_type();
                let load = |id| builder.load_input(word, id, 0, "");
                ids.into_iter().map(|id| id.map_or(Ok(builder.u32(0)), load)).collect()
            }
            Pixel => self.pixel(&entry),
            Library => Ok(Vec::new()),
        }
    }

    /// The id of a 32-bit input that the GPU generates, which is added if there is room. No other
    /// stage has to know of it.
    fn system_input(
        &mut self,
        entry: &mut EntryPoint<'ctx>,
        semantic: SemanticKind,
        name: &str,
    ) -> Option<u32> {
        if let Some(own) = entry.inputs.iter().find(|input| input.semantic == semantic) {
            return (own.component_type.size_in_bytes() == 4).then_some(own.id);
        }
        let id = entry.inputs.len() as u32;
        let row = entry.inputs.iter().map(|input| input.row_range().end).max().unwrap_or(0);
        let takes_row = semantic != SemanticKind::PrimitiveId;
        if takes_row && row >= SignatureElement::MAX_ROWS {
            return None;
        }
        entry.inputs.push(SignatureElement {
            name: name.into(),
            component_type: ComponentType::U32,
            semantic,
            interpolation: Interpolation::Undefined,
            columns: 1,
            start_row: takes_row.then_some(row),
            start_column: takes_row.then_some(0),
            ..SignatureElement::position(id, row)
        });
        self.shader.update_entry_point(entry);
        Some(id)
    }

    /// Adding `SV_Position` could break the link to the stage before, so it is only read.
    fn pixel(&mut self, entry: &EntryPoint<'ctx>) -> Result<Vec<IntValue<'ctx>>> {
        let (builder, context) = (self.builder(), self.shader.context());
        let Some(position) = entry.inputs.iter().find(|it| it.semantic == SemanticKind::Position)
        else {
            if !self.shader.model()?.is_library() {
                let advice = "to learn which pixel, give the shader an SV_Position input";
                self.entry.no_invocation = Some(advice.into());
            }
            return Ok(Vec::new());
        };
        let is_half = position.component_type == ComponentType::F16;
        let ty = if is_half { context.f16_type() } else { context.f32_type() };
        let coordinate = |column| {
            let value: FloatValue<'ctx> = builder.load_input(ty, position.id, column, "")?;
            Ok(builder.build_float_to_unsigned_int(value, context.i32_type(), "")?)
        };
        (0..position.columns.min(2)).map(coordinate).collect()
    }

    /// A function that entry points call may serve several stages, so they leave it their numbers.
    fn read_shared_invocation(&mut self) -> Result<Vec<IntValue<'ctx>>> {
        self.state()?.reads_shared_invocation = true;
        let (module, builder) = (self.shader.module(), &self.builder);
        let word = builder.context().i32_type();
        let variables = self.shared_invocation.get_or_insert_with(|| {
            ["DxilOptX", "DxilOptY", "DxilOptZ"].map(|name| {
                let global = module.add_global(word, None, name);
                global.set_linkage(Linkage::Internal);
                global.set_initializer(&word.const_zero());
                global.as_pointer_value()
            })
        });
        variables.iter().map(|&it| Ok(builder.build_load(word, it, "")?.into_int_value())).collect()
    }

    /// Has each entry point fill in what the functions that it calls read.
    pub(super) fn share_invocation(&mut self) -> Result<()> {
        let Some(variables) = self.shared_invocation else { return Ok(()) };
        for entry in self.shader.entry_points()? {
            let reads = |it| self.functions.get(it).is_some_and(|it| it.reads_shared_invocation);
            if !entry.functions().iter().any(reads) {
                continue;
            }
            for function in entry.function.into_iter().chain(entry.patch_constant_function()) {
                self.builder.position_at_start(function);
                for (variable, number) in variables.into_iter().zip(self.compute_invocation()?) {
                    self.builder.build_store(variable, number)?;
                }
            }
        }
        Ok(())
    }
}
