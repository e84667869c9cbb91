//! Folding gives what the GPU computes, also where LLVM would call the result undefined.

use super::builds;
use crate::job::{Job, assert_same, is_close};
use crate::shader::Shader;

/// Each expression's bits when the constants are bound, and when they are baked in.
/// Also returns the baked shader's listing.
fn bound_and_baked(expressions: &[&str], x: f32, n: i32) -> ([Vec<u32>; 2], String) {
    let stores =
        expressions.iter().enumerate().map(|(at, it)| format!("results[{at}] = asuint({it});"));
    let text = format!(
        "cbuffer Values : register(b0) {{ float x; int n; uint u; uint zero; }};
         RWStructuredBuffer<uint> results : register(u0);
         [numthreads(1, 1, 1)] void main() {{ {} }}",
        String::from_iter(stores)
    );
    let shader = Shader::from_hlsl("-T cs_6_0", &text);
    let baked = shader.through(&format!("specialize<x={x:?};n={n};u={};zero=0>", n as u32));
    let job = Job::new().zeroed("u0", 4 * expressions.len());
    let bound = job.clone().buffer("b0", &[x.to_bits(), n as u32, n as u32, 0]).run(&[&shader]);
    ([bound.read("u0"), job.run(&[&baked]).read("u0")], baked.disassembly())
}

#[test]
fn integer_operations_fold_exactly() {
    let expressions = [
        "countbits(u)",
        "firstbithigh(u)",
        "firstbithigh(n)",
        "firstbitlow(u)",
        "reversebits(u)",
        "min(n, 3)",
        "max(n, 3)",
        "min(u, 3u)",
        "max(u, 3u)",
        "abs(n)",
        "mad(n, n, 7)",
        "u / 7",
        "n * 1103515245 >> 3",
        "f16tof32(0x3555 + zero)",
        "f32tof16(x)",
        "int(x)",
    ];
    for n in [0, 1, 44, -1, -300, i32::MAX] {
        let ([bound, baked], listing) = bound_and_baked(&expressions, -2.5, n);
        assert_same(&baked, &bound, &format!("n = {n}"));
        assert!(!listing.contains("dx.op.unary") && !listing.contains("dx.op.binary"), "{listing}");
    }
}

#[test]
fn float_operations_fold_closely() {
    let expressions = [
        "abs(x)",
        "saturate(x)",
        "sin(x)",
        "cos(x)",
        "tan(x)",
        "atan(x)",
        "asin(x / 4)",
        "acos(x / 4)",
        "sinh(x)",
        "cosh(x)",
        "tanh(x)",
        "exp2(x)",
        "log2(abs(x))",
        "sqrt(abs(x))",
        "rsqrt(abs(x))",
        "frac(x)",
        "round(x)",
        "floor(x)",
        "ceil(x)",
        "trunc(x)",
        "min(x, 1)",
        "max(x, 1)",
        "mad(x, x, 3)",
        "dot(float3(x, 1, 2), float3(3, x, x))",
        "float(isnan(x))",
        "float(isfinite(x))",
    ];
    for x in [0.375, -1.25, 2.5] {
        let ([bound, baked], listing) = bound_and_baked(&expressions, x, 0);
        for ((bound, baked), expression) in bound.into_iter().zip(baked).zip(expressions) {
            let [bound, baked] = [bound, baked].map(f32::from_bits);
            // The GPU's inverse sine is the least exact, to about 3e-4.
            assert!(
                is_close(1.0 + (baked - bound) / 8.0, 1.0),
                "{expression} at {x}: {baked}, not {bound}"
            );
        }
        assert!(!listing.contains("dx.op.unary") && !listing.contains("dx.op.dot"), "{listing}");
    }
}

#[test]
fn what_llvm_leaves_undefined_keeps_its_meaning() {
    let expressions =
        ["u / zero", "u % zero", "uint(x)", "int(x * 1e20)", "log2(1 / float(zero))", "sqrt(x)"];
    let ([bound, baked], _) = bound_and_baked(&expressions, -2.5, 9);
    assert_same(&baked[..2], &[u32::MAX; 2], "a division by zero");
    assert_same(&bound[..2], &baked[..2], "a division by zero");
    assert_same(&baked[4..5], &bound[4..5], "the logarithm of infinity");
    assert!(f32::from_bits(baked[5]).is_nan());
}

#[test]
fn signed_arithmetic_wraps() {
    let text = "
        RWStructuredBuffer<int> words : register(u0);
        [numthreads(1, 1, 1)]
        void main() { int small = words[0] & 0xffff; words[0] = (small * 1103515245) >> 8; }";
    let expected = (12345_i32.wrapping_mul(1_103_515_245) >> 8) as u32;
    let shader = Shader::from_hlsl("-T cs_6_0 -Od", text);
    assert_same(&Job::new().buffer("u0", &[12345]).run(&[&shader]).read("u0"), &[expected], text);
}

#[test]
fn a_loop_with_several_exits_unrolls() {
    let text = "
        RWStructuredBuffer<uint4> rows : register(u0);
        RWStructuredBuffer<uint> banks[2] : register(u1);
        groupshared uint slots[4];
        [numthreads(1, 1, 1)]
        void main() {
          uint4 row;
          uint last;
          for (uint i = 0; i < 3; ++i) {
            last = i;
            row = rows[i];
            slots[i] = row.y;
            if (row.x > 5) break;
          }
          banks[last & 1][0] = row.z + slots[last];
        }";
    let job = Job::new()
        .buffer("u0", &[1, 2, 3, 0, 9, 20, 300, 0, 4, 5, 6, 0])
        .zeroed("u1", 4)
        .zeroed("u2", 4);
    for shader in builds("-T cs_6_6", text) {
        assert_same(&job.run(&[&shader]).read("u2"), &[320], text);
    }
}
