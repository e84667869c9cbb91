//! Whether a root signature covers a shader, against Microsoft's validator.

use std::fs;

use dxil_opt::container::FourCc;
use dxil_opt::container::root_signature::{Gap, Needs, RootSignature};

use crate::parsed;
use crate::support::{self, msdxc};

const COVERING: &str = "RootFlags(CBV_SRV_UAV_HEAP_DIRECTLY_INDEXED), CBV(b0), SRV(t0), \
    DescriptorTable(SRV(t2, numDescriptors=3)), DescriptorTable(SRV(t0, space=1)), \
    DescriptorTable(UAV(u0)), StaticSampler(s0)";

#[test]
fn gaps_are_those_that_the_validator_finds() {
    let edits = [
        ("", "", ""),
        (
            "CBV(b0)",
            "RootConstants(num32BitConstants=1, b0, visibility=SHADER_VISIBILITY_PIXEL)",
            "",
        ),
        ("SRV(t2, numDescriptors=3)", "SRV(t1, numDescriptors=unbounded)", ""),
        ("CBV(b0)", "CBV(b1)", "does not bind b0, space0"),
        ("space=1", "space=2", "does not bind t0, space1"),
        ("(s0)", "(s0, visibility=SHADER_VISIBILITY_VERTEX)", "s0, space0 only for another stage"),
        (
            "SRV(t2, numDescriptors=3)",
            "SRV(t2), SRV(t3, numDescriptors=2)",
            "only part of t2 to t4",
        ),
        ("DescriptorTable(UAV(u0))", "UAV(u0)", "u0, space0 by address in parameter 4"),
        ("DescriptorTable(SRV(t0, space=1))", "SRV(t0, space=1)", "t0, space1 by address"),
        ("RootFlags(", "RootFlags(DENY_VERTEX_SHADER_ROOT_ACCESS | ", ""),
        ("RootFlags(", "RootFlags(DENY_PIXEL_SHADER_ROOT_ACCESS | ", "with DENY_PIXEL_SHADER"),
        ("RootFlags(CBV_SRV_UAV", "RootFlags(SAMPLER", "lacks CBV_SRV_UAV_HEAP_DIRECTLY_INDEXED"),
        ("RootFlags(", "RootFlags(LOCAL_ROOT_SIGNATURE | ", "is a local one"),
    ];
    let (mut shader, folder) = (parsed("root_signature_coverage"), support::scratch("coverage"));
    let needs = Needs::of(&shader).unwrap();
    let (mut paths, mut verdicts) = (Vec::new(), Vec::new());
    for (index, (old, new, expected)) in edits.into_iter().enumerate() {
        let signature: RootSignature = COVERING.replacen(old, new, 1).parse().unwrap();
        let gaps = signature.gaps(&needs);
        let found = gaps.first().map(Gap::to_string).unwrap_or_default();
        assert!(
            found.contains(expected) && found.is_empty() == expected.is_empty(),
            "{new}: {found}"
        );
        verdicts.push(gaps.iter().all(|gap| gap.need().is_none()));
        shader.set_part(FourCc::RTS0, signature.to_bytes());
        paths.push(folder.join(format!("{index}.dxil")));
        fs::write(&paths[index], shader.to_bytes()).unwrap();
    }
    assert_eq!(Vec::from_iter(msdxc::validate(&paths).iter().map(Result::is_ok)), verdicts);
}
