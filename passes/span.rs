//! An option that keeps a range of numbers.

use inkwell::IntPredicate::UGT;
use inkwell::values::IntValue;

use crate::dxil::Builder;
use crate::pass::{OptionInfo, OptionKind, Options, parse_u32};
use crate::{Error, Result};

/// `FIRST-LAST`, `FIRST-` or one number.
#[derive(Clone, Copy)]
pub struct Span {
    first: u32,
    last: u32,
}

impl Span {
    pub const fn option(name: &'static str, summary: &'static str) -> OptionInfo {
        OptionInfo::new(name, OptionKind::Text, summary)
    }

    pub fn new(options: &Options, option: &OptionInfo) -> Result<Option<Self>> {
        let read = |text| {
            Self::parse(text).ok_or_else(|| {
                Error::Pipeline(format!(
                    "the option `{}` must be a number or a rising range, such as 100-199, not `{text}`",
                    option.name
                ))
            })
        };
        options.all(option).next().map(read).transpose()
    }

    fn parse(text: &str) -> Option<Self> {
        let (first, last) = text.split_once('-').unwrap_or((text, text));
        let last = if last.is_empty() { u32::MAX } else { parse_u32(last)? };
        Some(Self { first: parse_u32(first).filter(|&first| first <= last)?, last })
    }

    /// Whether each number is in its span, if that is given; `None` if none is.
    pub fn keep<'ctx>(
        builder: &Builder<'ctx>,
        numbers: impl IntoIterator<Item = (Option<Self>, IntValue<'ctx>)>,
    ) -> Result<Option<IntValue<'ctx>>> {
        let mut outside = Vec::new();
        for (span, number) in numbers {
            if let Some(Self { first, last }) = span {
                let distance = builder.offset(number, first.wrapping_neg())?;
                outside.push(builder.compare(UGT, distance, last - first)?);
            }
        }
        if outside.is_empty() {
            return Ok(None);
        }
        Ok(Some(builder.build_not(builder.any(outside)?, "")?))
    }
}
