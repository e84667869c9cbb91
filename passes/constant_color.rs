//! Makes a pixel shader write one colour to its first render target.

use inkwell::IntPredicate;
use inkwell::types::BasicTypeEnum;
use inkwell::values::{BasicValueEnum, FunctionValue, StructValue};

use crate::dxil::{Builder, Call, EntryPoint, Op, OutputStore, SemanticKind, Shader, Stage};
use crate::llvm;
use crate::pass::buffer::{Buffer, BufferSlot, REGISTER, SPACE};
use crate::pass::{OptionInfo, OptionKind, Options, Outcome, Pass, PassInfo};
use crate::{Diagnostic, Error, Result};

const MODE: OptionInfo = OptionInfo::integer(
    "mod-mode",
    0,
    1,
    "0 takes the colour from the options; 1 from a new constant buffer of four words",
)
.default("0");
const CHANNELS: [OptionInfo; 4] = [
    OptionInfo::new("constant-red", OptionKind::Float, "The first component").default("1"),
    OptionInfo::new("constant-green", OptionKind::Float, "The second component").default("1"),
    OptionInfo::new("constant-blue", OptionKind::Float, "The third component").default("1"),
    OptionInfo::new("constant-alpha", OptionKind::Float, "The fourth component").default("1"),
];

pub enum ConstantColor {
    Literal(Vec<f64>),
    FromBuffer(BufferSlot),
}

impl Pass for ConstantColor {
    const INFO: PassInfo = PassInfo::new("constant-color", "Write one colour to SV_Target0")
        .dxc_names(&["hlsl-dxil-constantColor"])
        .stages(&[Stage::Pixel])
        .options(&[MODE, CHANNELS[0], CHANNELS[1], CHANNELS[2], CHANNELS[3], REGISTER, SPACE]);

    fn new(options: &Options) -> Result<Self> {
        Ok(match options.u32(&MODE)? {
            0 => Self::Literal(
                CHANNELS.iter().map(|channel| options.f64(channel)).collect::<Result<_>>()?,
            ),
            _ => Self::FromBuffer(BufferSlot::new(options)?),
        })
    }

    fn buffers(&self) -> Vec<Buffer> {
        match self {
            Self::Literal(_) => Vec::new(),
            Self::FromBuffer(slot) => vec![slot.constant_buffer(16)],
        }
    }

    fn run(&self, shader: &mut Shader<'_>) -> Result<Outcome> {
        let mut targets = Vec::new();
        for entry in shader.entry_points_of(Stage::Pixel)? {
            targets.extend(Target::of(&entry)?);
        }
        if targets.is_empty() {
            shader.diagnose(Diagnostic::warning(
                "nothing-to-replace",
                "constant-color has nothing to replace: the shader does not write SV_Target0",
            ));
            return Ok(Outcome::Unchanged);
        }
        let builder = shader.builder();
        match self {
            Self::Literal(color) => {
                for target in &targets {
                    let channels = color.iter().map(|&channel| constant(target.component, channel));
                    target.write(&builder, &channels.collect::<Vec<_>>())?;
                }
            }
            Self::FromBuffer(slot) => {
                let contents = builder.named_struct(
                    "PIX_ConstantColorCB_Type",
                    &[shader.context().f32_type().into(); 4],
                );
                let buffer =
                    slot.add_constant_buffer(shader, "PIX_ConstantColorCBName", contents, 16)?;
                for target in &targets {
                    builder.position_at_start(target.function);
                    let handle = builder.create_handle(
                        shader.model()?,
                        &buffer,
                        "PIX_Constant_Color_CB_Handle",
                    )?;
                    target.write(&builder, &load_color(&builder, handle, target.component)?)?;
                }
            }
        }
        Ok(Outcome::Changed)
    }
}

/// One entry point's stores that may reach `SV_Target0`.
struct Target<'ctx> {
    function: FunctionValue<'ctx>,
    component: BasicTypeEnum<'ctx>,
    /// Its row in an array of targets.
    row: u32,
    stores: Vec<OutputStore<'ctx>>,
}

impl<'ctx> Target<'ctx> {
    fn of(entry: &EntryPoint<'ctx>) -> Result<Option<Self>> {
        let mut targets =
            entry.outputs.iter().filter(|output| output.semantic == SemanticKind::Target);
        let first = targets.find_map(|output| {
            Some((output.id, output.semantic_indices.iter().position(|&index| index == 0)? as u32))
        });
        let Some((element, row)) = first else { return Ok(None) };
        let function = entry.body()?;
        let stores = llvm::instructions(function)
            .filter_map(Call::of)
            .filter_map(|call| OutputStore::of(call).transpose());
        let mut stores = stores.collect::<Result<Vec<_>>>()?;
        stores.retain(|store| {
            store.element == element && store.constant_row().is_none_or(|own| own == row)
        });
        let component = stores.first().and_then(|store| store.value.ty().as_basic());
        Ok(component.map(|component| Self { function, component, row, stores }))
    }

    fn write(&self, builder: &Builder<'ctx>, color: &[BasicValueEnum<'ctx>]) -> Result<()> {
        for store in &self.stores {
            let pair = color.get(store.column as usize).copied().zip(store.value.as_basic());
            let (mut channel, original) = pair
                .filter(|(channel, original)| channel.get_type() == original.get_type())
                .ok_or_else(|| {
                    Error::Malformed(format!("`{}` does not fit SV_Target0", store.call.value()))
                })?;
            if !store.row.is_const() {
                builder.position_before(&store.call.instruction());
                let is_first = builder.build_int_compare(
                    IntPredicate::EQ,
                    store.row,
                    builder.u32(self.row),
                    "",
                )?;
                channel = builder.build_select(is_first, channel, original, "")?;
            }
            store.stored().set(channel);
        }
        Ok(())
    }
}

fn constant(ty: BasicTypeEnum<'_>, value: f64) -> BasicValueEnum<'_> {
    match ty {
        BasicTypeEnum::FloatType(ty) => ty.const_float(value).into(),
        BasicTypeEnum::IntType(ty) => ty.const_int(value as i64 as u64, true).into(),
        other => other.const_zero(),
    }
}

/// The buffer holds four floats, or four integers for a target of integers.
fn load_color<'ctx>(
    builder: &Builder<'ctx>,
    buffer: StructValue<'ctx>,
    component: BasicTypeEnum<'ctx>,
) -> Result<Vec<BasicValueEnum<'ctx>>> {
    let (word, name): (BasicTypeEnum<'ctx>, _) = match component {
        BasicTypeEnum::FloatType(_) => {
            (builder.context().f32_type().into(), "dx.types.CBufRet.f32")
        }
        _ => (builder.context().i32_type().into(), "dx.types.CBufRet.i32"),
    };
    let row: StructValue<'ctx> = builder.call(
        Op::CBufferLoadLegacy,
        Some(word.into()),
        builder.named_struct(name, &[word; 4]),
        &[buffer.into(), builder.u32(0).into()],
        "",
    )?;
    let channel = |index: u32| {
        let value =
            builder.build_extract_value(row, index, &format!("PIX_Constant_Color_Value{index}"))?;
        Ok(match component {
            BasicTypeEnum::FloatType(ty) => {
                builder.build_float_cast(value.into_float_value(), ty, "")?.into()
            }
            BasicTypeEnum::IntType(ty) => {
                builder.build_int_cast(value.into_int_value(), ty, "")?.into()
            }
            _ => value,
        })
    };
    (0..4).map(channel).collect()
}
