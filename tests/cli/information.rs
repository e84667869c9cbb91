//! The options that only print.

use dxil_opt::pass::REGISTRY;

use crate::support::{Run, assert_mentions};
use crate::{COUNT, Desk};

#[test]
fn info_describes_a_container() {
    let stdout = Desk::new().dxil_opt("pixel.dxil --info").succeeds().stdout;
    let lines = [
        "Stage:          pixel\n",
        "Shader model:   6.0\n",
        "Checksum:       signed\n",
        "Root signature: parameters: 1, DWORDs: 1 of 64, static samplers: 1\n",
        "  SFI0         8 bytes  feature flags\n",
        "  TEXCOORD         3    1  xy       f32\n",
        "Outputs:\n  Semantic   Index  Row  Columns  Type\n  SV_Target      0    0  xyzw     f32\n",
    ];
    assert_mentions(&stdout, &lines);
}

#[test]
fn info_tells_an_unsigned_container() {
    let desk = Desk::new();
    let mut bytes = desk.read("vertex.dxil");
    bytes[4..20].fill(0);
    desk.write("unsigned.dxil", bytes);
    let stdout = desk.dxil_opt("unsigned.dxil --info").succeeds().stdout;
    assert_mentions(&stdout, &["Stage:          vertex\n", "Checksum:       unsigned\n", "ILDB"]);
}

#[test]
fn alone_info_and_resources_write_no_shader() {
    let printed = Desk::new().dxil_opt(". --info --resources").succeeds();
    let pieces =
        ["./pixel.dxil:\nStage:", "albedo", "bilinear", "./vertex.dxil:\nStage:", "Camera"];
    assert_mentions(&printed.stdout, &pieces);
    assert!(!printed.stdout.contains("DXBC") && printed.stderr.is_empty(), "{printed:?}");
}

#[test]
fn beside_an_output_they_print_to_stderr() {
    let desk = Desk::new();
    let printed = desk.dxil_opt("pixel.dxil --info --resources -o out").arg(COUNT).succeeds();
    assert_mentions(&printed.stderr, &["Stage:", "albedo", "65000"]);
    assert_eq!((desk.read("out"), printed.stdout), (desk.counted(), String::new()));
}

#[test]
fn every_pass_is_listed_with_its_options() {
    let desk = Desk::new();
    let list = desk.dxil_opt("-passes").succeeds().stdout;
    let details = desk.dxil_opt("-pass-details").succeeds().stdout;
    assert_eq!(desk.dxil_opt("--list-passes").succeeds().stdout, list);
    for pass in REGISTRY {
        assert_mentions(&list, &[pass.info.name]);
        assert_mentions(&details, &[pass.info.name]);
    }
    assert_mentions(&details, &["hlsl-dxil-add-pixel-hit-instrmentation", "rt-width"]);
}

#[test]
fn help_completions_and_the_man_page_know_the_options() {
    let desk = Desk::new();
    for arguments in ["-help", "-?", "--completions bash", "--completions powershell"] {
        assert_mentions(&desk.dxil_opt(arguments).succeeds().stdout, &["--verify-each"]);
    }
    let page = desk.dxil_opt("--man").succeeds().stdout;
    assert_mentions(&page, &[".TH dxil-opt 1", r"\-\-verify\-each"]);
    assert_mentions(&desk.dxil_opt("-version").succeeds().stdout, &[env!("CARGO_PKG_VERSION")]);
}

#[test]
fn the_pass_reference_is_up_to_date() {
    let generated = Desk::new().dxil_opt("--pass-reference").succeeds().stdout;
    let committed = include_str!("../../docs/passes.md");
    assert!(generated == committed, "run: scripts/run --pass-reference > docs/passes.md");
}
