//! `rebind` can be undone, and root signatures follow it.

use std::path::PathBuf;

use dxil_opt::container::root_signature::{ParameterKind, RangeKind};

use crate::support::{convert, corpus, hlsl, msdxc, scratch};
use crate::{container, root_signature};

/// The space of each binding that reflection lists.
fn spaces(reflection: &str) -> Vec<u32> {
    let words = reflection.split_whitespace();
    words.filter_map(|word| word.strip_prefix("space=")?.parse().ok()).collect()
}

#[test]
#[ignore = "needs DXIL_CORPUS"]
fn corpus_moves_by_100_and_back() {
    let shaders = corpus();
    let moved = convert(&shaders, &["-passes=rebind<space-offset=100>"], &scratch("moved"));
    let back = convert(&moved, &["-passes=rebind<space-offset=-100>"], &scratch("back"));
    msdxc::assert_valid(&[&moved[..], &back].concat());

    let tables = |files: &[PathBuf]| {
        let table = |listing: String| {
            let rows = listing.lines().skip_while(|line| !line.starts_with("; Resource Bindings"));
            Vec::from_iter(rows.skip(4).take_while(|line| line.len() > 2).map(String::from))
        };
        Vec::from_iter(msdxc::disassemble(files).into_iter().map(table))
    };
    let (old_tables, new_tables) = (tables(&shaders), tables(&back));
    let [old, far, new] = [&shaders, &moved, &back].map(|files| msdxc::reflect(files));
    for (index, shader) in shaders.iter().enumerate() {
        let name = shader.display();
        // AMD's intrinsics and the reserved spaces stay.
        let step = |space: u32| if space >= 0x7fff_0ade { space } else { space + 100 };
        assert_eq!(
            spaces(&far[index]),
            Vec::from_iter(spaces(&old[index]).into_iter().map(step)),
            "{name}"
        );
        assert_eq!((&new[index], &new_tables[index]), (&old[index], &old_tables[index]), "{name}");
        assert_eq!(root_signature(&back[index]), root_signature(shader), "{name}");
        assert_eq!(container(&back[index]).subobjects(), container(shader).subobjects(), "{name}");
    }
}

#[test]
fn a_range_splits_around_what_moves_and_keeps_its_layout() {
    let passes = "-passes=rebind<from=layers;to=t10:2;from=s0;to=s5:3>";
    let moved = convert(&[hlsl::container("rebind/tables.hlsl")], &[passes], &scratch("split"));
    let signature = root_signature(&moved[0]).unwrap();
    let ParameterKind::Table(ranges) = &signature.parameters[0].kind else { panic!("no table") };

    let mut slots = Vec::new();
    for range in ranges {
        assert!([slots.len() as u32, u32::MAX].contains(&range.offset));
        slots.extend((0..range.count).map(|it| (range.kind, range.register + it, range.space)));
    }
    let textures = [(0, 0), (1, 0), (2, 0), (10, 2), (11, 2), (12, 2), (13, 2), (7, 0)];
    assert_eq!(slots[..8], textures.map(|(register, space)| (RangeKind::Srv, register, space)));
    assert_eq!(slots[8..], [(RangeKind::Uav, 0, 0x7fff_0ade)]);
    let sampler = signature.static_samplers[0];
    assert_eq!((sampler.register, sampler.space), (5, 3));
}
