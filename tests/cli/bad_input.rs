//! Bad files exit with 1 and wrong calls with 2; both name the cause and write nothing.

use dxil_opt::container::{Container, FourCc, Part};

use crate::support::{Run, assert_mentions};
use crate::{COUNT, Desk};

#[test]
fn a_bad_file_is_named_with_its_cause() {
    let desk = Desk::new();
    let good = desk.read("pixel.dxil");
    let mut outside = good.clone();
    outside[32..36].copy_from_slice(&u32::MAX.to_le_bytes());
    let legacy = Container::from_iter([Part { name: FourCc::SHEX, data: vec![0; 8] }]);
    let cases: [(&str, &[u8], &str); 7] = [
        ("truncated.dxil", &good[..good.len() / 2], "truncated"),
        ("outside.dxil", &outside, "outside the file"),
        ("legacy.cso", &legacy.to_bytes(), "shader model 5"),
        ("partless.dxil", &Container::default().to_bytes(), "no DXIL part"),
        ("empty.dxil", b"", "empty"),
        ("picture.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "container"),
        ("typo.ll", b"define void @main() {\n  retrun void\n}\n", "line 2, column 3"),
    ];
    for (name, contents, cause) in cases {
        desk.write(name, contents);
        for passes in [COUNT, "-passes="] {
            let stderr = desk.dxil_opt("-o out.dxil").args([name, passes]).exits_with(1).stderr;
            assert_mentions(&stderr, &[&format!("error: {name}: "), cause]);
            assert!(!desk.path("out.dxil").exists(), "{name}");
        }
    }
}

#[test]
fn a_missing_file_is_named() {
    let stderr = Desk::new().dxil_opt("absent.dxil -S").exits_with(1).stderr;
    assert_mentions(&stderr, &["absent.dxil: cannot read: No such file"]);
}

#[test]
fn a_failure_keeps_the_earlier_output() {
    let desk = Desk::new();
    desk.write("out.dxil", "earlier");
    let stderr = desk.dxil_opt("vertex.dxil -o out.dxil").arg(COUNT).exits_with(1).stderr;
    assert_mentions(&stderr, &["vertex.dxil: ", "pixel-hit", "vertex shader"]);
    assert_eq!(desk.read("out.dxil"), b"earlier");
}

#[test]
fn a_wrong_checksum_draws_a_warning() {
    let desk = Desk::new();
    let mut bytes = desk.read("pixel.dxil");
    bytes[4] ^= 1;
    desk.write("stale.dxil", bytes);
    let stderr = desk.dxil_opt("stale.dxil -o out.dxil").arg(COUNT).succeeds().stderr;
    assert_mentions(&stderr, &["warning: stale.dxil: ", "checksum"]);
    assert_eq!(desk.read("out.dxil"), desk.counted());
}

#[test]
fn limits_are_refused_by_name() {
    let desk = Desk::new();
    std::fs::File::create(desk.path("huge.dxil")).unwrap().set_len(1 << 40).unwrap();
    let stderr = desk.dxil_opt("huge.dxil -S").exits_with(1).stderr;
    std::fs::remove_file(desk.path("huge.dxil")).unwrap();
    assert_mentions(&stderr, &["huge.dxil: larger than the size limit of 256 MiB"]);

    let stderr = desk.shell("dxil-opt -S --max-size 1 < <(yes)").exits_with(1).stderr;
    assert_mentions(&stderr, &["<stdin>: larger than the size limit of 1 MiB"]);

    let stderr = desk.dxil_opt("pixel.dxil -S --max-memory 1").exits_with(1).stderr;
    assert_mentions(&stderr, &["pixel.dxil: needs more than the memory limit of 1 MiB"]);
}

#[test]
fn endless_nesting_is_an_error_and_not_a_signal() {
    let desk = Desk::new();
    let depth = 2_000_000;
    desk.write("deep.ll", format!("%deep = type {}i8{}", "{".repeat(depth), "}".repeat(depth)));
    let stderr = desk.dxil_opt("deep.ll -S").exits_with(1).stderr;
    assert_mentions(&stderr, &["error: deep.ll: ", "nest"]);
}

#[test]
fn a_wrong_call_is_explained_before_anything_is_written() {
    let desk = Desk::new();
    desk.copy("pixel.dxil", "other/pixel.dxil");
    desk.write("loop.rsp", "@loop.rsp");
    desk.write("quote.rsp", "'pixel.dxil");
    let before = desk.files("");
    for (arguments, cause) in [
        ("pixel.dxil -o out -passes=pixel-hti", "pixel-hit"),
        ("pixel.dxil -o out -passes=pixel-hit<rt-widht=1;num-pixels=1>", "rt-width"),
        ("pixel.dxil -o out -passes=pixel-hit<rt-width=-1;num-pixels=1>", "rt-width"),
        ("pixel.dxil -o out -hlsl-dxil-reduce-msaa", "hlsl-dxil-reduce-msaa-to-single"),
        ("pixel.dxil -o out -rewirte", "--rewrite"),
        ("pixel.dxil -o out --strip=debgu", "debug,reflection,root-signature,private"),
        ("pixel.dxil -o out -j0", "--jobs"),
        ("pixel.dxil -o out -S --emit-bitcode", "cannot be used with"),
        ("pixel.dxil -o out -pf absent.txt", "absent.txt: cannot read"),
        ("pixel.dxil -o out @absent.rsp", "absent.rsp: cannot read"),
        ("@loop.rsp", "does one name itself"),
        ("@quote.rsp", "quote.rsp: the quote ' is not closed"),
        ("pixel.dxil vertex.dxil", "-o must name a folder"),
        ("other -o vertex.dxil", "-o must name a folder"),
        ("pixel.dxil - -o out", "standard input has no name"),
        ("pixel.dxil other -o out", "pixel.dxil and other/pixel.dxil would both be written"),
        ("pixel.dxil -o out --report out", "would both be written"),
        ("pixel.dxil -o out --report other/../pixel.dxil", "over the input pixel.dxil"),
        ("pixel.dxil -S --report -", "both go to standard output"),
    ] {
        assert_mentions(&desk.dxil_opt(arguments).exits_with(2).stderr, &[cause]);
        assert_eq!(desk.files(""), before, "{arguments}");
    }
}
