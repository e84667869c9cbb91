//! The options of the log, which every pass that writes to it takes. Given to one such pass, they
//! hold for all in the pipeline.

use super::OptionInfo;
use crate::capture::log::Layout;

pub const REGISTER: OptionInfo =
    OptionInfo::integer("register", 0, u32::MAX - 1, "The log's register").default("0");
pub const SPACE: OptionInfo =
    OptionInfo::integer("space", 0, u32::MAX - 1, "The log's register space").default("65001");
pub const SIZE: OptionInfo =
    OptionInfo::integer("size", Layout::MIN_BYTES, Layout::MAX_BYTES, "The log's size in bytes")
        .default("4194304");
pub const TAG: OptionInfo = OptionInfo::flag(
    "tag",
    "Also log a root constant, in the `b` register of the log's number, that tells draws apart",
);
pub const EARLY_DEPTH: OptionInfo = OptionInfo::flag(
    "early-depth",
    "Keep early depth tests even if alpha varies, which is wrong under alpha-to-coverage; \
     `no-early-depth` never forces them",
);

/// The options that every pass which writes to the log takes.
pub const LOG_OPTIONS: &[OptionInfo] = &[REGISTER, SPACE, SIZE, TAG, EARLY_DEPTH];
