//! Which invocations `printf` and `trace` report.

use std::ops::RangeInclusive;

use inkwell::IntPredicate::{EQ, ULE};
use inkwell::values::{FunctionValue, IntValue};

use crate::dxil::Stage;
use crate::llvm::Value;
use crate::pass::{OptionInfo, OptionKind, Options, parse_u32};
use crate::probe::Log;
use crate::{Diagnostic, Error, Result};

pub const THREAD: OptionInfo = OptionInfo::new(
    "thread",
    OptionKind::Text,
    "Observe only the invocation `x,y,z` of any stage, such as a thread or a ray",
);
pub const PIXEL: OptionInfo =
    OptionInfo::new("pixel", OptionKind::Text, "Observe only the pixel `x,y`");
pub const RECTANGLE: OptionInfo = OptionInfo::new(
    "rect",
    OptionKind::Text,
    "Observe only the pixels within `left,top,right,bottom`; the last two are exclusive",
)
.aliases(&["rectangle"]);
pub const VERTEX: OptionInfo = OptionInfo::new(
    "vertex",
    OptionKind::Text,
    "Observe only the vertex `id` of instance 0, or `id,instance`",
);

/// A box of invocations.
pub struct Selection {
    stage: Option<Stage>,
    axes: [RangeInclusive<u32>; 3],
}

impl Selection {
    pub const FIRST_THREAD: Self = Self { stage: None, axes: [0..=0, 0..=0, 0..=0] };

    /// `None` if no option selects anything.
    pub fn new(options: &Options) -> Result<Option<Self>> {
        let mut given =
            [THREAD, PIXEL, RECTANGLE, VERTEX].into_iter().filter(|it| options.is_given(it));
        let Some(option) = given.next() else { return Ok(None) };
        let (name, text) = (option.name, options.text(&option)?);
        if let Some(other) = given.next() {
            return Err(Error::Pipeline(format!("give only one of `{name}` and `{}`", other.name)));
        }
        // `opt` splits a pipeline at every comma, so a colon serves too.
        let numbers: Option<Vec<_>> = text.split([',', ':']).map(parse_u32).collect();
        let numbers = numbers.unwrap_or_default();
        let point = |stage| {
            let axes = [0, 1, 2].map(|axis| numbers.get(axis).copied().unwrap_or(0));
            Self { stage, axes: axes.map(|number| number..=number) }
        };
        let (selection, form) = match (option, &numbers[..]) {
            (THREAD, all) => ((1..=3).contains(&all.len()).then(|| point(None)), "x,y,z"),
            (PIXEL, all) => ((all.len() == 2).then(|| point(Some(Stage::Pixel))), "x,y"),
            (VERTEX, all) => (
                (1..=2).contains(&all.len()).then(|| point(Some(Stage::Vertex))),
                "id or id,instance",
            ),
            (_, &[left, top, right, bottom]) if left < right && top < bottom => {
                let axes = [left..=right - 1, top..=bottom - 1, 0..=0];
                (Some(Self { stage: Some(Stage::Pixel), axes }), "")
            }
            _ => (None, "left,top,right,bottom, around at least one pixel"),
        };
        let wrong = || Error::Pipeline(format!("the option `{name}` must be {form}, not `{text}`"));
        selection.map(Some).ok_or_else(wrong)
    }

    /// Whether the invocation that runs `function`, in which the builder is, is selected. It is
    /// computed at the function's start, and is `None` if none ever is.
    pub fn test<'ctx>(
        &self,
        log: &mut Log<'_, 'ctx>,
        function: FunctionValue<'ctx>,
    ) -> Result<Option<IntValue<'ctx>>> {
        let entries = log.shader().entry_points()?;
        let is_run_by = |stage| {
            entries.iter().any(|it| it.stage == stage && it.functions().contains(&function))
        };
        if !self.stage.is_none_or(is_run_by) {
            return Ok(None);
        }
        let invocation = log.invocation()?;
        if Value::from(invocation[0]).is_constant() && is_run_by(Stage::Pixel) {
            let message = "no pixel can be selected, since the shader has no SV_Position input";
            log.shader().diagnose(Diagnostic::warning("no-position", message));
            return Ok(None);
        }
        let builder = log.builder();
        let is_selected = log.at_start(|_| {
            let mut is_selected = builder.bool(true);
            for (number, axis) in invocation.into_iter().zip(self.axes.clone()) {
                let is_inside = match axis.into_inner() {
                    (first, last) if first == last => builder.compare(EQ, number, first)?,
                    (first, last) => builder.compare(
                        ULE,
                        builder.offset(number, first.wrapping_neg())?,
                        last - first,
                    )?,
                };
                is_selected = builder.both(is_selected, is_inside)?;
            }
            Ok(is_selected)
        })?;
        Ok((is_selected != builder.bool(false)).then_some(is_selected))
    }
}
