//! `specialize`: each value reaches exactly the loads of its own variable.
//!
//! The bound buffers hold none of the given values, so a load that was missed shows in the result.

use crate::job::Job;
use crate::shader::{Folder, Shader};
use crate::support::{Run, dxil_opt, msdxc};

/// Eight threads store `body`. Word `n` of each constant buffer holds the integer `n`.
struct Case {
    arguments: &'static str,
    declarations: &'static str,
    body: &'static str,
    values: String,
    expected: [u32; 8],
    /// What the code must no longer have.
    absent: &'static [&'static str],
}

fn case(
    declarations: &'static str,
    body: &'static str,
    values: impl Into<String>,
    expected: impl Fn(u32) -> u32,
) -> Case {
    let expected = std::array::from_fn(|thread| expected(thread as u32));
    let values = values.into();
    Case { arguments: "-T cs_6_6", declarations, body, values, expected, absent: &[] }
}

impl Case {
    fn without(self, absent: &'static [&'static str]) -> Self {
        Self { absent, ..self }
    }

    fn compiled(self, arguments: &'static str) -> Self {
        Self { arguments, ..self }
    }
}

fn list(values: impl IntoIterator<Item = u32>) -> String {
    Vec::from_iter(values.into_iter().map(|it| it.to_string())).join(",")
}

fn check(cases: &[Case]) {
    let source = |case: &Case| {
        let text = format!(
            "{} RWStructuredBuffer<uint> results : register(u0);
             [numthreads(8, 1, 1)] void main(uint t : SV_GroupIndex) {{ results[t] = {}; }}",
            case.declarations, case.body
        );
        (case.arguments, text)
    };
    let originals = Shader::from_hlsl_all(&Vec::from_iter(cases.iter().map(source)));
    let folder = Folder::new();
    let paths = Vec::from_iter((0..cases.len()).map(|index| folder.join(format!("{index}.dxil"))));
    for ((case, original), path) in cases.iter().zip(&originals).zip(&paths) {
        let passes = format!("-passes=specialize<{}>", case.values);
        dxil_opt().arg(original).arg(passes).arg("-o").arg(path).succeeds();
    }
    msdxc::assert_valid(&paths);
    let words = Vec::from_iter(0..2048_u32);
    let job = Job::new().zeroed("u0", 32).buffer("b0", &words).buffer("b1", &words);
    for ((case, path), listing) in cases.iter().zip(&paths).zip(msdxc::disassemble(&paths)) {
        let found = job.run_once(&[&Shader::at(path.clone())]).read::<u32>("u0");
        assert_eq!(found, case.expected, "{} of {}\n{listing}", case.body, case.declarations);
        let code = &listing[listing.find("\ndefine ").unwrap()..];
        for text in case.absent {
            assert!(!code.contains(text), "{} still has `{text}`:\n{code}", case.body);
        }
    }
}

#[test]
fn an_indexed_load_leaves_other_arrays_alone() {
    let large = "cbuffer C : register(b0) { uint4 palette[256]; uint4 bones[64]; };";
    let palette = format!("palette={}", list(5000..6024));
    let bones = format!("bones={}", list(5000..5256));
    let nested = "struct S { uint a[4]; uint b[4]; }; ConstantBuffer<S> s : register(b0);";
    let wide = "cbuffer C : register(b0) { uint mode[2]; uint64_t address[2]; };";
    let address = "uint(address[t & 1] >> 32) + mode[0]";
    check(&[
        case(large, "bones[t].y + palette[0].x", &palette, |t| 1025 + 4 * t + 5000)
            .without(&["select"]),
        case(large, "palette[t].y + bones[1].x", &bones, |t| 1 + 4 * t + 5004).without(&["select"]),
        case(nested, "s.b[t & 3] + s.a[1]", "a=70,80,90,60", |t| 16 + 4 * (t & 3) + 80)
            .without(&["select"]),
        case(wide, address, "mode=1,2", |t| 9 + 4 * (t & 1) + 1).without(&["select"]),
        case(wide, address, "b0+0=1;b0+16=2", |t| 9 + 4 * (t & 1) + 1)
            .compiled("-T cs_6_0 -Qstrip_reflect"),
    ]);
}

#[test]
fn an_indexed_load_finds_its_array_whatever_the_compiler_merged() {
    let arrays = "cbuffer C : register(b0) { uint a[4]; uint b[8]; };
        uint tail(uint t) { uint sum = 0; [loop] for (uint i = 4; i <= t; ++i) sum += b[i - 4]; return sum; }
        uint either(uint t) { [branch] if (t < 4) return a[t]; else return b[t - 4]; }
        uint both(uint t) { uint sum = 0; [loop] for (uint i = 0; i < 12; ++i) sum += i * t * (i < 4 ? a[i] : b[i - 4]); return sum; }";
    let values = format!("a=7,7,7,7;b={}", list(100..108));
    let apart = "cbuffer C : register(b0) { uint a[2]; uint b[8]; };";
    let chained = "cbuffer C : register(b0) { uint which; uint a[4]; };";
    let mixed = "struct S { uint4 a; uint b; uint c; }; cbuffer C : register(b0) { S s[8]; };";
    let floats = "cbuffer C : register(b0) { float2 a[8]; min16float b[8]; };";
    let halves = format!("a={};b={}", list(10..26), list(30..38));
    check(&[
        case(arrays, "t ? b[t - 1] : 0", &values, |t| if t > 0 { 99 + t } else { 0 }),
        case(arrays, "either(t)", &values, |t| if t < 4 { 7 } else { 96 + t }),
        case(arrays, "both(t)", &values, |t| t * (42 + (4..12).map(|i| i * (96 + i)).sum::<u32>())),
        case(arrays, "tail(t)", &values, |t| (4..=t).map(|i| 96 + i).sum()),
        case(arrays, "a[4 - (t % 4 + 1)] + b[7 - t]", &values, |t| 7 + 107 - t),
        case(arrays, "t & 1 ? a[t / 2] : b[t]", &values, |t| if t & 1 == 1 { 7 } else { 100 + t }),
        case(
            apart,
            "b[max(t, 2) - 2]",
            "a=7,7;b[1]=50",
            |t| if t == 3 { 50 } else { 4 * t.max(2) },
        ),
        case(chained, "a[which]", "which=2;a[2]=77", |_| 77).without(&["cbufferLoad"]),
        case(mixed, "s[7 - t].c", format!("s={}", list(100..148)), |t| 105 + 6 * (7 - t)),
        case(floats, "a[t].y + b[t]", halves, |t| 11 + 2 * t + 30 + t),
    ]);
}

#[test]
fn an_indexed_load_folds_when_all_elements_agree() {
    let lights = "struct Light { uint3 v; int type; };
        cbuffer C : register(b0) { uint n; Light lights[4]; Light others[4]; };
        uint shade(uint t) {
          uint c = 0;
          [loop] for (uint i = 0; i < t / 2 + n; i++) {
            if (lights[i].type == 1) c += lights[i].v.x + others[i].type; else c += exp(lights[i].v.y);
          }
          return c;
        }";
    let types = |count| Vec::from_iter((0..count).map(|i| format!("lights[{i}].type=1"))).join(";");
    let lit = |t: u32| (0..t / 2).map(|i| 4 + 4 * i + 23 + 4 * i).sum();
    let wide = "struct Light { uint4 v; uint2 w; }; cbuffer C : register(b0) { Light lights[3]; };";
    let matrix = "cbuffer C : register(b0) { row_major uint4x2 m; };";
    let buffers = "struct S { uint a, b; }; ConstantBuffer<S> s[2] : register(b0);";
    check(&[
        case(lights, "shade(t)", types(4), lit).without(&["; Exp("]),
        case(lights, "lights[t & 3].type", types(3), |t| if t & 3 < 3 { 1 } else { 19 }),
        case(wide, "lights[t % 3].w.x", "lights[0].w=5,1;lights[1].w=5,2;lights[2].w=5,3", |_| 5)
            .without(&["cbufferLoad"]),
        case(matrix, "m[t & 3].y", "m=1,9,2,9,3,9,4,9", |_| 9).without(&["cbufferLoad"]),
        case(buffers, "s[NonUniformResourceIndex(t & 1)].b", "s[0].b=6;s[1].b=6", |_| 6)
            .without(&["cbufferLoad"]),
    ]);
}

#[test]
fn bit_fields_are_fixed_one_by_one() {
    let features = "struct Features { uint fog : 1; uint quality : 3; int bias : 4; uint : 2; uint rest : 22; uint next : 5; };
        cbuffer C : register(b0) { uint4 pad[3]; Features features; Features many[4]; };";
    // `features` is words 12 and 13, and `many` starts at word 16.
    check(&[
        case(features, "features.fog ? features.quality : 9", "features.fog=1", |_| 6)
            .without(&["select", "icmp"]),
        case(features, "features.bias + features.next + features.fog", "features.bias=-3", |_| 10),
        case(
            features,
            "features.quality * features.rest + features.next",
            "features=0,5,0,1000,2",
            |_| 5002,
        )
        .without(&["cbufferLoad"]),
        case(features, "features.quality + features.next", "features=6,20", |_| 23),
        case(
            features,
            "many[t & 3].fog + 10 * many[t & 3].quality",
            "many[1].fog=1;many[2].quality=1",
            |t| [0, 21, 10, 60][t as usize & 3],
        ),
    ]);
}

#[test]
fn values_keep_their_type_and_range() {
    let narrow = "cbuffer C : register(b0) { min16uint count; min16int bias; min16float scale; };";
    let sum = "uint(count) + int(bias) + uint(float(scale))";
    let settings = "struct Base { uint id; }; struct S : Base { uint2 size; };
        ConstantBuffer<S> settings : register(b0);";
    let cast = "cbuffer C : register(b0) { uint bits; };";
    check(&[
        case(narrow, sum, "count=65535;bias=-32768;scale=65504", |_| 65535 - 32768 + 65504),
        case(narrow, sum, "b0+0=40000,-2,8", |_| 40006).compiled("-T cs_6_0 -Qstrip_reflect"),
        case(settings, "settings.id + settings.size.y", "id=30;size.y=400", |_| 430),
        case(cast, "asfloat(bits) * t", "b0+0=2.0", |t| 2 * t)
            .compiled("-T cs_6_0 -Qstrip_reflect"),
    ]);
}

#[test]
fn a_mask_fixes_only_its_bits() {
    let flags = "cbuffer C : register(b0) { uint4 pad[3]; uint other; uint flags; };";
    let fields = "struct F { uint low : 2; int high : 30; }; cbuffer C : register(b0) { uint4 pad[3]; F f; };";
    check(&[
        case(flags, "flags", "flags&6=2", |_| 11),
        case(flags, "flags", "b0+52@0x6=2;flags&16=true", |_| 27),
        case(flags, "flags & 2 ? t : t * other", "flags&2=2", |t| t).without(&["cbufferLoad"]),
        case(flags, "flags >> 2 & 3", "flags&4=0;flags&8=8", |_| 2).without(&["cbufferLoad"]),
        case(flags, "(flags & 2) + (flags & 5)", "flags&2=2", |_| 7),
        case(flags, "flags & 2 ? flags & 12 : t", "flags&2=2", |_| 12).without(&[" or ", "select"]),
        case(flags, "int(flags) >> 30", "flags&0xC0000000=0x80000000", |_| -2_i32 as u32)
            .without(&["cbufferLoad"]),
        case(fields, "f.high * 10 + f.low", "f.high&5=4", |_| 60),
    ]);
}

#[test]
fn a_star_means_every_element() {
    let lights = "struct Light { uint type; uint2 size; uint grid[2]; };
                  cbuffer C : register(b0) { Light lights[4]; };";
    let buffers = "struct Data { uint a; uint b; }; ConstantBuffer<Data> data[2] : register(b0);";
    check(&[
        case(lights, "lights[t & 3].type", "lights[*].type=77", |_| 77).without(&["cbufferLoad"]),
        case(lights, "lights[t & 3].size.x + lights[t & 3].type", "lights[*].size=100,0", |t| {
            100 + 12 * (t & 3)
        }),
        case(lights, "lights[t & 3].grid[t >> 2]", "lights[*].grid[*]=5", |_| 5),
        case(lights, "lights[t & 3].size.y", "C.lights[*].size.y&1=1", |t| 12 * (t & 3) + 3),
        case(buffers, "data[NonUniformResourceIndex(t & 1)].b", "data[*].b=7", |_| 7)
            .without(&["cbufferLoad"]),
    ]);
}

#[test]
fn a_placeholder_gets_its_value_wherever_it_is() {
    let planted = "uint mode() { volatile int it = 0x45678900; return it; }
                   float scale() { volatile uint it = 0x45678901; return asfloat(it); }
                   float bias() { volatile float it = asfloat(0x45678902); return it; }
                   uint numbered() { volatile int it = 3; return it; }
                   static const uint table[2] = { 1, 0x45678903 };";
    let gone = &["volatile", "alloca", "br i1", "select"];
    check(&[
        case(planted, "mode() == 7 ? t : t * t", "const:0x45678900=7", |t| t).without(gone),
        case(planted, "mode() + t", "CONST : 1164413184=-1", |t| t.wrapping_sub(1)).without(gone),
        case(planted, "t * scale() + bias()", "const:0x45678901=2.0;const:0x45678902=3", |t| {
            2 * t + 3
        })
        .without(gone),
        case(planted, "numbered() + (t & 3)", "const:3=40", |t| 40 + (t & 3)).without(gone),
        case(planted, "table[t & 1]", "const:0x45678903=9", |t| 1 + 8 * (t & 1)),
        case(
            planted,
            "t * 0x45678900 ^ 0x45678901",
            "const:0x45678900=0x45678901;const:0x45678901=1",
            |t| t.wrapping_mul(0x4567_8901) ^ 1,
        ),
    ]);
}

#[test]
fn dxcs_shortcuts_are_taken_unless_the_value_is_precise() {
    let numbers = "cbuffer C : register(b0) { float a; float b; };
                   float exact(float x) { precise float it = pow(x, a); return it; }";
    check(&[
        case(numbers, "pow(t, a)", "a=2", |t| t * t).without(&["; Log(", "; Exp("]),
        case(numbers, "exact(t + 1) + 0.5", "a=2", |t| (t + 1) * (t + 1)).without(&["fmul fast"]),
        case(numbers, "a - (b - sqrt(t * t))", "a=3;b=3", |t| t).without(&["fsub", "fadd"]),
        case(numbers, "dot(a ? float3(t, t + 1, t + 2) * t * 2 : b, 1)", "a=1", |t| {
            6 * t * (t + 1)
        }),
        case(numbers, "t * a / b", "a=4;b=4", |t| t).without(&["fmul", "fdiv"]),
        case(numbers, "t * a * (t + 1) * b", "a=4;b=0.25", |t| t * (t + 1))
            .without(&["e+00", "e-01"]),
    ]);
}
