//! `dxil-opt` as its users call it.

#[path = "../support/mod.rs"]
mod support;

mod bad_input;
mod batches;
mod control_characters;
mod damage;
mod information;
mod interrupts;
mod outputs;
mod permutations;
mod pipeline_states;
mod reflect;
mod set_root_signature;
mod spellings;
mod warnings;

use support::desk::{COUNT, Desk};
