//! Printing, extracting, attaching and replacing root signatures, and `--sign`.

use std::fs;

use dxil_opt::container::{Checksum, Container, FourCc};

use crate::support::{Run, assert_mentions, hlsl, msdxc};
use crate::{COUNT, Desk};

const OWN: &str = "DescriptorTable(SRV(t0)), StaticSampler(s0)";

fn printed(desk: &Desk, file: &str) -> String {
    desk.dxil_opt(file).arg("--root-signature").succeeds().stdout
}

/// What DXC makes of the text.
fn compiled(desk: &Desk, text: &str, version: &str) -> Vec<u8> {
    let source = format!("// dxc: -T rootsig_{version} -E LAYOUT\n#define LAYOUT \"{text}\"");
    desk.write("layout.hlsl", source);
    fs::read(&hlsl::compile(&[desk.path("layout.hlsl")])[0]).unwrap()
}

#[test]
fn a_root_signature_comes_out_and_goes_back_in() {
    let desk = Desk::new();
    assert_eq!(printed(&desk, "pixel.dxil"), format!("{OWN}\n"));
    desk.write("root.txt", printed(&desk, "pixel.dxil"));
    desk.dxil_opt("pixel.dxil --emit-root-signature -o root.bin").succeeds();
    assert_eq!(desk.read("root.bin"), compiled(&desk, OWN, "1_1"));
    assert_eq!(printed(&desk, "root.bin"), format!("{OWN}\n"));
    assert_mentions(
        &desk.dxil_opt("root.bin --reflect").succeeds().stdout,
        &[OWN, r#""stage":null"#],
    );
    assert_eq!(printed(&desk, "pixel.dxil vertex.dxil"), format!("// pixel.dxil\n{OWN}\n"));

    let marked = format!("\u{feff}#define LAYOUT \\\r\n  \"{OWN}\"\r\n");
    desk.write("root.hlsli", Vec::from_iter(marked.encode_utf16().flat_map(u16::to_le_bytes)));
    desk.dxil_opt("pixel.dxil --strip=root-signature -o bare.dxil").succeeds();
    for file in ["root.txt", "root.bin", "root.hlsli", "pixel.dxil"] {
        desk.dxil_opt("bare.dxil -o back.dxil --set-root-signature").arg(file).succeeds();
        assert!(desk.read("back.dxil") == desk.read("pixel.dxil"), "{file}");
    }
    for flag in ["--root-signature", "--emit-root-signature -o none"] {
        let error = desk.dxil_opt(&format!("bare.dxil {flag}")).exits_with(1).stderr;
        assert_mentions(&error, &["bare.dxil", "has no root signature"]);
    }
}

#[test]
fn a_new_one_replaces_the_old_and_text_keeps_its_version() {
    let (desk, text) = (Desk::new(), format!("CBV(b9), {OWN}"));
    desk.write("new.txt", &text);
    desk.write("old.bin", compiled(&desk, "UAV(u0)", "1_0"));
    desk.dxil_opt("old.bin --set-root-signature new.txt -o new.bin").succeeds();
    assert_eq!(desk.read("new.bin"), compiled(&desk, &text, "1_0"));
    assert_mentions(&desk.dxil_opt("new.bin --root-signature").succeeds().stderr, &["version 1.0"]);

    let set = "pixel.dxil --set-root-signature new.txt";
    desk.dxil_opt(&format!("{set} --root-signature-version 1.0 -o a.dxil")).succeeds();
    desk.dxil_opt(&format!("{set} --strip=root-signature,reflection -o b.dxil")).succeeds();
    desk.shell(&format!("dxil-opt {set} -S | dxil-opt -o c.dxil")).succeeds();
    msdxc::assert_valid(&["a.dxil", "b.dxil", "c.dxil"].map(|it| desk.path(it)));
    for (file, version) in [("a.dxil", "1_0"), ("b.dxil", "1_1"), ("c.dxil", "1_1")] {
        desk.dxil_opt(file).args(["--emit-root-signature", "-o", "out.bin"]).succeeds();
        assert_eq!(desk.read("out.bin"), compiled(&desk, &text, version), "{file}");
    }
}

#[test]
fn it_must_cover_the_shader_that_the_passes_leave() {
    let desk = Desk::new();
    desk.write("short.txt", "SRV(t0)");
    let error =
        desk.dxil_opt("pixel.dxil --set-root-signature short.txt -o out").exits_with(1).stderr;
    assert_mentions(
        &error,
        &["pixel.dxil", "`albedo` (t0, space0) by address", "not bind `bilinear` (s0"],
    );

    desk.write("own.txt", OWN);
    let error =
        desk.dxil_opt("pixel.dxil --set-root-signature own.txt -o out").arg(COUNT).exits_with(1);
    assert_mentions(&error.stderr, &["does not bind", "u0, space65000"]);

    desk.write("typo.txt", "CBV(b0),\n  DescriptorTabel(SRV(t0))");
    let error =
        desk.dxil_opt("pixel.dxil --set-root-signature typo.txt -o out").exits_with(2).stderr;
    assert_mentions(&error, &["typo.txt: line 2, column 3", "`DescriptorTabel`"]);
    assert!(!desk.path("out").exists());

    let text = format!("CBV(b2), UAV(u0, space=65000), {OWN}");
    desk.write("whole.txt", &text);
    desk.dxil_opt("pixel.dxil vertex.dxil --set-root-signature whole.txt -o out --report report")
        .arg(COUNT)
        .succeeds();
    assert_eq!(desk.report("report")[0]["instrumentation"][0]["root_parameter_index"], 1);
    msdxc::assert_valid(&["out/pixel.dxil", "out/vertex.dxil"].map(|it| desk.path(it)));
    for file in ["out/pixel.dxil", "out/vertex.dxil"] {
        assert_eq!(printed(&desk, file), format!("{text}\n"));
    }
}

#[test]
fn sign_writes_the_checksum_and_nothing_else() {
    let desk = Desk::new();
    desk.dxil_opt("pixel.dxil --emit-root-signature -o root.bin").succeeds();
    for name in ["vertex.dxil", "root.bin"] {
        let mut original = desk.read(name);
        original.extend(b"padding");
        for digest in [0, 7] {
            let mut unsigned = original.clone();
            unsigned[4..20].fill(digest);
            desk.write("unsigned", unsigned);
            desk.dxil_opt("unsigned --sign -Werror -o signed --report report").succeeds();
            assert!(desk.read("signed") == original, "{name}");
            assert_eq!(desk.report("report")[0]["status"], "changed");
        }
    }

    // An engine patches the root flags.
    let mut patched = desk.read("pixel.dxil");
    let part = Container::parse(&patched).unwrap().part(FourCc::RTS0).unwrap().to_vec();
    let start = patched.windows(part.len()).position(|it| it == part).unwrap();
    patched[start + 20] ^= 1;
    assert_eq!(Checksum::of(&patched), Ok(Checksum::Wrong));
    desk.write("patched.dxil", &patched);
    desk.dxil_opt("patched.dxil --sign -o patched.dxil").succeeds();
    assert!(desk.read("patched.dxil")[20..] == patched[20..]);
    msdxc::assert_valid(&[desk.path("patched.dxil")]);
}
