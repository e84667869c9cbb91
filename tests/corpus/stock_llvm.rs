//! Real shaders come back from stock `opt`.

use std::env;
use std::path::PathBuf;

use crate::support::stock::Route;
use crate::support::{corpus, msdxc, scratch};

/// Each shader costs a start of `opt`, so a route takes its own fifth of them unless
/// `DXIL_WHOLE_CORPUS` is set.
fn sample(first: usize) -> Vec<PathBuf> {
    let all = corpus();
    if env::var_os("DXIL_WHOLE_CORPUS").is_some() || all.len() < 100 {
        return all;
    }
    all.into_iter().skip(first).step_by(5).collect()
}

#[test]
#[ignore = "needs DXIL_CORPUS"]
fn corpus_comes_back_from_the_plugin_in_opt_22() {
    msdxc::assert_valid(&Route::CHECKED.all(&sample(0), &scratch("opt-22-plugin")));
}

/// What does not come back valid must get an error that shows an instruction.
fn assert_most_come_back(route: Route, shaders: &[PathBuf]) {
    let (containers, errors) = route.try_all(shaders, &scratch(format!("{route:?}")));
    println!("{route:?}: {} of {} come back", containers.len(), shaders.len());
    msdxc::assert_valid(&containers);
    assert!(containers.len() * 100 >= shaders.len() * 95, "{errors}");
    for error in errors.split("error: ").skip(1) {
        assert!(
            error.contains(" = ") || error.contains("call ") || error.contains("store "),
            "{error}"
        );
    }
}

#[test]
#[ignore = "needs DXIL_CORPUS"]
fn corpus_comes_back_from_opt_16_o2() {
    assert_most_come_back(Route::Optimised16, &sample(1));
}

#[test]
#[ignore = "needs DXIL_CORPUS"]
fn corpus_comes_back_from_opt_22_o2() {
    assert_most_come_back(Route::Optimised22, &sample(2));
}
