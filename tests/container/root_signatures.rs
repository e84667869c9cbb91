//! Root signatures, in their own part and among a library's subobjects.

use std::fs;

use dxil_opt::container::root_signature::*;
use dxil_opt::container::{Container, FourCc, SubobjectKind};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::support::{self, msdxc};
use crate::{parsed, seeded};

fn root_uav(space: u32) -> Parameter {
    let descriptor = Descriptor { space, ..Descriptor::default() };
    Parameter { visibility: Visibility::All, kind: ParameterKind::Uav(descriptor) }
}

fn subobject_names(container: &Container) -> Vec<String> {
    container.subobjects().unwrap().into_iter().map(|subobject| subobject.name).collect()
}

#[test]
fn every_kind_of_parameter_is_read() {
    let signature = RootSignature::parse(parsed("every_part").part(FourCc::RTS0).unwrap()).unwrap();
    let descriptor = |register, space, flags| Descriptor { register, space, flags };
    let none = DescriptorFlags::empty();
    let table = vec![
        Range {
            kind: RangeKind::Srv,
            count: 2,
            register: 3,
            space: 1,
            flags: DescriptorFlags::DATA_STATIC,
            offset: Range::APPEND,
        },
        Range {
            kind: RangeKind::Uav,
            count: Range::UNBOUNDED,
            register: 0,
            space: 0,
            flags: none,
            offset: 8,
        },
    ];
    let parameters = [
        (Visibility::All, ParameterKind::Constants { register: 1, space: 4, count: 5 }),
        (Visibility::Pixel, ParameterKind::Table(table)),
        (Visibility::All, ParameterKind::Cbv(descriptor(7, 0, none))),
        (Visibility::All, ParameterKind::Srv(descriptor(9, 0, none))),
        (Visibility::All, ParameterKind::Uav(descriptor(1, 2, DescriptorFlags::DATA_VOLATILE))),
    ];
    assert_eq!(signature.version, Version::V1_1);
    assert_eq!(signature.flags, Visibility::Hull.deny_flag());
    assert_eq!(
        signature.parameters,
        parameters.map(|(visibility, kind)| Parameter { visibility, kind })
    );
    assert_eq!(signature.dwords(), 5 + 1 + 2 + 2 + 2);
    let [sampler] = signature.static_samplers[..] else { panic!("one sampler") };
    assert_eq!((sampler.register, sampler.space, sampler.visibility), (2, 0, Visibility::Pixel));
}

/// DXC does not write 1.2, so this spells out `D3D12_STATIC_SAMPLER_DESC1`.
#[test]
fn version_1_2_adds_flags_to_samplers() {
    let words = [3u32, 0, 24, 1, 24, 0, 0x55, 1, 1, 1, 0, 16, 4, 2, 0, 0, 6, 7, 5, 2];
    let bytes: Vec<u8> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
    let signature = RootSignature::parse(&bytes).unwrap();
    let [sampler] = signature.static_samplers[..] else { panic!("one sampler") };
    assert_eq!((sampler.register, sampler.space, sampler.flags), (6, 7, 2));
    assert_eq!(signature.to_bytes(), bytes);
    assert_eq!(
        RootSignature::parse(&bytes[..76]).unwrap_err().to_string(),
        "RTS0 at 0x18: 1 static samplers need 56 bytes, 52 remain"
    );
}

#[test]
fn every_root_signature_is_offered_and_keeps_its_bytes() {
    let mut sites = Vec::new();
    for name in ["every_part", "subobjects"] {
        let mut container = parsed(name);
        let mut visit = |site: RootSignatureSite<'_>, _: &mut RootSignature| {
            sites.push(site.to_string());
            true
        };
        container.edit_root_signatures(&mut visit).unwrap();
        assert_eq!(container, parsed(name));
    }
    let expected = [
        "the root signature (RTS0)",
        "the global root signature `shared_layout` (RDAT)",
        "the global root signature `same_layout` (RDAT)",
        "the local root signature `material` (RDAT)",
    ];
    assert_eq!(sites, expected);
}

#[test]
fn edited_root_signatures_validate() {
    let folder = support::scratch("edited_root_signatures");
    let outputs = ["every_part", "subobjects"].map(|name| {
        let mut container = parsed(name);
        let extend = |site: RootSignatureSite<'_>, signature: &mut RootSignature| {
            // These two share their bytes until one of them changes.
            if site != RootSignatureSite::Global("same_layout") {
                signature.parameters.push(root_uav(65000));
            }
            true
        };
        container.edit_root_signatures(extend).unwrap();
        let check = |site: RootSignatureSite<'_>, signature: &mut RootSignature| {
            let is_extended = signature.parameters.last() == Some(&root_uav(65000));
            assert_eq!(is_extended, site != RootSignatureSite::Global("same_layout"), "{site}");
            true
        };
        container.edit_root_signatures(check).unwrap();
        let output = folder.join(format!("{name}.dxil"));
        fs::write(&output, container.to_bytes()).unwrap();
        output
    });
    msdxc::assert_valid(&outputs);
}

#[test]
fn a_dropped_subobject_takes_its_associations_along() {
    let mut container = parsed("subobjects");
    let material_users = SubobjectKind::Association {
        subobject: "material".into(),
        exports: vec!["shade".into(), "group".into()],
    };
    assert_eq!(container.subobjects().unwrap()[3].kind, material_users);
    let mut expected = subobject_names(&container);
    expected.retain(|name| !name.starts_with("material"));
    assert_eq!(expected.len(), 8);

    container.edit_root_signatures(|site, _| site != RootSignatureSite::Local("material")).unwrap();
    assert_eq!(subobject_names(&container), expected);
}

fn any_root_signature(version: Version) -> impl Strategy<Value = RootSignature> {
    let stored = move |flags: u32, since| if version >= since { flags } else { 0 };
    let visibility = || (0..8u32).prop_map(|number| Visibility::from_repr(number).unwrap());
    let descriptor = move || {
        any::<[u32; 3]>().prop_map(move |[register, space, flags]| Descriptor {
            register,
            space,
            flags: DescriptorFlags::from_bits_retain(stored(flags, Version::V1_1)),
        })
    };
    let range =
        (0..4u32, any::<[u32; 2]>(), descriptor()).prop_map(|(kind, [count, offset], at)| {
            let Descriptor { register, space, flags } = at;
            Range {
                kind: RangeKind::from_repr(kind).unwrap(),
                count,
                register,
                space,
                flags,
                offset,
            }
        });
    let kind = prop_oneof![
        vec(range, 0..4).prop_map(ParameterKind::Table),
        any::<[u32; 3]>().prop_map(|[register, space, count]| ParameterKind::Constants {
            register,
            space,
            count
        }),
        descriptor().prop_map(ParameterKind::Cbv),
        descriptor().prop_map(ParameterKind::Srv),
        descriptor().prop_map(ParameterKind::Uav),
    ];
    let parameter =
        (visibility(), kind).prop_map(|(visibility, kind)| Parameter { visibility, kind });
    let sampler = (any::<[u32; 13]>(), visibility()).prop_map(move |(words, visibility)| {
        let [state @ .., register, space, flags] = words;
        StaticSampler { state, register, space, visibility, flags: stored(flags, Version::V1_2) }
    });
    (any::<u32>(), vec(parameter, 0..6), vec(sampler, 0..3)).prop_map(
        move |(flags, parameters, samplers)| RootSignature {
            version,
            flags: Flags::from_bits_retain(flags),
            parameters,
            static_samplers: samplers,
        },
    )
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn any_root_signature_is_read_as_written(
        signature in (1..=3u32).prop_flat_map(|n| any_root_signature(Version::from_repr(n).unwrap())),
    ) {
        prop_assert_eq!(RootSignature::parse(&signature.to_bytes()), Ok(signature));
    }
}
