//! Loads, stores and atomics on textures. Sampling has no bounds: the sampler says what lies beyond.

use inkwell::IntPredicate::{UGE, UGT};
use inkwell::values::IntValue;

use super::checker::{Checker, DEFINED, UNDEFINED, verb};
use crate::Result;
use crate::dxil::resources::ResourceKind;
use crate::dxil::{Call, Operand, Operands, beneath_annotations};
use crate::llvm::Value;

/// The field of a texture's dimensions that counts its mip levels or its samples.
const LEVELS: u32 = 3;

pub fn check<'ctx>(checker: &mut Checker<'_, '_, 'ctx>, call: Call<'ctx>) -> Result<()> {
    use Operands::*;
    let (handle, level, coordinates, offsets) = match call.operands() {
        TextureLoad {
            srv,
            mipLevelOrSampleCount: level,
            coord0,
            coord1,
            coord2,
            offset0,
            offset1,
            offset2,
        } => (srv, Some(level), [coord0, coord1, coord2], vec![offset0, offset1, offset2]),
        TextureStoreSample { srv, coord0, coord1, coord2, sampleIdx, .. } => {
            (srv, Some(sampleIdx), [coord0, coord1, coord2], Vec::new())
        }
        TextureStore { srv, coord0: x, coord1: y, coord2: z, .. }
        | AtomicBinOp { handle: srv, offset0: x, offset1: y, offset2: z, .. }
        | AtomicCompareExchange { handle: srv, offset0: x, offset1: y, offset2: z, .. } => {
            (srv, None, [x, y, z], Vec::new())
        }
        _ => return Ok(()),
    };
    let handle = handle.get();
    let Some(kind) = checker.resources.type_of(handle).map(|ty| ty.kind) else { return Ok(()) };
    let Some((axes, has_layers)) = shape(kind) else { return Ok(()) };
    let defined = |operand: &Operand<'ctx>| operand.get().as_int().filter(|it| !it.is_undef());
    let level = level.as_ref().and_then(defined).filter(|&level| level != checker.builder.u32(0));
    let texture = Texture {
        handle,
        axes,
        has_layers,
        mip: (!kind.is_multisampled()).then(|| level.unwrap_or(checker.builder.u32(0))),
        subject: format!("{} of {{}} of {}", verb(call.value()), checker.name(handle)),
    };
    let coordinates: Vec<_> = coordinates.iter().map_while(defined).take(texture.count()).collect();
    if checker.reports_defined && coordinates.len() == texture.count() {
        let offsets: Vec<_> = offsets.iter().take(axes).map_while(defined).collect();
        texture.check_texel(checker, coordinates, &offsets)?;
    }
    match level {
        Some(sample) if kind.is_multisampled() => texture.check_sample(checker, sample),
        _ => Ok(()),
    }
}

/// How many axes a texture has, and whether it has layers too.
fn shape(kind: ResourceKind) -> Option<(usize, bool)> {
    use ResourceKind::*;
    Some(match kind {
        Texture1D => (1, false),
        Texture1DArray => (1, true),
        Texture2D | Texture2DMS => (2, false),
        Texture2DArray | Texture2DMSArray => (2, true),
        Texture3D => (3, false),
        _ => return None,
    })
}

struct Texture<'ctx> {
    handle: Value<'ctx>,
    axes: usize,
    has_layers: bool,
    /// `None` if it is multisampled.
    mip: Option<IntValue<'ctx>>,
    /// The start of a message, with `{}` for what is accessed.
    subject: String,
}

impl<'ctx> Texture<'ctx> {
    fn count(&self) -> usize {
        self.axes + usize::from(self.has_layers)
    }

    /// A size for each coordinate, and then the levels, unless only the first is accessed.
    fn sizes(&self, checker: &mut Checker<'_, '_, 'ctx>) -> Result<Vec<IntValue<'ctx>>> {
        let levels = (self.mip != Some(checker.builder.u32(0))).then_some(LEVELS);
        let fields: Vec<_> = (0..self.count() as u32).chain(levels).collect();
        checker.dimensions(self.handle, self.mip, &fields)
    }

    fn check_texel(
        &self,
        checker: &mut Checker<'_, '_, 'ctx>,
        mut coordinates: Vec<IntValue<'ctx>>,
        offsets: &[IntValue<'ctx>],
    ) -> Result<()> {
        let builder = checker.log.builder();
        let inputs = coordinates.iter().chain(offsets).chain(&self.mip).map(|&it| it.into());
        let key = ("texel", inputs.chain([beneath_annotations(self.handle)]).collect());
        let report = |checker: &mut Checker<'_, '_, 'ctx>| {
            let sizes = self.sizes(checker)?;
            let mip = self.mip.filter(|&mip| mip != builder.u32(0));
            if let Some(mip) = mip {
                let levels = sizes[self.count()];
                let is_wrong = builder.build_int_compare(UGE, mip, levels, "")?;
                let message = self.subject.replacen("{}", "mip level %d", 1) + ", which has %u";
                checker.log.report(DEFINED, is_wrong, &message, &[mip.into(), levels.into()])?;
            }
            for (coordinate, &offset) in coordinates.iter_mut().zip(offsets) {
                if offset != builder.u32(0) {
                    *coordinate = builder.build_int_add(*coordinate, offset, "")?;
                }
            }
            let mut faults = Vec::new();
            for (&coordinate, &size) in coordinates.iter().zip(&sizes) {
                faults.push(builder.build_int_compare(UGE, coordinate, size, "")?);
            }
            let values = coordinates.iter().chain(&mip).chain(&sizes[..self.count()]);
            let values: Vec<_> = values.map(|&value| value.into()).collect();
            checker.log.report(
                DEFINED,
                builder.any(faults)?,
                &self.message(mip.is_some()),
                &values,
            )?;
            Ok(Vec::new())
        };
        checker.once(key, report).map(drop)
    }

    fn message(&self, has_mip: bool) -> String {
        let (layer, layers) =
            if self.has_layers { (" in layer %d", " in %u layers") } else { ("", "") };
        let mip = if has_mip { " of mip level %d" } else { "" };
        let texel = format!("texel ({}){layer}{mip}", vec!["%d"; self.axes].join(", "));
        let size = vec!["%u"; self.axes].join("x");
        format!("{}, which has {size} texels{layers}", self.subject.replacen("{}", &texel, 1))
    }

    fn check_sample(
        &self,
        checker: &mut Checker<'_, '_, 'ctx>,
        sample: IntValue<'ctx>,
    ) -> Result<()> {
        let builder = checker.log.builder();
        let samples = self.sizes(checker)?[self.count()];
        // A null descriptor has none, and gives zero for any.
        let last = builder.offset(samples, u32::MAX)?;
        let is_wrong = builder.build_int_compare(UGT, sample, last, "")?;
        let message = self.subject.replacen("{}", "sample %d", 1) + ", which has %u";
        checker.log.report(UNDEFINED, is_wrong, &message, &[sample.into(), samples.into()])?;
        checker.skip_if(is_wrong)
    }
}
