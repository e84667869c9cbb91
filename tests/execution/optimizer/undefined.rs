//! An undefined value harms nothing that does not depend on it.

use super::case::assert_leaves;

#[test]
fn a_read_out_of_bounds_decides_nothing() {
    let text = "
        cbuffer C : register(b0) { uint pick; };
        static const uint table[4] = { 1, 0, 3, 4 };
        [numthreads(1, 1, 1)] void main() {
          uint w[4] = { o[0], o[1], o[2], o[3] };
          if (pick < o[0] && w[pick] != 0) o[4] = 1;
          if (pick < o[0] && table[pick] != 0) o[4] = 2;
          o[3] = pick >= o[0] || w[pick] > table[pick];
          o[5] = 42;
        }";
    let (before, after) = ([4, 0, 0, 0, 0, 0], [4, 0, 0, 1, 0, 42]);
    for arguments in ["-T cs_6_0 -HV 2018", "-T cs_6_0 -HV 2018 -Od"] {
        assert_leaves(arguments, text, "specialize<pick=4>", &before, &after);
    }
}

#[test]
fn a_branch_on_an_uninitialised_variable_is_still_reached() {
    let text = "
        cbuffer C : register(b0) { uint isSet; };
        [numthreads(1, 1, 1)] void main() {
          uint unset;
          if (isSet) { unset = o[0]; o[2] = 1; }
          [branch] if (unset > 3) o[1] = 0;
          o[3] = 42;
        }";
    assert_leaves("-T cs_6_0", text, "specialize<isSet=0>", &[0; 4], &[0, 0, 0, 42]);
}

#[test]
fn an_index_beyond_a_table_of_bits_decides_nothing() {
    let text = "
        cbuffer C : register(b0) { uint kind; };
        bool solid(uint block) {
          switch (block) { case 0: case 3: case 9: case 17: case 22: return true; default: return false; }
        }
        [numthreads(1, 1, 1)] void main() { if (solid(kind)) o[0] = 1; o[1] = 42; }";
    assert_leaves("-T cs_6_0", text, "specialize<kind=100>", &[0; 2], &[0, 42]);
}
