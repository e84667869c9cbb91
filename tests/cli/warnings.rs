//! Diagnostics, `-Werror` and `--quiet`.

use crate::pipeline_states::desk;
use crate::support::desk::COUNT;
use crate::support::{Run, assert_mentions};

#[test]
fn a_warning_has_a_name_and_a_place_and_can_be_fatal_or_silent() {
    let desk = desk();
    let run = |flags: &str| desk.dxil_opt(&format!("shuffled {COUNT} {flags}"));
    assert_mentions(
        &run("-o a --report report").succeeds().stderr,
        &["warning: shuffled: ", "[position-added]"],
    );
    let diagnostic = &desk.report("report")[0]["diagnostics"][0];
    let fields = [&diagnostic["severity"], &diagnostic["name"], &diagnostic["place"]["function"]];
    assert_eq!(fields, ["warning", "position-added", "shuffled"]);

    assert_eq!(run("-o b --quiet").succeeds().stderr, "");
    assert_mentions(
        &run("-o c --quiet -Werror").exits_with(1).stderr,
        &["error: shuffled: ", "[position-added]"],
    );
    assert!(desk.read("b") == desk.read("a") && !desk.path("c").exists());
}

#[test]
fn a_warning_that_repeats_through_a_batch_takes_one_line() {
    let desk = desk();
    ["in/a", "in/b", "in/c"].into_iter().for_each(|copy| desk.copy("shuffled", copy));
    let stderr = desk.dxil_opt("in -o out --report report").arg(COUNT).succeeds().stderr;
    assert_eq!(stderr.matches("SV_Position").count(), 1, "{stderr}");
    assert_mentions(&stderr, &["a and 2 more: added SV_Position"]);
    assert!(desk.report("report").iter().all(|line| line["warnings"][0].is_string()));
}

#[test]
fn only_a_name_that_no_input_has_is_warned_of_in_a_batch() {
    let desk = desk();
    let run =
        |passes: &str| desk.dxil_opt(&format!("bare unbound shuffled -o out -passes={passes}"));
    for (right, typo, meant) in [
        ("specialize<useFog=0>", "specialize<useFgo=0>", "useFog"),
        ("rebind<from=stray;to=t1>", "rebind<from=strya;to=t1>", "stray"),
    ] {
        assert!(!run(right).arg("-Werror").succeeds().stderr.contains("warning"));
        let stderr = run(typo).succeeds().stderr;
        assert_eq!(stderr.matches("warning").count(), 1, "{stderr}");
        assert_mentions(&stderr, &[&format!("matches no input; did you mean `{meant}`?")]);
        assert_mentions(
            &run(typo).arg("-Werror").exits_with(1).stderr,
            &["error: ", "matches no input"],
        );
    }
}
