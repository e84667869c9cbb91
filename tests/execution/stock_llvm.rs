//! What comes back from stock `opt` computes what the original does.
//!
//! With `DXIL_THROUGH_OPT_22` set, [`Job::run`] checks that on the shaders of every other test.

use crate::job::Job;
use crate::shader::Shader;
use crate::support::stock::Route;

#[test]
#[ignore = "builds the plugin"]
fn every_route_keeps_the_results() {
    let words = Vec::from_iter((0..64_u32).map(|it| it.wrapping_mul(0x9e37_79b9) >> (it % 29)));
    let job = Job::new().buffer("u0", &words).zeroed("u1", 512).zeroed("u2", 512);
    let original = Shader::of("execution/shaders/stock_llvm.hlsl");
    let expected = job.run_once(&[&original]);
    assert!(["u1", "u2"].iter().all(|it| expected.bytes(it).iter().any(|&byte| byte != 0)));

    for route in [Route::PLAIN, Route::Optimised16, Route::Optimised22] {
        let found = job.run_once(&[&original.through_stock(route)]);
        found.assert_same_as(&expected, &format!("{route:?}"));
    }
    let checked = original.through_stock(Route::CHECKED);
    let found = job.zeroed(crate::job::BUFFER, 1 << 16).run_once(&[&checked]);
    found.assert_same_as(&expected, "with check-nan");
}
