//! Counts the lanes and the waves that run each block and take each branch.
//!
//! `graph` finds the stretches of code, `plan` chooses what to count, `meter` and `small_loops`
//! build the code that does, and `sums` holds what the decoder derives.

mod graph;
mod meter;
mod plan;
mod small_loops;
mod sums;

use inkwell::values::FunctionValue;
use inkwell::values::InstructionOpcode::{Alloca, Br, Load, Phi, Return};
use rustc_hash::FxHashSet;

use self::graph::Stretch;
use self::meter::Meter;
use self::plan::Tallies;
use self::small_loops::SmallLoops;
use crate::Result;
use crate::analysis::Scope;
use crate::capture::log::SiteKind;
use crate::llvm::{TypeKind, Value};
use crate::pass::{Options, PassInfo};
use crate::probe::{Log, Probe};

pub struct Profile;

impl Probe for Profile {
    const INFO: PassInfo = PassInfo::new(
        "profile",
        "Count the lanes and waves that run each line and take each branch",
    );

    fn new(_: &Options) -> Result<Self> {
        Ok(Self)
    }

    fn instrument(&self, log: &mut Log<'_, '_>) -> Result<()> {
        let own = FxHashSet::from_iter(log.instructions());
        let functions = Vec::from_iter(log.shader().module().get_functions());
        functions.into_iter().try_for_each(|function| profile(log, function, &own))
    }
}

fn profile<'ctx>(
    log: &mut Log<'_, 'ctx>,
    function: FunctionValue<'ctx>,
    own: &FxHashSet<Value<'ctx>>,
) -> Result<()> {
    let (loops, uniformity) =
        (log.shader().loops(function), log.shader().uniformity(function, Scope::Wave));
    let stretches = graph::stretches(&loops, &uniformity, own);
    let Some(entry) = stretches.first() else { return Ok(()) };
    let mut meter = Meter::new(log);
    let tallies =
        plan::count(&mut meter, &stretches, &SmallLoops::of(&stretches, &loops, &uniformity))?;

    let (numbers, sums) = (meter.numbers.unwrap_or_default(), meter.sums.all);
    let (first, length) = (numbers.start, numbers.end - numbers.start);
    log.about(entry.start);
    log.add_site(SiteKind::Profile { first, length, sums, entry: tallies[0].own })?;
    add_lines(log, &stretches, &tallies)?;
    for (Stretch { code, end, .. }, Tallies { own: tally, ways: taken, .. }) in
        stretches.iter().zip(tallies)
    {
        let Some(&first) = code.iter().find(|&&it| stands_on_its_line(it)).or(code.first()) else {
            continue;
        };
        log.about(first);
        log.add_site(SiteKind::Block { instructions: code.len() as u32, tally })?;
        let is_real =
            |end: &Value<'_>| !end.is_added() && !end.operand(0).is_some_and(Value::is_placeholder);
        if let Some(branch) = end.filter(|end| taken.len() > 1 && is_real(end)) {
            log.about(branch);
            log.add_site(SiteKind::Branch { tally, taken })?;
        }
    }
    Ok(())
}

/// The compiler gives a jump the line of the statement before it, which need not have run. So a jump
/// counts only on a line that has nothing else, such as that of a `break`.
fn add_lines<'ctx>(
    log: &mut Log<'_, 'ctx>,
    stretches: &[Stretch<'ctx>],
    tallies: &[Tallies],
) -> Result<()> {
    let is_jump =
        |it: Value<'_>| matches!(it.opcode(), Some(Br | Return)) && it.operand_count() <= 1;
    let code = stretches
        .iter()
        .zip(tallies)
        .flat_map(|(stretch, it)| stretch.code.iter().map(|&value| (value, it.own)));
    let placed = code.filter(|it| stands_on_its_line(it.0)).filter_map(|(value, tally)| {
        let (file, line, _) = value.source_location().filter(|it| it.1 > 0)?;
        Some((value, tally, (file, line)))
    });
    let placed = Vec::from_iter(placed);
    let with_code = FxHashSet::from_iter(placed.iter().filter(|it| !is_jump(it.0)).map(|it| &it.2));
    let mut seen = FxHashSet::default();
    for &(value, tally, ref line) in &placed {
        if !(is_jump(value) && with_code.contains(line)) && seen.insert((line, tally)) {
            log.about(value);
            log.add_site(SiteKind::Line { tally })?;
        }
    }
    Ok(())
}

/// The compiler moves handles and variables to the function's start, and their lines with them.
fn stands_on_its_line(value: Value<'_>) -> bool {
    match value.opcode() {
        Some(Phi | Alloca) => false,
        Some(Load) => !matches!(value.ty().kind(), TypeKind::Struct(_)),
        _ => value.ty().struct_name().is_none_or(|name| name != "dx.types.Handle"),
    }
}
