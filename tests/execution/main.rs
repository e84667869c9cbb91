//! Proves passes by running their output, through `scripts/execute`. See `docs/execution.md`.
//!
//! [`shader`], [`job`], [`scene`], [`logged`], [`observed`] and [`probe`] are helpers; every other module tests the pass or
//! passes it is named after. Expected values are computed here, never by the product.

#[path = "../support/mod.rs"]
mod support;

mod exits;
mod job;
mod logged;
mod observed;
mod probe;
mod scene;
mod shader;

mod check_barriers;
mod check_bounds;
mod check_loops;
mod check_nan;
mod check_nan_log;
mod check_outputs;
mod check_races;
mod check_rays;
mod check_uniform;
mod constant_color;
mod force_early_z;
mod frame;
mod harness;
mod log;
mod mesh_output;
mod observed_rays;
mod optimizer;
mod output_dynamic;
mod permutations;
mod pipeline_states;
mod pixel_hit;
mod printf;
mod profile;
mod ray_tracing;
mod rebind;
mod reduce_msaa;
mod remove_discards;
mod report;
mod sanitize;
mod specialize;
mod specialize_variables;
mod stock_llvm;
mod trace;
mod track_access;
mod vertex_output;
