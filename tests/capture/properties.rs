//! Seeded random buffers through the library's decoders.

use std::collections::BTreeMap;
use std::num::NonZeroU32;

use dxil_opt::capture::mesh::{
    Capture, Event, GeometryOptions, GroupId, Interface, Origin, Output, Rate, Record, Scalar,
    Topology, Value, ValueTag,
};
use dxil_opt::capture::nans::{self, Findings, Site};
use dxil_opt::capture::pixel_hits::Hits;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::bytes;
use crate::mesh::buffer;

fn interface() -> Interface {
    let mut interface = Interface::new(Topology::Triangle, 4, 4);
    let semantic = "SV_Position".into();
    interface.vertex_outputs.push(Output {
        element: 0,
        row: 0,
        semantic,
        semantic_index: 0,
        columns: 4,
        scalar: Scalar::Float32,
    });
    interface
}

/// Records of one layout, from a few groups.
fn records() -> impl Strategy<Value = Vec<Record>> {
    let value =
        (0..4u32, 0..4u16, prop::num::f32::ANY).prop_map(|(index, column, value)| Event::Value {
            rate: Rate::Vertex,
            index,
            element: 0,
            row: 0,
            column,
            tag: ValueTag::Float32,
            bits: value.to_bits(),
        });
    let indices = (0..4u32, [0..6u32, 0..6, 0..6])
        .prop_map(|(primitive, indices)| Event::Indices { primitive, indices });
    let events = vec((0..3u32, prop_oneof![6 => value, 1 => indices]), 0..200);
    (any::<bool>(), events).prop_map(|(is_pix, events)| {
        let origin = |group| match is_pix {
            true => Origin::Pix { amplification: 0, group },
            false => Origin::All { view: 0, amplification: [0; 2], group: [0, group] },
        };
        events.into_iter().map(|(group, event)| Record { origin: origin(group), event }).collect()
    })
}

fn encode(records: &[Record]) -> Vec<Vec<u32>> {
    records.iter().map(|record| record.encode(|word| word).unwrap()).collect()
}

fn assert_writes_well_formed_files(capture: &Capture) {
    let (mut json, mut obj) = (Vec::new(), Vec::new());
    capture.write_json(&mut json).unwrap();
    let document: serde_json::Value = serde_json::from_slice(&json).unwrap();
    assert_eq!(document["groups"].as_array().unwrap().len(), capture.groups.len());

    capture.geometry(&GeometryOptions::default()).unwrap().write_obj(&mut obj).unwrap();
    let mut vertices = 0;
    for line in str::from_utf8(&obj).unwrap().lines() {
        let mut numbers = line.split(' ').skip(1).map(|number| number.parse::<f32>().unwrap());
        if line.starts_with('v') {
            assert!(numbers.all(f32::is_finite), "{line}");
            vertices += 1;
        } else if line.starts_with('f') {
            assert!(numbers.all(|index| (1..=vertices).contains(&(index as u32))), "{line}");
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 128, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_mesh_capture_holds_exactly_the_records_that_fitted(records in records(), capacity in 10..2000usize) {
        let encoded = encode(&records);
        let capture = Capture::decode(&bytes(&buffer(&encoded, 4 * capacity)), interface()).unwrap();

        let (mut asked, mut fitted, mut expected) = (0, 0, BTreeMap::new());
        for (record, words) in records.iter().zip(&encoded) {
            asked += words.len();
            if asked <= capacity {
                fitted = asked;
                if let Event::Value { index, column, bits, .. } = record.event {
                    expected.insert((GroupId::from(record.origin), index, column), bits);
                }
            }
        }
        let mut found = BTreeMap::new();
        for group in &capture.groups {
            for (&index, outputs) in &group.vertices {
                for (column, value) in (0..).zip(outputs.components(&capture.interface.vertex_outputs[0])) {
                    if let Some(Value::Float(value)) = value {
                        found.insert((group.id, index, column), value.to_bits());
                    }
                }
            }
        }
        prop_assert_eq!(found, expected);
        prop_assert_eq!(capture.summary().bytes_lost as usize, 4 * (asked - fitted));
        assert_writes_well_formed_files(&capture);
    }

    #[test]
    fn a_garbled_mesh_buffer_decodes_or_says_where(
        records in records(),
        damage in vec((0..200usize, prop_oneof![0..8u32, any::<u32>()]), 1..3),
    ) {
        let mut words = buffer(&encode(&records), 4000);
        for (place, word) in damage {
            words[place] = word;
        }
        match Capture::decode(&bytes(&words), interface()) {
            Ok(capture) => assert_writes_well_formed_files(&capture),
            Err(error) => prop_assert!(error.to_string().starts_with("at byte 0x")),
        }
    }

    #[test]
    fn any_counts_make_a_heat_map_as_large_as_the_target(
        width in prop_oneof![1..300u32, 1270..1290u32],
        highest in any::<u32>(),
        shift in 0..32,
        top in prop::option::of(any::<NonZeroU32>()),
    ) {
        let counts: Vec<_> = (0..2 * width).map(|pixel| (highest >> shift) / (pixel + 1)).collect();
        let hits = Hits::decode(&bytes(&counts), width, 2, false).unwrap();
        prop_assert_eq!(hits.summary().max_overdraw, highest >> shift);
        let mut png = Vec::new();
        hits.write_png(&mut png, top).unwrap();
        let (picture_width, picture_height) = png::Decoder::new(std::io::Cursor::new(png)).read_info().unwrap().info().size();
        prop_assert!(picture_width >= width && picture_height > 2);
    }

    #[test]
    fn nan_findings_are_the_sites_with_a_count(counts in vec([0..3u32, 0..3], 0..40)) {
        let sites = vec![Site::new("main".into(), "fdiv".into(), None); counts.len()];
        let buffer = bytes(&[&nans::Layout::new(&sites).header(), counts.as_flattened()].concat());
        let findings = Findings::decode(&buffer, &sites).unwrap().findings;
        let found: Vec<_> = findings.iter().map(|finding| (finding.number, [finding.nans, finding.infinities])).collect();
        let expected: Vec<_> = (0..).zip(counts).filter(|(_, counts)| *counts != [0, 0]).collect();
        prop_assert_eq!(found, expected);
        prop_assert!(Findings::decode(&buffer[..buffer.len() - 4], &sites).is_err());
    }
}
