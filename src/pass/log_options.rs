//! What a pipeline's text says of the log.

use super::log_info::{EARLY_DEPTH, REGISTER, SIZE, SPACE, TAG};
use super::{OptionInfo, Options};
use crate::capture::log::Layout;
use crate::dxil::resources::Binding;
use crate::{Error, Result};

/// The options that were given.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct LogOptions {
    register: Option<u32>,
    space: Option<u32>,
    size: Option<u32>,
    tag: Option<bool>,
    pub early_depth: Option<bool>,
}

impl LogOptions {
    /// `None` unless the pass writes to the log.
    pub fn new(options: &Options) -> Option<Self> {
        let info = options.info();
        let number = |option| options.optional_u32(option).filter(|_| options.is_given(option));
        let flag = |option| options.is_given(option).then(|| options.flag(option));
        (info.logs && info.log_flag.is_none_or(|it| options.flag(it))).then(|| Self {
            register: number(&REGISTER),
            space: number(&SPACE),
            size: number(&SIZE),
            tag: flag(&TAG),
            early_depth: flag(&EARLY_DEPTH),
        })
    }

    /// The options that give a log which exists already.
    pub fn exactly(binding: Binding, size: u32, tag: bool) -> Self {
        let (register, space) = (Some(binding.lower_bound), Some(binding.space));
        Self { register, space, size: Some(size), tag: Some(tag), early_depth: None }
    }

    /// What either says.
    pub fn merge(self, other: Self) -> Result<Self> {
        fn agree<T: PartialEq>(option: OptionInfo, both: [Option<T>; 2]) -> Result<Option<T>> {
            match both {
                [Some(left), Some(right)] if left != right => Err(Error::Pipeline(format!(
                    "checks and observers share one log, but its option `{}` has two values",
                    option.name
                ))),
                [left, right] => Ok(left.or(right)),
            }
        }
        Ok(Self {
            register: agree(REGISTER, [self.register, other.register])?,
            space: agree(SPACE, [self.space, other.space])?,
            size: agree(SIZE, [self.size, other.size])?,
            tag: agree(TAG, [self.tag, other.tag])?,
            early_depth: agree(EARLY_DEPTH, [self.early_depth, other.early_depth])?,
        })
    }

    pub fn binding(self) -> Binding {
        Binding::single(self.register.unwrap_or(0), self.space.unwrap_or(65001))
    }

    pub fn size(self) -> u32 {
        self.size.map_or(Layout::DEFAULT_BYTES, |size| size / 4 * 4)
    }

    pub fn is_tagged(self) -> bool {
        self.tag == Some(true)
    }
}
