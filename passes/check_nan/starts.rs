//! `check-nan<log>`: the first NaN or infinity of each invocation is where one starts.

use super::sites::operation;
use crate::Result;
use crate::dxil::{Call, Op, memory};
use crate::llvm::{TypeKind, Value};
use crate::passes::check_outputs::report_if_not_finite;
use crate::probe::Log;

pub fn check_all(log: &mut Log<'_, '_>) -> Result<()> {
    for value in log.instructions() {
        let message = match operation(value) {
            Some(operation) => format!("starts at this `{operation}`"),
            None if comes_from_another_thread(value) => "comes from another thread".into(),
            None => continue,
        };
        log.after(value)?;
        report_if_not_finite(log, value, &message)?;
    }
    Ok(())
}

/// Unless these are checked, the next instruction to use one gets the blame.
fn comes_from_another_thread(value: Value<'_>) -> bool {
    use Op::{QuadOp, QuadReadLaneAt, WaveReadLaneAt, WaveReadLaneFirst};
    let is_shared = match Call::of(value).map(Call::op) {
        Some(op) => matches!(op, WaveReadLaneAt | WaveReadLaneFirst | QuadReadLaneAt | QuadOp),
        None => value.operand(0).is_some_and(memory::is_group_shared),
    };
    is_shared && matches!(value.ty().scalar().kind(), TypeKind::Float(_))
}
