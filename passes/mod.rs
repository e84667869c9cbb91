//! Every pass, each in a file or folder of its name.

mod check_barriers;
mod check_bounds;
mod check_loops;
pub(crate) mod check_nan;
mod check_outputs;
mod check_races;
mod check_rays;
mod check_uniform;
mod constant_color;
mod eliminate_output_dynamic;
mod force_early_z;
mod force_non_uniform;
pub(crate) mod mesh;
mod optimizer;
mod pixel_hit;
mod print_resources;
mod printf;
mod profile;
mod rebind;
mod reduce_msaa;
mod remove_discards;
mod sanitize;
mod selection;
mod span;
mod specialize;
mod trace;
mod track_access;
mod trim_varyings;
mod verify;
mod vertex_output;

use crate::pass::Registration;

/// The passes that pipeline text can name, in the order of the reference.
pub static REGISTRY: &[Registration] = &[
    Registration::of::<pixel_hit::PixelHit>(),
    Registration::of::<mesh::MeshOutput>(),
    Registration::of::<mesh::AmplificationId>(),
    Registration::of::<vertex_output::VertexOutput>(),
    Registration::of::<sanitize::Sanitize>(),
    Registration::of::<check_bounds::CheckBounds>(),
    Registration::of::<check_uniform::CheckUniform>(),
    Registration::of::<check_races::CheckRaces>(),
    Registration::of::<check_barriers::CheckBarriers>(),
    Registration::of::<check_loops::CheckLoops>(),
    Registration::of::<check_rays::CheckRays>(),
    Registration::of::<check_outputs::CheckOutputs>(),
    Registration::of::<check_nan::CheckNan>(),
    Registration::of::<printf::Printf>(),
    Registration::of::<profile::Profile>(),
    Registration::of::<track_access::TrackAccess>(),
    Registration::of::<trace::Trace>(),
    Registration::of::<remove_discards::RemoveDiscards>(),
    Registration::of::<force_early_z::ForceEarlyZ>(),
    Registration::of::<force_non_uniform::ForceNonUniform>(),
    Registration::of::<constant_color::ConstantColor>(),
    Registration::of::<reduce_msaa::ReduceMsaa>(),
    Registration::of::<eliminate_output_dynamic::EliminateOutputDynamic>(),
    Registration::of::<print_resources::PrintResources>(),
    Registration::of::<rebind::Rebind>(),
    Registration::of::<specialize::Specialize>(),
    Registration::of::<trim_varyings::TrimVaryings>(),
    Registration::of::<optimizer::Optimize>(),
    Registration::of::<optimizer::Sccp>(),
    Registration::of::<optimizer::SimplifyCfg>(),
    Registration::of::<optimizer::Adce>(),
    Registration::of::<optimizer::EarlyCse>(),
    Registration::of::<optimizer::Gvn>(),
    Registration::of::<optimizer::InstSimplify>(),
    Registration::of::<optimizer::Mem2Reg>(),
    Registration::of::<optimizer::Sroa>(),
    Registration::of::<optimizer::LoopUnroll>(),
    Registration::of::<optimizer::InstCombine>(),
    Registration::of::<optimizer::Legalize>(),
    Registration::of::<verify::Verify>(),
];
