//! Going through `opt-22` and back changes no result.

use fastrand::Rng;

use crate::program::{Licence, Program};
use crate::support::stock::Route;
use crate::trial::Trial;
use crate::variant::Variant;

fn variants(_: &Program, _: &mut Rng) -> Vec<Variant> {
    let steps = vec![vec!["-S".into()], vec!["-passes=legalize".into()]];
    let (route, buffers) = (Some(Route::CHECKED), vec![("u0:65000", 1 << 16)]);
    vec![Variant { steps, route, buffers, ..Variant::new("opt-22", &[]) }]
}

#[test]
#[ignore = "builds the plugin"]
fn opt_22_changes_no_result() {
    Trial { name: "opt-22", seeds: 0..4, licence: Licence::UnusedUndefinedValues, variants }.run();
}
