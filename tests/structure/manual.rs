//! The manual's code is the examples' own.

use std::fs;

use crate::support::repository;

#[test]
fn the_direct3d_snippets_come_from_the_example() {
    let lines = |text: &str| Vec::from_iter(text.lines().map(str::trim)).join("\n");
    let read = |path| lines(&fs::read_to_string(repository(path)).unwrap());
    let (page, example) = (read("docs/capturing.md"), read("examples/d3d12/count_hits.cpp"));
    let snippets = Vec::from_iter(page.split("```").filter_map(|it| it.strip_prefix("cpp\n")));
    assert!(!snippets.is_empty());
    for snippet in snippets {
        assert!(example.contains(snippet), "the example lacks:\n{snippet}");
    }
}
