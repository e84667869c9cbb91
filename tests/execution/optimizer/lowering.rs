//! What `legalize` makes of LLVM's instructions computes what LLVM defines them to.

use crate::job::{Job, assert_same};
use crate::shader::Shader;

const NUMBERS: [u32; 12] = [
    0,
    1,
    5,
    0x7f,
    0x80,
    0x1ff,
    0x8000,
    0x1234_5678,
    0x7fff_ffff,
    0x8000_0000,
    0xffff_ff85,
    u32::MAX,
];

/// A compute shader in which `body` makes `%result` of the words `%a` and `%b`.
fn shader(body: &str, declarations: &str) -> String {
    format!(
        r#"target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"
%dx.types.Handle = type {{ i8* }}
%dx.types.ResRet.i32 = type {{ i32, i32, i32, i32, i32 }}
%struct.RWByteAddressBuffer = type {{ i32 }}
define void @main() {{
entry:
  %words = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 0, i1 false)
  %thread = call i32 @dx.op.threadId.i32(i32 93, i32 0)
  %at = shl i32 %thread, 3
  %pair = call %dx.types.ResRet.i32 @dx.op.bufferLoad.i32(i32 68, %dx.types.Handle %words, i32 %at, i32 undef)
  %a = extractvalue %dx.types.ResRet.i32 %pair, 0
  %b = extractvalue %dx.types.ResRet.i32 %pair, 1
  {body}
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %words, i32 %at, i32 undef, i32 %result, i32 undef, i32 undef, i32 undef, i8 1)
  ret void
}}
{declarations}
declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1) nounwind readonly
declare i32 @dx.op.threadId.i32(i32, i32) nounwind readnone
declare %dx.types.ResRet.i32 @dx.op.bufferLoad.i32(i32, %dx.types.Handle, i32, i32) nounwind readonly
declare void @dx.op.bufferStore.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i8) nounwind
{METADATA}"#
    )
}

const METADATA: &str = r#"!dx.version = !{!0}
!dx.valver = !{!1}
!dx.shaderModel = !{!2}
!dx.resources = !{!3}
!dx.entryPoints = !{!4}
!0 = !{i32 1, i32 0}
!1 = !{i32 1, i32 8}
!2 = !{!"cs", i32 6, i32 0}
!3 = !{null, !{!5}, null, null}
!4 = !{void ()* @main, !"main", null, !3, !{i32 4, !{i32 1, i32 1, i32 1}}}
!5 = !{i32 0, %struct.RWByteAddressBuffer* undef, !"", i32 0, i32 0, i32 1, i32 11, i1 false, i1 false, i1 false, null}"#;

#[track_caller]
fn assert_computes(body: &str, declarations: &str, model: impl Fn(u32, u32) -> u32) {
    let pairs: Vec<_> = NUMBERS.iter().flat_map(|&a| NUMBERS.map(|b| [a, b])).collect();
    let expected: Vec<_> = pairs.iter().flat_map(|&[a, b]| [model(a, b), b]).collect();
    let lowered = Shader::from_llvm(&shader(body, declarations), "legalize");
    let results = Job::new().with("dispatch", pairs.len()).buffer("u0", &pairs).run(&[&lowered]);
    assert_same(&results.read("u0"), &expected, body);
}

/// `arguments` may name `%x` and `%y`, which are `%a` and `%b` cut down to the type `T`.
#[track_caller]
fn assert_intrinsic(name: &str, bits: u32, arguments: &str, model: impl Fn(u32, u32) -> u32) {
    let (narrow, widen) = if bits == 32 { ("bitcast", "bitcast") } else { ("trunc", "zext") };
    let types: Vec<_> = arguments.split(", ").map(|it| it.split(' ').next().unwrap()).collect();
    let body = format!(
        "%x = {narrow} i32 %a to T\n%y = {narrow} i32 %b to T
         %z = call T @llvm.{name}.T({arguments})\n%result = {widen} T %z to i32"
    );
    let declaration = format!("declare T @llvm.{name}.T({})", types.join(", "));
    let [body, declaration] = [body, declaration].map(|it| it.replace('T', &format!("i{bits}")));
    assert_computes(&body, &declaration, model);
}

macro_rules! intrinsics {
    ($test:ident, $unsigned:ty, $signed:ty) => {
        #[test]
        fn $test() {
            type Model = fn($unsigned, $unsigned) -> $unsigned;
            let (one, two, flag, three) =
                ("T %x", "T %x, T %y", "T %x, i1 false", "T %x, T %y, T %y");
            let cases: [(&str, &str, Model); 15] = [
                ("umin", two, |x, y| x.min(y)),
                ("umax", two, |x, y| x.max(y)),
                ("smin", two, |x, y| (x as $signed).min(y as _) as _),
                ("smax", two, |x, y| (x as $signed).max(y as _) as _),
                ("abs", flag, |x, _| (x as $signed).unsigned_abs()),
                ("uadd.sat", two, |x, y| x.saturating_add(y)),
                ("usub.sat", two, |x, y| x.saturating_sub(y)),
                ("sadd.sat", two, |x, y| (x as $signed).saturating_add(y as _) as _),
                ("ssub.sat", two, |x, y| (x as $signed).saturating_sub(y as _) as _),
                ("fshr", "T %x, T %x, T %y", |x, y| x.rotate_right(y.into())),
                ("fshl", three, |x, y| {
                    let joined = u64::from(x) << <$unsigned>::BITS | u64::from(y);
                    (joined << (u32::from(y) % <$unsigned>::BITS) >> <$unsigned>::BITS) as _
                }),
                ("bitreverse", one, |x, _| x.reverse_bits()),
                ("ctpop", one, |x, _| x.count_ones() as _),
                ("ctlz", flag, |x, _| x.leading_zeros() as _),
                ("cttz", flag, |x, _| x.trailing_zeros() as _),
            ];
            for (name, arguments, model) in cases {
                assert_intrinsic(name, <$unsigned>::BITS, arguments, |a, b| {
                    model(a as _, b as _).into()
                });
            }
        }
    };
}
intrinsics!(intrinsics_of_words, u32, i32);
intrinsics!(intrinsics_of_bytes, u8, i8);

#[test]
fn bytes_are_swapped() {
    assert_intrinsic("bswap", 32, "T %x", |a, _| a.swap_bytes());
}

#[test]
fn overflow_is_detected() {
    type Model = fn(u32, u32) -> bool;
    let cases: [(&str, Model); 6] = [
        ("uadd", |a, b| a.checked_add(b).is_none()),
        ("usub", |a, b| a.checked_sub(b).is_none()),
        ("umul", |a, b| a.checked_mul(b).is_none()),
        ("sadd", |a, b| (a as i32).checked_add(b as i32).is_none()),
        ("ssub", |a, b| (a as i32).checked_sub(b as i32).is_none()),
        ("smul", |a, b| (a as i32).checked_mul(b as i32).is_none()),
    ];
    for (name, model) in cases {
        let function = format!("{{ i32, i1 }} @llvm.{name}.with.overflow.i32");
        let body = format!(
            "%both = call {function}(i32 %a, i32 %b)
             %overflows = extractvalue {{ i32, i1 }} %both, 1\n%result = zext i1 %overflows to i32"
        );
        assert_computes(&body, &format!("declare {function}(i32, i32)"), |a, b| model(a, b).into());
    }
}

#[test]
fn odd_widths_wrap_and_keep_their_signs() {
    let body = "%x = trunc i32 %a to i9\n%y = trunc i32 %b to i9
        %sum = add i9 %x, %y\n%half = ashr i9 %sum, 1\n%third = sdiv i9 %x, 3
        %is.less = icmp slt i9 %x, %y\n%choice = select i1 %is.less, i9 %half, i9 %third
        %tag = trunc i9 %y to i2
        switch i2 %tag, label %end [ i2 -1, label %odd ]
      odd:\n%negated = sub i9 0, %choice\nbr label %end
      end:\n%z = phi i9 [ %choice, %entry ], [ %negated, %odd ]\n%result = sext i9 %z to i32";
    let signed = |x: i32| x << 23 >> 23;
    assert_computes(body, "", |a, b| {
        let (x, y) = (signed(a as i32), signed(b as i32));
        let choice = if x < y { signed(x + y) >> 1 } else { x / 3 };
        signed(if b & 3 == 3 { -choice } else { choice }) as u32
    });
}

#[test]
fn vectors_tables_freeze_and_fneg_are_lowered() {
    let body = "%first = insertelement <2 x i32> poison, i32 %a, i32 0
        %both = insertelement <2 x i32> %first, i32 %b, i32 1
        %masked = and <2 x i32> %both, <i32 3, i32 255>
        %index = extractelement <2 x i32> %masked, i32 0\n%fixed = freeze i32 %index
        %address = getelementptr [4 x i32], [4 x i32]* @table, i32 0, i32 %fixed
        %entry.value = load i32, i32* %address
        %low = extractelement <2 x i32> %masked, i32 1\n%sum = add i32 %low, %entry.value
        %real = uitofp i32 %sum to float\n%negated = fneg float %real
        %result = bitcast float %negated to i32";
    let table = "@table = private unnamed_addr constant [4 x i32] [i32 7, i32 11, i32 13, i32 17]";
    assert_computes(body, table, |a, b| {
        (-(([7, 11, 13, 17][a as usize & 3] + (b & 255)) as f32)).to_bits()
    });
}

#[test]
fn long_integers_do_without_64_bits() {
    let body = "%x = zext i32 %a to i64\n%y = sext i32 %b to i64\n%high = shl i64 %y, 29
        %z = xor i64 %x, %high\n%product = mul i64 %z, %y\n%count = and i64 %x, 63
        %shifted = ashr i64 %product, %count\n%is.less = icmp slt i64 %product, %z
        %narrow = trunc i64 %product to i40\n%third = ashr i40 %narrow, 9\n%wide = sext i40 %third to i64
        %choice = select i1 %is.less, i64 %shifted, i64 %wide\n%upper = lshr i64 %choice, 32
        %both = add i64 %upper, %choice\n%result = trunc i64 %both to i32";
    assert!(!Shader::from_llvm(&shader(body, ""), "legalize").disassembly().contains("i64 %"));
    assert_computes(body, "", |a, b| {
        let (x, y) = (i64::from(a), i64::from(b as i32));
        let z = x ^ y << 29;
        let product = z.wrapping_mul(y);
        let choice = if product < z { product >> (x & 63) } else { product << 24 >> 33 };
        ((choice >> 32) as u32).wrapping_add(choice as u32)
    });
}

#[test]
fn lanes_are_reduced_and_regrouped() {
    let body = "%word = bitcast i32 %a to <4 x i8>\n%other = bitcast i32 %b to <4 x i8>
        %tests = icmp ult <4 x i8> %word, %other\n%nibble = bitcast <4 x i1> %tests to i4
        %mask = zext i4 %nibble to i32\n%lanes = zext <4 x i8> %word to <4 x i32>
        %sum = call i32 @llvm.vector.reduce.add.v4i32(<4 x i32> %lanes)
        %most = call i32 @llvm.vector.reduce.umax.v4i32(<4 x i32> %lanes)
        %order = call i32 @llvm.scmp.i32.i32(i32 %a, i32 %b)
        %p = shl i32 %sum, 4\n%q = shl i32 %most, 16\n%r = shl i32 %order, 24
        %s = or i32 %mask, %p\n%t = or i32 %q, %r\n%u = or i32 %s, %t
        %first = call i32 @llvm.experimental.cttz.elts.i32.v4i1(<4 x i1> %tests, i1 false)
        %result = add i32 %u, %first";
    let declarations = "declare i32 @llvm.vector.reduce.add.v4i32(<4 x i32>)
        declare i32 @llvm.vector.reduce.umax.v4i32(<4 x i32>)
        declare i32 @llvm.experimental.cttz.elts.i32.v4i1(<4 x i1>, i1)
        declare i32 @llvm.scmp.i32.i32(i32, i32)";
    assert_computes(body, declarations, |a, b| {
        let [x, y] = [a, b].map(|it| it.to_le_bytes().map(u32::from));
        let mask: u32 = (0..4).map(|lane| u32::from(x[lane] < y[lane]) << lane).sum();
        let order = (a as i32).cmp(&(b as i32)) as u32;
        let all = mask | x.iter().sum::<u32>() << 4 | x.iter().max().unwrap() << 16 | order << 24;
        all + mask.trailing_zeros().min(4)
    });
}

#[test]
fn floats_are_classified() {
    use std::num::FpCategory::*;
    let test = |bit: u32| {
        format!(
            "%is{bit} = call i1 @llvm.is.fpclass.f32(float %x, i32 {0})
             %sum{1} = select i1 %is{bit}, i32 {bit}, i32 %sum{bit}\n",
            1 << bit,
            bit + 1
        )
    };
    let tests = String::from_iter((0..10).map(test));
    // Flipping the exponent turns zeros and denormals into infinities and NaNs.
    let body = format!(
        "%odd = and i32 %b, 1\n%flip = mul i32 %odd, 2139095040\n%bits = xor i32 %a, %flip
         %x = bitcast i32 %bits to float\n%sum0 = add i32 99, 0\n{tests}%result = add i32 %sum10, 0"
    );
    assert_computes(&body, "declare i1 @llvm.is.fpclass.f32(float, i32)", |a, b| {
        let x = f32::from_bits(a ^ ((b & 1) * 0x7f80_0000));
        let Some(rank) =
            [Zero, Subnormal, Normal, Infinite].iter().position(|&it| it == x.classify())
        else {
            return x.to_bits() >> 22 & 1;
        };
        if x.is_sign_negative() { 5 - rank as u32 } else { 6 + rank as u32 }
    });
}

#[test]
fn overlapping_moves_go_either_way() {
    let store = |at: u32| {
        format!(
            "%p{at} = getelementptr [8 x i32], [8 x i32]* %array, i32 0, i32 {at}
             store i32 {at}, i32* %p{at}\n"
        )
    };
    let body = format!(
        "%array = alloca [8 x i32]\n{}%bytes = bitcast [8 x i32]* %array to i8*
         %x = and i32 %a, 4\n%y = and i32 %b, 4\n%length = add i32 %x, 16
         %to = getelementptr i8, i8* %bytes, i32 %x\n%from = getelementptr i8, i8* %bytes, i32 %y
         call void @llvm.memmove.p0i8.p0i8.i32(i8* %to, i8* %from, i32 %length, i1 false)
         %result = load i32, i32* %p3",
        String::from_iter((0..8).map(store))
    );
    let declaration = "declare void @llvm.memmove.p0i8.p0i8.i32(i8*, i8*, i32, i1)";
    assert_computes(&body, declaration, |a, b| 3 + (b & 4) / 4 - (a & 4) / 4);
}
