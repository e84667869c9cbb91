//! One mistake for each rule, which Microsoft's validator must reject too.

use std::fs;

use dxil_opt::container::{Container, FourCc, Program, RootSignature};
use dxil_opt::{Diagnostic, Emit, Error, Severity, validate};

use crate::support::{msdxc, scratch};
use crate::{AMPLIFICATION, PIXEL, edited, unchecked};

/// The rule, some of the place, the text to replace, and what replaces it.
type Mistake = (&'static str, &'static str, &'static str, &'static str);

const END: &str = "  ret void\n}";

#[rustfmt::skip]
const IN_PIXEL: &[Mistake] = &[
    ("metadata", "!mine", "!dx.version =", "!mine = !{!0}\n!dx.version ="),
    ("metadata", "!dx.resources", "i32 2, i32 0, !{i32 0, i32 9}", "i32 2, i32 0, !{i32 0, i32 9, i32 7, i32 0}"),
    ("version", "!dx.version", "!0 = !{i32 1, i32 0}", "!0 = !{i32 1, i32 3}"),
    ("stage-state", "main", "!3, null}", "!3, !{i32 23, !{i32 32, i32 0, i32 0}}}"),
    ("semantic", "output 1 (SV_Depth)", "\"SV_Depth\", i8 9", "\"SV_Depth\", i8 5"),
    ("interpolation", "input 1 (INDEX)", "!15, i8 1,", "!15, i8 2,"),
    ("signature-packing", "input 1 (INDEX)", "i8 1, i32 1, i8 0, null}", "i8 1, i32 0, i8 0, null}"),
    ("resource-declaration", "`spare`", "!8 = !{i32 1,", "!8 = !{i32 2,"),
    ("binding-overlap", "`spare`", "\"spare\", i32 0, i32 2", "\"spare\", i32 0, i32 1"),
    ("cbuffer-layout", "`Constants`", "\"w\", i32 3, i32 4", "\"w\", i32 3, i32 2"),
    ("global", "@table", "internal global", "global"),
    ("function", "@outside", END, "  call void @outside()\n  ret void\n}\ndeclare void @outside()"),
    ("recursion", "@again", END, "  call void @again()\n  ret void\n}\ndefine void @again() {\n  call void @again()\n  ret void\n}"),
    ("irreducible-flow", "main", "  ret void", "  br i1 %is.dark, label %dark, label %end\nend:\n  ret void"),
    ("endless-loop", "br label %dark", "  br label %done", "  br label %dark"),
    ("instruction", "unreachable", "  br label %done", "  unreachable"),
    ("instruction", "llvm.fabs", END, "  %x = call float @llvm.fabs.f32(float %u)\n  ret void\n}\ndeclare float @llvm.fabs.f32(float)"),
    ("type", "%x = trunc", "  ret void", "  %x = trunc i32 %index to i8\n  ret void"),
    ("type", "%x = alloca", "  %u =", "  %x = alloca [2 x [2 x float]]\n  %u ="),
    ("pointer", "%slot =", "@table, i32 0, i32 %index", "@table, i32 0, i32 4"),
    ("undefined-value", "%sum =", "fadd float %old", "fadd float undef"),
    ("attachment", "%old =", "float* %slot", "float* %slot, !mine !15"),
    ("opcode", "i32 999", "(i32 13,", "(i32 999,"),
    ("opcode", "i32 35", "(i32 13,", "(i32 35,"),
    ("overload", "%sine =", "(i32 13,", "(i32 30,"),
    ("operation-stage", "threadId", "  ret void", "  %x = call i32 @dx.op.threadId.i32(i32 93, i32 0)\n  ret void"),
    ("operation-model", "viewID", "  ret void", "  %x = call i32 @dx.op.viewID.i32(i32 138)\n  ret void"),
    ("constant-operand", "%u =", "(i32 4, i32 0, i32 0, i8 0,", "(i32 4, i32 0, i32 0, i8 undef,"),
    ("operand-range", "%texel =", "i32 1, i32 1, i32 undef", "i32 1, i32 8, i32 undef"),
    ("signature-access", "%index =", "(i32 4, i32 1,", "(i32 4, i32 2,"),
    ("required-output", "output 1 (SV_Depth)", "(i32 5, i32 1,", "(i32 5, i32 0,"),
    ("handle", "%buffer =", "i8 1, i32 0, i32 1,", "i8 1, i32 0, i32 2,"),
    ("resource-class", "%texel =", "%texture, %dx.types.Handle %sampler", "%sampler, %dx.types.Handle %texture"),
    ("resource-kind", "%texel =", "i32 2, i32 0, !{i32 0, i32 9}", "i32 10, i32 0, !{i32 0, i32 9}"),
    ("sampler-mode", "%texel =", "\"smooth\", i32 0, i32 0, i32 1, i32 0", "\"smooth\", i32 0, i32 0, i32 1, i32 1"),
    ("coordinates", "%texel =", "float %u, float %v", "float %u, float undef"),
    ("write-mask", "bufferStore", "float undef, i8 1)", "float undef, i8 3)"),
    ("cbuffer-bounds", "%row =", "%constants, i32 0)", "%constants, i32 1)"),
    ("counter", "%x =", "  ret void", "  %x = call i32 @dx.op.bufferUpdateCounter(i32 70, %dx.types.Handle %buffer, i8 1)\n  ret void"),
];

#[rustfmt::skip]
const IN_AMPLIFICATION: &[Mistake] = &[
    ("thread-group", "main", "i32 32, i32 1,", "i32 32, i32 5,"),
    ("payload-size", "dispatchMesh", "i32 4}}}", "i32 20000}}}"),
    ("group-shared", "main", "8192", "8193"),
    ("barrier", "i32 1)", "(i32 80, i32 9)", "(i32 80, i32 1)"),
    ("mesh-calls", "main", "  call void @dx.op.dispatchMesh", "  ; "),
];

#[track_caller]
fn assert_breaks(input: &[u8], rule: &str, place: &str) {
    let result = validate(input);
    let Err(Error::Invalid(faults)) = &result else { panic!("{rule} at {place}: {result:?}") };
    let is_expected = |fault: &Diagnostic| {
        let shown = fault.to_string();
        fault.name == rule && shown.split_once('\n').is_some_and(|(_, at)| at.contains(place))
    };
    assert!(is_expected(&faults[0]), "not {rule} at {place}: {faults:#?}");
}

/// Microsoft's verdict on each container.
fn verdicts(name: &str, containers: impl IntoIterator<Item = Vec<u8>>) -> Vec<bool> {
    let folder = scratch(name);
    let write = |(index, container)| {
        let path = folder.join(format!("{index}.dxil"));
        fs::write(&path, container).map(|()| path).unwrap()
    };
    let paths: Vec<_> = containers.into_iter().enumerate().map(write).collect();
    msdxc::validate(&paths).iter().map(Result::is_ok).collect()
}

#[test]
fn each_mistake_is_named_and_placed() {
    let mistakes = [(PIXEL, IN_PIXEL), (AMPLIFICATION, IN_AMPLIFICATION)];
    let mut containers = Vec::new();
    for (valid, mistakes) in mistakes {
        assert_eq!(validate(valid.as_bytes()).unwrap(), []);
        containers.push((true, "", unchecked(valid.as_bytes(), Emit::Container).unwrap()));
        for &(rule, place, old, new) in mistakes {
            let text = edited(valid, old, new);
            assert_breaks(text.as_bytes(), rule, place);
            containers.push((false, rule, unchecked(text.as_bytes(), Emit::Container).unwrap()));
        }
    }
    let verdicts = verdicts("rules", containers.iter().map(|it| it.2.clone()));
    for ((is_valid, rule, _), verdict) in containers.iter().zip(verdicts) {
        assert_eq!(*is_valid, verdict, "Microsoft's validator disagrees on `{rule}`");
    }
}

#[test]
fn what_cannot_be_written_is_named_too() {
    let text = edited(PIXEL, "fadd float %old, %sine", "fadd float %old, %sum");
    assert_breaks(text.as_bytes(), "llvm-ir", "%sum =");
    let text = edited(PIXEL, "fadd float %old, %sine", "fneg float %old");
    assert_breaks(text.as_bytes(), "instruction", "%sum = fneg");
    assert!(validate(text.as_bytes()).unwrap_err().to_string().contains("-passes=legalize"));
    assert_breaks(b"define void @main() {\n  ret void\n}", "metadata", "!dx.shaderModel");
}

#[test]
fn what_microsoft_lets_pass_is_a_warning() {
    let edits = [
        (PIXEL, "signature-access", "(i32 4, i32 0, i32 0, i8 0,", "(i32 4, i32 0, i32 0, i8 1,"),
        (PIXEL, "type", "  ret void", "  %x = zext i32 %index to i33\n  ret void"),
        (AMPLIFICATION, "operand-range", "(i32 93, i32 0)", "(i32 93, i32 3)"),
        (AMPLIFICATION, "payload-size", "type { i32 }", "type { i32, i32 }"),
    ];
    let containers = edits.map(|(valid, rule, old, new)| {
        let text = edited(valid, old, new);
        let warnings = validate(text.as_bytes()).unwrap();
        assert!(
            matches!(&warnings[..], [it] if it.name == rule && it.severity == Severity::Warning),
            "{warnings:?}"
        );
        unchecked(text.as_bytes(), Emit::Container).unwrap()
    });
    assert_eq!(verdicts("warnings", containers), [true; 4]);
}

#[test]
fn a_container_is_checked_as_it_stands() {
    let build = |text: &str| {
        Container::parse(&unchecked(text.as_bytes(), Emit::Container).unwrap()).unwrap()
    };
    let valid = build(PIXEL);
    let with_part = |name, data: &[u8]| {
        let mut container = valid.clone();
        container.set_part(name, data.into());
        container.to_bytes()
    };
    // Bare bitcode is written as it is given, with no new flags.
    let with_module = |text: &str| {
        let bitcode = &unchecked(text.as_bytes(), Emit::Bitcode).unwrap();
        with_part(
            FourCc::DXIL,
            &Program { bitcode, ..valid.program(FourCc::DXIL).unwrap() }.to_bytes(),
        )
    };
    let flagged = edited(PIXEL, "!3, null}", "!3, !{i32 0, i64 16}}");
    let moved = build(&edited(PIXEL, "\"spare\", i32 0, i32 2", "\"spare\", i32 0, i32 3"));
    let root_signature: RootSignature =
        "CBV(b0), UAV(u1), UAV(u2), StaticSampler(s0)".parse().unwrap();
    let mistakes = [
        ("shader-flags", "flags", with_module(PIXEL)),
        (
            "unused-declaration",
            "@idle",
            with_module(&format!("{flagged}@idle = internal global i32 0")),
        ),
        ("part", "part SFI0", with_part(FourCc::SFI0, &[1; 8])),
        ("part", "part PSV0", with_part(FourCc::PSV0, moved.part(FourCc::PSV0).unwrap())),
        ("part", "part MINE", with_part(FourCc(*b"MINE"), &[0; 4])),
        ("root-signature", "part RTS0", with_part(FourCc::RTS0, &root_signature.to_bytes())),
    ];
    for (rule, place, container) in &mistakes {
        assert_breaks(container, rule, place);
    }
    assert_eq!(verdicts("parts", mistakes.map(|it| it.2)), [false; 6]);
}
