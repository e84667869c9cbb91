//! A buffer that is too small keeps the records that fitted, and tells what is missing.

use serde_json::Value;

use super::cases::large_meshlets;
use super::decode;
use super::model::{Group, assert_matches};
use crate::job::BUFFER;

const SPILL_BYTES: usize = 64 * 1024;
const RECORD_BYTES: usize = 40;

/// A record for the counts, for each primitive, and for each of a vertex's seven components.
fn records(group: &Group) -> usize {
    1 + group.indices.len() + 7 * group.vertices.len()
}

/// Checks every value that a partly captured group holds, and returns how many records that is.
fn surviving_records(found: &Value, group: &Group) -> usize {
    let whole = group.as_all();
    let mut pairs = vec![(&found["counts"], &whole["counts"])];
    let index = |entry: &Value| entry["index"].as_u64().unwrap() as usize;
    for primitive in found["primitives"].as_array().unwrap() {
        pairs.push((&primitive["indices"], &whole["primitives"][index(primitive)]["indices"]));
    }
    for vertex in found["vertices"].as_array().unwrap() {
        for (name, components) in vertex["outputs"].as_object().unwrap() {
            let expected = group.vertices[index(vertex)][name].as_array().unwrap();
            pairs.extend(components.as_array().unwrap().iter().zip(expected));
        }
    }
    pairs.retain(|(found, _)| !found.is_null());
    for (found, expected) in &pairs {
        assert_matches(found, expected, "a surviving record");
    }
    pairs.len()
}

#[test]
fn what_fitted_decodes_and_the_rest_is_reported() {
    let (draw, groups) = large_meshlets();
    let total: usize = groups.iter().map(records).sum();
    let needed = SPILL_BYTES + RECORD_BYTES * total;

    // A single record; a capacity that ends within a record; one word short; exactly enough.
    for size in [SPILL_BYTES + RECORD_BYTES, SPILL_BYTES + 70_012, needed - 4, needed] {
        let fitted = (size - SPILL_BYTES) / RECORD_BYTES;
        for results in draw.capture(&format!("mesh-output<uav-size={size}>"), size) {
            let (capture, warnings) = decode(results.bytes(BUFFER), &draw.mesh);
            let survivors = capture["groups"].as_array().unwrap().iter().map(|found| {
                surviving_records(found, &groups[found["group"][0].as_u64().unwrap() as usize])
            });
            assert_eq!(survivors.sum::<usize>(), fitted, "uav-size={size}");
            assert_eq!(capture["summary"]["bytes_lost"], RECORD_BYTES * (total - fitted));
            assert_eq!(capture["summary"]["uav_size_needed"], needed);
            assert_eq!(
                warnings.contains(&format!("uav-size={needed}")),
                size < needed,
                "{warnings}"
            );
        }
    }
}
