//! How the two stages number their groups.

use inkwell::IntPredicate;
use inkwell::values::{InstructionValue, IntValue};
use strum::VariantNames;

use crate::capture::mesh::{Origin, Records};
use crate::dxil::{Builder, Op};
use crate::pass::{OptionInfo, OptionKind, Options};
use crate::{Error, Result};

/// The most groups along one axis of a dispatch.
const MAX_GROUPS: u32 = 65535;

pub const RECORDS: OptionInfo = OptionInfo::new(
    "records",
    OptionKind::Choice(Records::VARIANTS),
    "The layout of the records; give both stages the same",
)
.default("all")
.dxc_default("pix");
pub const DISPATCH_Y: OptionInfo = OptionInfo::integer(
    "dispatchArgY",
    1,
    MAX_GROUPS,
    "For pix records, the Y count of the application's dispatch",
)
.default("1");
pub const DISPATCH_Z: OptionInfo = OptionInfo::integer(
    "dispatchArgZ",
    1,
    MAX_GROUPS,
    "For pix records, the Z count of the application's dispatch",
)
.default("1");

/// The options that both passes take.
#[derive(Clone, Copy)]
pub struct Numbering {
    pub records: Records,
    dispatch_counts: [u32; 2],
}

impl Numbering {
    pub fn new(options: &Options) -> Result<Self> {
        let records = options.text(&RECORDS)?.parse();
        Ok(Self {
            records: records.map_err(|error| Error::Pipeline(format!("records: {error}")))?,
            dispatch_counts: [options.u32(&DISPATCH_Y)?, options.u32(&DISPATCH_Z)?],
        })
    }

    /// The Y and Z counts of the application's own dispatch.
    pub fn dispatch_counts<'ctx>(self, builder: &Builder<'ctx>) -> [IntValue<'ctx>; 2] {
        self.dispatch_counts.map(|count| builder.u32(count))
    }
}

/// `SV_GroupID`.
pub fn group_id<'ctx>(builder: &Builder<'ctx>) -> Result<[IntValue<'ctx>; 3]> {
    let read = |axis, name| builder.call_i32(Op::GroupId, &[builder.u32(axis).into()], name);
    Ok([read(0, "GroupIdX")?, read(1, "GroupIdY")?, read(2, "GroupIdZ")?])
}

/// `SV_GroupIndex`.
pub fn thread_in_group<'ctx>(builder: &Builder<'ctx>) -> Result<IntValue<'ctx>> {
    builder.call_i32(Op::FlattenedThreadIdInGroup, &[], "FlattenedThreadIdInGroup")
}

/// Positions the builder in a new block that the group's first thread runs just before `place`.
pub fn branch_if_first_thread<'ctx>(
    builder: &Builder<'ctx>,
    place: InstructionValue<'ctx>,
    name: &str,
) -> Result<()> {
    let thread = thread_in_group(builder)?;
    let is_first =
        builder.build_int_compare(IntPredicate::EQ, thread, builder.u32(0), "IsFirstThread")?;
    builder.branch_if(is_first, place, name)
}

/// A group's number in a dispatch with these Y and Z counts, for `pix` records.
pub fn flatten<'ctx>(
    builder: &Builder<'ctx>,
    [x, y, z]: [IntValue<'ctx>; 3],
    [y_count, z_count]: [IntValue<'ctx>; 2],
) -> Result<IntValue<'ctx>> {
    let row = builder.build_int_add(builder.build_int_mul(x, y_count, "")?, y, "")?;
    Ok(builder.build_int_add(builder.build_int_mul(row, z_count, "")?, z, "FlatGroupID")?)
}

/// A group's id in two words, for `all` records.
pub fn pack<'ctx>(
    builder: &Builder<'ctx>,
    [x, y, z]: [IntValue<'ctx>; 3],
) -> Result<[IntValue<'ctx>; 2]> {
    let shifted = builder.build_left_shift(z, builder.u32(Origin::<u32>::Z_SHIFT), "")?;
    Ok([x, builder.build_or(y, shifted, "PackedYZ")?])
}
