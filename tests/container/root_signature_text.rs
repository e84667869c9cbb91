//! Root signatures in HLSL's syntax, against DXC's reading of the same text.

use std::collections::BTreeSet;
use std::fs;

use dxil_opt::container::root_signature::*;
use dxil_opt::container::{Container, FourCc, Part, SubobjectKind};
use fastrand::Rng;

use crate::support::{self, msdxc};

/// The container that DXC makes of each signature's text, unless it refuses.
fn compiled(name: &str, signatures: &[RootSignature]) -> Vec<Option<Vec<u8>>> {
    let folder = support::scratch(name);
    let output = |index| folder.join(format!("{index}.bin"));
    let job = |(index, signature): (usize, &RootSignature)| {
        let source = folder.join(format!("{index}.hlsl"));
        fs::write(&source, format!("#define LAYOUT \"{signature}\"\n")).unwrap();
        let target = signature.version.to_string().replace('.', "_");
        format!("{:?} -T rootsig_{target} -E LAYOUT {source:?}\n", output(index))
    };
    let list = folder.join("jobs.txt");
    fs::write(&list, String::from_iter(signatures.iter().enumerate().map(job))).unwrap();
    msdxc::command("compile").arg("--list").arg(&list).output().unwrap();
    (0..signatures.len()).map(|index| fs::read(output(index)).ok()).collect()
}

fn reread(signature: &RootSignature) -> Result<RootSignature, SyntaxError> {
    Ok(RootSignature { version: signature.version, ..signature.to_string().parse()? })
}

fn container(data: Vec<u8>) -> Vec<u8> {
    Container::from_iter([Part { name: FourCc::RTS0, data }]).to_bytes()
}

/// Most are sound; the others break one of Direct3D's rules or another.
fn generated(random: &mut Rng) -> RootSignature {
    let version = if random.u8(..4) == 0 { Version::V1_0 } else { Version::V1_1 };
    let pick = |random: &mut Rng, usual: &[u32], rare: &[u32]| {
        let among = if random.u8(..40) == 0 { rare } else { usual };
        *random.choice(among).unwrap()
    };
    let visibility = |random: &mut Rng| Visibility::from_repr(random.u32(..12)).unwrap_or_default();
    let descriptor = |random: &mut Rng, usual: &[u32]| {
        let flags =
            if version == Version::V1_0 { 0 } else { pick(random, usual, &[1, 6, 8, 9, 0x10001]) };
        Descriptor {
            register: if random.u8(..30) == 0 { u32::MAX - 2 } else { random.u32(..40) },
            space: pick(random, &[0, 0, 1, 2, 3, 1000, 0xffff_ffef], &[7, 0xffff_fff0]),
            flags: DescriptorFlags::from_bits_retain(flags),
        }
    };
    let range = |random: &mut Rng, samples: bool| {
        let usual = if samples { &[0, 1][..] } else { &[0, 0, 1, 2, 3, 4, 5, 8, 0x10000, 0x10002] };
        let Descriptor { register, space, flags } = descriptor(random, usual);
        let kind = pick(random, if samples { &[3] } else { &[0, 1, 2] }, &[0, 3]);
        let count = pick(random, &[1, 1, 1, 2, 3, 8, Range::UNBOUNDED], &[0, 1 << 31]);
        let offset = pick(random, &[Range::APPEND, Range::APPEND, 0, 17], &[u32::MAX - 1]);
        Range { kind: RangeKind::from_repr(kind).unwrap(), count, register, space, flags, offset }
    };
    let parameter = |random: &mut Rng| {
        let root @ Descriptor { register, space, .. } = descriptor(random, &[0, 0, 2, 4, 8]);
        let kind = match random.u8(..7) {
            0 => ParameterKind::Constants { register, space, count: random.u32(..20) },
            1 => ParameterKind::Cbv(root),
            2 => ParameterKind::Srv(root),
            3 => ParameterKind::Uav(root),
            last => ParameterKind::Table(
                (0..random.u8(1..4)).map(|_| range(random, last == 6)).collect(),
            ),
        };
        Parameter { visibility: visibility(random), kind }
    };
    let sampler = |random: &mut Rng| {
        let Descriptor { register, space, .. } = descriptor(random, &[0]);
        let level = |random: &mut Rng| {
            let any = f32::from_bits(random.u32(..0x7f80_0000));
            random.choice([0.0, -0.0, 0.1, 7.0, f32::MAX, f32::MIN, any, -any]).unwrap().to_bits()
        };
        let state = [
            random.u32(..4) << 7
                | random.choice([0, 1, 4, 5, 0x10, 0x11, 0x14, 0x15, 0x55]).unwrap(),
            random.u32(1..=5),
            random.u32(1..=5),
            random.u32(1..=5),
            (random.f32() * 33.0 - 16.5).to_bits() * u32::from(random.bool()),
            pick(random, &[0, 1, 8, 16, 16], &[17]),
            random.u32(1..=8),
            random.u32(..=4),
            level(random),
            level(random),
        ];
        StaticSampler { state, register, space, visibility: visibility(random), flags: 0 }
    };
    RootSignature {
        version,
        flags: Flags::from_bits_retain(random.u32(..0x1000) & random.u32(..))
            - Flags::LOCAL_ROOT_SIGNATURE,
        parameters: (0..random.u8(..7)).map(|_| parameter(random)).collect(),
        static_samplers: (0..random.u8(..3)).map(|_| sampler(random)).collect(),
    }
}

#[test]
fn dxc_reads_generated_text_as_we_do() {
    let random = &mut Rng::with_seed(16);
    let signatures = Vec::from_iter((0..1000).map(|_| generated(random)));
    let mut accepted = 0;
    for (signature, theirs) in signatures.iter().zip(compiled("generated", &signatures)) {
        let ours = reread(signature);
        assert_eq!(ours.is_ok(), theirs.is_some(), "{signature}\n{ours:?}");
        if let Some(theirs) = theirs {
            assert!(theirs == container(signature.to_bytes()), "DXC differs on {signature}");
            assert_eq!(ours.as_ref(), Ok(signature));
            accepted += 1;
        }
    }
    println!("{accepted} accepted and {} refused by both", signatures.len() - accepted);
    assert!((500..900).contains(&accepted), "{accepted} are sound");
}

#[test]
fn corpus_root_signatures_come_back_from_text() {
    let (mut stored, mut count) = (BTreeSet::new(), 0);
    for path in support::corpus() {
        let container = Container::parse(&fs::read(&path).unwrap()).unwrap();
        let subobjects =
            container.subobjects().unwrap().into_iter().filter_map(|it| match it.kind {
                SubobjectKind::GlobalRootSignature(data)
                | SubobjectKind::LocalRootSignature(data) => Some(data),
                _ => None,
            });
        let own = container.part(FourCc::RTS0).map(<[u8]>::to_vec);
        if let Some(data) = &own {
            let gaps = RootSignature::parse(data).unwrap().gaps(&Needs::of(&container).unwrap());
            assert_eq!(gaps, [], "{}", path.display());
        }
        stored.extend(own.into_iter().chain(subobjects).inspect(|_| count += 1));
    }
    let signatures = Vec::from_iter(stored.iter().map(|data| RootSignature::parse(data).unwrap()));
    for ((data, signature), theirs) in
        stored.iter().zip(&signatures).zip(compiled("corpus", &signatures))
    {
        assert!(reread(signature).unwrap().to_bytes() == *data, "we differ on {signature}");
        // DXC compiles a local one only within a library.
        let is_local = signature.flags.contains(Flags::LOCAL_ROOT_SIGNATURE);
        assert!(is_local || theirs == Some(container(data.clone())), "DXC differs on {signature}");
    }
    println!("{count} root signatures, {} different ones", stored.len());
    assert!(count > 0);
}

#[test]
fn text_is_read_as_people_write_it() {
    let pasted = "\u{feff}// The scene.\r\n#define LAYOUT \"rootflags( 0 ), cbv(B1,SPACE = 2), \" \\\r\n\
        \t\"DescriptorTable(visibility=shader_visibility_pixel, /* all */ SRV(numDescriptors=UNBOUNDED, t0)),\" \\\r\n\
        \"StaticSampler(s0, maxLOD=3.402823466e+38f, mipLODBias=-.5f, minLOD=2),\"\r\n\r\n";
    let plain = "CBV(b1, space=2), \
        DescriptorTable(SRV(t0, numDescriptors=unbounded), visibility=SHADER_VISIBILITY_PIXEL), \
        StaticSampler(s0, mipLODBias=-0.5, minLOD=2.0)";
    assert_eq!(pasted.parse::<RootSignature>().unwrap().to_string(), plain);
}

#[test]
fn a_samplers_flags_make_version_1_2() {
    let text = "StaticSampler(s3, filter=FILTER_MIN_MAG_MIP_POINT, addressU=TEXTURE_ADDRESS_CLAMP, \
        addressV=TEXTURE_ADDRESS_BORDER, borderColor=STATIC_BORDER_COLOR_OPAQUE_WHITE_UINT, \
        maxLOD=0.0, flags=UINT_BORDER_COLOR | NON_NORMALIZED_COORDINATES)";
    let bytes = text.parse::<RootSignature>().unwrap().to_bytes();
    let words = [3, 0, 24, 1, 24, 0, 0, 3, 4, 1, 0, 16, 4, 4, 0, 0, 3, 0, 0, 3];
    assert_eq!(bytes, words.map(u32::to_le_bytes).as_flattened());
    assert_eq!(RootSignature::parse(&bytes).unwrap().to_string(), text);
}

#[test]
fn an_error_gives_its_line_and_column() {
    for (text, message) in [
        ("", "line 1, column 1: expected RootFlags, RootConstants,"),
        ("CBV(b0),\r\n  SRV(u0)", "line 2, column 7: expected a register such as t0"),
        ("CBV(b0)\nCBV(b1)", "line 2, column 1: expected `,`, not `CBV`"),
        ("CBV(b0\n\n", "line 1, column 7: expected `,` or `)`, but the text ends"),
        ("CBV(b0, space=1, space=2)", "line 1, column 18: space is given twice"),
        ("CBV(b0, space=4294967296)", "line 1, column 15: expected an integer"),
        ("RootConstants(b0)", "line 1, column 1: `RootConstants` needs `num32BitConstants`"),
        (
            "UAV(u0, visibility=pixel)",
            "line 1, column 20: expected a word such as SHADER_VISIBILITY_PIXEL",
        ),
        ("StaticSampler(s0, minLOD=1e39)", "line 1, column 26: expected a number"),
        (
            "SRV(t3),\nDescriptorTable(SRV(t0, numDescriptors=4))",
            "line 2, column 1: parameter 1: t3, space0 is bound by parameter 0 too",
        ),
        (
            "StaticSampler(s0, flags=NON_NORMALIZED_COORDINATES)",
            "line 1, column 1: static sampler 0: NON_NORMALIZED",
        ),
    ] {
        let error = text.parse::<RootSignature>().unwrap_err().to_string();
        assert!(error.starts_with(message), "{text}: {error}");
    }
}

#[test]
fn mangled_text_never_panics_and_what_parses_prints_as_it_reads() {
    let random = &mut Rng::with_seed(7);
    let mut parsed = 0;
    for _ in 0..3000 {
        let mut text = Vec::from_iter(generated(random).to_string().chars());
        let place = random.usize(..text.len());
        let stray = random.choice("(),=|\"\\/*#-+.e0179xé\n".chars().collect::<Vec<_>>());
        let end = text.len().min(place + random.usize(..3));
        text.splice(place..end, stray.filter(|_| random.bool()));
        if let Ok(signature) = String::from_iter(text).parse::<RootSignature>() {
            assert_eq!(signature.to_string().parse(), Ok(signature));
            parsed += 1;
        }
    }
    assert!(parsed > 300, "{parsed}");
}
