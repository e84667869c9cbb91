//! Floating-point numbers keep Direct3D's rules, where LLVM has IEEE's.

use super::case::assert_leaves;

const SQUARES: &str = "
    cbuffer C : register(b0) { float scale; float tiny; };
    [numthreads(1, 1, 1)] void main() {
      precise float square = scale * scale;
      o[0] = asuint(square);
      o[1] = square > 0;
      o[2] = asuint((o[2] ? scale : 2 * scale) * (scale / 2));
      o[3] = tiny > 0;
      o[4] = asuint(tiny);
    }";

#[test]
fn denormals_are_flushed_by_arithmetic_and_only_by_that() {
    for arguments in ["-T cs_6_2 -denorm ftz", "-T cs_6_0 -Od"] {
        let passes = "specialize<scale=1e-20;tiny=0x5>";
        assert_leaves(arguments, SQUARES, passes, &[9; 5], &[0, 0, 0, 0, 5]);
    }
}

#[test]
fn operations_flush_denormals_too() {
    let text = "
        cbuffer C : register(b0) { float scale; float tiny; };
        [numthreads(1, 1, 1)] void main() {
          precise float exact = mad(scale, scale, tiny);
          o[0] = asuint(exact);
          o[1] = asuint(dot(scale.xx, scale.xx));
          o[2] = asuint(sqrt(tiny));
          o[3] = asuint(ceil(tiny));
          o[4] = asuint(log2(tiny));
        }";
    let after = [0, 0, 0, 0, f32::NEG_INFINITY.to_bits()];
    assert_leaves(
        "-T cs_6_2 -denorm ftz",
        text,
        "specialize<scale=1e-20;tiny=0x5>",
        &[9; 5],
        &after,
    );
}

#[test]
fn denormals_are_kept_on_request() {
    let text = SQUARES.replace("(o[2] ? scale : 2 * scale)", "scale");
    let square = 1e-20_f32 * 1e-20;
    let after = [square.to_bits(), 1, (1e-20_f32 * 0.5e-20).to_bits(), 1, 5];
    let passes = "specialize<scale=1e-20;tiny=0x5>";
    assert_leaves("-T cs_6_2 -denorm preserve", &text, passes, &[9; 5], &after);
}

#[test]
fn a_product_with_one_stays_where_it_must_flush() {
    let text = "
        cbuffer C : register(b0) { float scale; };
        [numthreads(1, 1, 1)] void main() { o[0] = asuint(asfloat(o[0]) * scale); }";
    let two = [2_f32.to_bits()];
    let listing = assert_leaves("-T cs_6_2 -denorm ftz", text, "specialize<scale=1>", &two, &two);
    assert!(listing.contains("fmul fast"), "{listing}");
}

#[test]
fn narrowing_to_half_goes_toward_zero() {
    let text = "
        cbuffer C : register(b0) { float4 wide; };
        [numthreads(1, 1, 1)] void main() {
          precise half4 narrow = (half4)wide;
          [unroll] for (uint i = 0; i < 4; ++i) o[i] = asuint16(narrow[i]);
        }";
    let passes = "specialize<wide=70000,-1e9,1.0009,-0.25>";
    let after = [0x7BFF, 0xFBFF, 0x3C00, 0xB400];
    assert_leaves("-T cs_6_2 -enable-16bit-types", text, passes, &[0; 4], &after);
}

#[test]
fn factors_are_not_merged_into_a_denormal() {
    let text = "
        cbuffer C : register(b0) { half a; half b; };
        [numthreads(1, 1, 1)] void main() {
          half x = (half)asfloat(o[0]) * a;
          o[1] = asuint16(x);
          o[2] = asuint16(x * b);
        }";
    let factor = half::f16::from_f32(0.0002);
    let (start, once) = (60000_f32.to_bits(), half::f16::from_f32(60000.0) * factor);
    let after = [start, once.to_bits().into(), (once * factor).to_bits().into()];
    let passes = "specialize<a=0.0002;b=0.0002>";
    assert_leaves("-T cs_6_2 -enable-16bit-types", text, passes, &[start, 0, 0], &after);
}

#[test]
fn a_precise_division_is_left_to_the_gpu() {
    let text = "
        cbuffer C : register(b0) { float a; float b; };
        [numthreads(1, 1, 1)] void main() {
          precise float quotient = a / b;
          o[0] = asuint(quotient);
        }";
    let listing =
        assert_leaves("-T cs_6_0", text, "specialize<a=3;b=4>", &[0], &[0.75_f32.to_bits()]);
    assert!(listing.contains("fdiv float 3.000000e+00, 4.000000e+00"), "{listing}");
}

#[test]
fn a_select_passes_bits_on_unchanged() {
    let text = "
        [numthreads(1, 1, 1)] void main() {
          float v = asfloat(o[2]), s = asfloat(o[3]);
          bool isFloat = o[4] == 1;
          float product = v * s;
          o[0] = asuint(isFloat ? product : v);
          uint sum = asuint(v + s), same = asuint(v);
          o[1] = isFloat ? sum : same;
        }";
    let two = 2_f32.to_bits();
    for arguments in ["-T cs_6_0", "-T cs_6_0 -Od"] {
        assert_leaves(arguments, text, "optimize", &[0, 0, 7, two, 0], &[7, 7, 7, two, 0]);
    }
}

#[test]
fn a_loop_that_counts_in_floats_still_unrolls() {
    let text = "
        cbuffer C : register(b0) { float most; };
        [numthreads(1, 1, 1)] void main() { for (float x = most; x > 0; x -= 1) o[uint(x) - 1] = 7; }";
    let listing =
        assert_leaves("-T cs_6_0", text, "specialize<most=2>,loop-unroll", &[0; 3], &[7, 7, 0]);
    assert!(!listing.contains("phi"), "{listing}");
}
