//! `dxil-decode mesh` on short, mismatched and garbled input.

use std::fs;

use dxil_opt::{Emit, Pipeline, Settings};

use crate::mesh::{QUAD, SHADER, all, bench, buffer, pix_quad};
use crate::{Bench, bytes};

const CHECKSUM_OFFSET: usize = 4;

#[test]
fn a_wrong_record_is_named_by_its_offset() {
    let faults = [
        (vec![9, 0, 0, 0, 0, 0, 0], "a record should start here, but 0x9 is no record's tag"),
        (vec![0; 8], "no record starts here, but the counter reports 572 bytes"),
        (vec![3, 0, 0, 0], "the record needs 32 bytes, but the counter leaves it 16"),
        (
            vec![3, 0, 0, 5, 0, 0, 0, 0],
            "the shader has no vertex output with signature id 5, row 0, column 0",
        ),
        (
            vec![3, 0, 0, 1, 1, 0, 0, 0],
            "the shader has no vertex output with signature id 1, row 1, column 0",
        ),
        (
            vec![3, 0, 0, 1, 0, 2, 0, 0],
            "the shader has no vertex output with signature id 1, row 0, column 2",
        ),
        (vec![3, 0, 0, 1 << 16, 0, 0, 0, 0], "no shader has signature id 65536"),
        (vec![2, 0, 0, 1, 0, 0, 0, 0], "the record's type is i32, but TEXCOORD0 is float"),
        (
            vec![3, 0, 0, 0, 0, 0, 0, !0],
            "as0_group0 writes vertex 4294967295, but the shader declares 4",
        ),
        (vec![1, 0, 0, 2, 0, 1, 2], "as0_group0 writes primitive 2, but the shader declares 2"),
        (all(6, [4, 2, 0, 0]), "this `all` record follows `pix` records"),
        (all(0x16, [0; 4]), "a record should start here, but 0x4d530116 is no record's tag"),
        (all(0x206, [0; 4]), "the record has version 3; this release reads version 1"),
    ];
    for (record, message) in faults {
        let bench = bench("record", QUAD, &[pix_quad(0, 0.), vec![record]].concat());
        bench.assert_fails(SHADER, &format!("buffer.bin: at byte 0x21c: {message}"));
    }
}

#[test]
fn a_buffer_shorter_than_uav_size_is_refused() {
    let whole = bytes(&buffer(&pix_quad(0, 0.), 4096));
    let long = bytes(&buffer(&vec![pix_quad(0, 0.); 100].concat(), 1 << 20));
    let misplaced = "at byte 0x0: data follows the 0 bytes that the counter at byte";
    let faults = [
        (&whole[..0], "at byte 0x0: the buffer cannot end here"),
        (&whole[..1000], "at byte 0x3e8: the buffer cannot end here"),
        (&whole[..whole.len() - 1], "at byte 0x10ffc: the buffer ends inside a 32-bit word"),
        (&whole[..whole.len() - 1024], misplaced),
        // Its last word that is not zero could pass for a counter.
        (&long[..1 << 19], misplaced),
    ];
    for (buffer, message) in faults {
        Bench::new("mesh", "length", buffer).with_shader(QUAD).assert_fails(SHADER, message);
    }
}

#[test]
fn a_garbled_counter_is_refused() {
    let faults = [
        (541, "at byte 0x9000: the counter, 541, is not a multiple of 4"),
        (32, "at byte 0x20: data follows the 32 bytes that the counter at byte 0x9000 reports"),
        (0xffff_fff0, "at byte 0x21c: no record starts here"),
    ];
    for (counter, message) in faults {
        let mut words = buffer(&pix_quad(0, 0.), 4096);
        words[0x9000 / 4] = counter;
        Bench::new("mesh", "counter", &bytes(&words))
            .with_shader(QUAD)
            .assert_fails(SHADER, message);
    }
}

#[test]
fn a_shader_that_cannot_have_written_it_is_named() {
    let bench = bench("shader", "mesh-output/payload_as.hlsl", &pix_quad(0, 0.));
    bench.assert_fails(SHADER, "shader.dxil: this amplification shader has no mesh entry point");
    bench.assert_fails("--shader buffer.bin", "buffer.bin: ");
    bench.assert_fails("--shader absent.dxil", "absent.dxil: ");

    let bench = bench.with_shader(QUAD);
    let mut damaged = bench.read("shader.dxil");
    damaged[CHECKSUM_OFFSET] ^= 1;
    fs::write(bench.folder.join("shader.dxil"), damaged).unwrap();
    bench.assert_fails(SHADER, "shader.dxil: the container is damaged: its checksum is wrong");
}

#[test]
fn damaged_bitcode_never_kills_the_decoder() {
    let bench = bench("bitcode", QUAD, &pix_quad(0, 0.));
    let mut settings = Settings::default();
    settings.emit = Emit::Bitcode;
    let bitcode = Pipeline::default().run(&bench.read("shader.dxil"), &settings).unwrap().bytes;
    let mut refusals = 0;
    for place in (8..bitcode.len()).step_by(23) {
        let mut damaged = bitcode.clone();
        damaged[place] ^= 0x55;
        fs::write(bench.folder.join("shader.dxil"), damaged).unwrap();
        let output = bench.decode(SHADER).output().unwrap();
        assert!(matches!(output.status.code(), Some(0 | 1)), "byte {place}: {output:?}");
        refusals += usize::from(!output.status.success());
    }
    assert!(refusals > 0);
}
