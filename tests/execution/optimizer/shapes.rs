//! What comes out has only the control flow and the types that went in, and so still runs.

use super::case::assert_leaves;
use crate::job::{Job, assert_same};
use crate::shader::Shader;

#[test]
fn loops_keep_their_preheaders_and_exits() {
    let text = "
        [numthreads(1, 1, 1)] void main() {
          if (o[0]) {
            if (o[1]) o[3] = 1;
            else for (uint i = 0; i < o[4]; i++) {
              if (o[i] == 5) break;
              if (o[i + 1] == 7) return;
              o[5] = i;
            }
            o[6] = 2;
          }
          o[7] = 42;
        }";
    let (before, after) = ([1, 0, 5, 0, 4, 0, 0, 0], [1, 0, 5, 0, 4, 1, 2, 42]);
    for passes in ["optimize", "simplifycfg"] {
        assert_leaves("-T cs_6_0", text, passes, &before, &after);
    }
}

#[test]
fn no_switch_is_on_a_bit() {
    let text = "
        [numthreads(1, 1, 1)] void main() {
          switch ((uint)(o[0] > 3)) { case 0: o[1] = 5; break; case 1: o[2] = 6; break; default: o[3] = 7; }
        }";
    let listing = assert_leaves("-T cs_6_0 -Od", text, "instcombine", &[4, 0, 0, 0], &[4, 0, 6, 0]);
    assert!(listing.contains("switch i32") && !listing.contains("switch i1 "), "{listing}");
}

#[test]
fn a_wide_table_of_bits_needs_no_64_bit_integers() {
    let solid = [0, 3, 9, 17, 22, 31, 32, 35, 41, 50];
    let cases = String::from_iter(solid.map(|block| format!("case {block}: ")));
    let text = format!(
        "bool solid(uint block) {{ switch (block) {{ {cases}return true; default: return false; }} }}
         uint16_t cost(uint block) {{
           switch (block) {{ case 0: return 300; case 1: return 7; case 2: return 1000; default: return 0; }}
         }}
         [numthreads(64, 1, 1)] void main(uint t : SV_GroupIndex) {{ o[t] = solid(t) + 2 * cost(t); }}"
    );
    let cost = |block: u32| [300, 7, 1000].get(block as usize).unwrap_or(&0);
    let after = Vec::from_iter((0..64).map(|t| u32::from(solid.contains(&t)) + 2 * cost(t)));
    let listing =
        assert_leaves("-T cs_6_2 -enable-16bit-types", &text, "optimize", &[9; 64], &after);
    assert!(!listing.contains("i51") && !listing.contains("to i64"), "{listing}");
}

#[test]
fn an_element_of_a_minimum_precision_vector_keeps_its_place() {
    let text = "
        [numthreads(1, 1, 1)] void main() {
          min16uint4 v = min16uint4(1, 2, 3, 4);
          min16float3 rows[2] = { 5, 6, 7, 8, 9, 10 };
          uint at = 1;
          v[at] = 20;
          rows[at][at + 1] = rows[0][at] + 30;
          o[0] = v.x; o[1] = v.y; o[2] = v.z; o[3] = v.w; o[4] = rows[1].y; o[5] = rows[1].z;
        }";
    assert_leaves("-T cs_6_9 -Od", text, "optimize", &[0; 6], &[1, 20, 3, 4, 9, 36]);
}

#[test]
fn a_module_without_a_data_layout_is_optimised() {
    let shader = Shader::from_ir(include_str!("../../optimizer/no_data_layout.ll"));
    let results = Job::new().buffer("u0", &[0; 4]).run(&[&shader]);
    assert_same(&results.read("u0"), &[7, 6, 5, 0], "the reversed array");
}
