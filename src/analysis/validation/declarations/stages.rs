//! The properties that configure an entry point's stage.

use std::ops::RangeInclusive;

use crate::Place;
use crate::analysis::validation::findings::Findings;
use crate::analysis::validation::rule::{Checked, require};
use crate::analysis::validation::subject::{Subject, has_body, pointee};
use crate::dxil::fields::Fields;
use crate::dxil::stage_state::{self, StageState};
use crate::dxil::{EntryPoint, Property, SemanticKind, SignatureElement, Stage};
use crate::llvm::{Metadata, Value};

const ISOLINE: u32 = 1;
const TRIANGLE: u32 = 2;

type Limit = (usize, &'static str, RangeInclusive<u32>);

/// The stages that have a state, each with its property and the limits of that one's fields.
const STATES: [(Stage, Property, &[Limit]); 4] = [
    (
        Stage::Hull,
        Property::HullState,
        &[
            (1, "count of input control points", 0..=32),
            (2, "count of output control points", 1..=32),
            (3, "domain", 1..=3),
            (4, "partitioning", 1..=u32::MAX),
            (5, "output primitive", 1..=u32::MAX),
        ],
    ),
    (
        Stage::Domain,
        Property::DomainState,
        &[(0, "domain", 1..=3), (1, "count of input control points", 0..=32)],
    ),
    (
        Stage::Geometry,
        Property::GeometryState,
        &[
            (0, "input primitive", 0..=39),
            (1, "most vertices", 0..=1024),
            (4, "instance count", 1..=32),
        ],
    ),
    (
        Stage::Mesh,
        Property::MeshState,
        &[(1, "most vertices", 0..=256), (2, "most primitives", 0..=256)],
    ),
];

pub fn check<'ctx>(subject: &Subject<'_, 'ctx>, entry: &EntryPoint<'ctx>, findings: &mut Findings) {
    for checked in [state(entry), wave_size(subject, entry), ray_sizes(subject, entry)] {
        findings.check(checked, || Place::from(entry));
    }
}

fn state(entry: &EntryPoint<'_>) -> Checked {
    // A hull shader that passes its control points through needs no code for them.
    require!(
        entry.function.is_some_and(|it| has_body(it) || entry.stage == Stage::Hull),
        Function,
        "the entry point has no function with a body"
    );
    for (_, property, limits) in STATES.iter().filter(|(stage, ..)| *stage == entry.stage) {
        let fields = Fields::of("the stage's state", entry.property(*property))?;
        for (index, name, range) in *limits {
            let (value, least, most) = (fields.u32(*index)?, range.start(), range.end());
            require!(
                value >= *least,
                StageState,
                "the {name} is {value}, and must be at least {least}"
            );
            require!(
                value <= *most,
                StageState,
                "the {name} is {value}, and must be at most {most}"
            );
        }
    }
    match StageState::of(entry)? {
        StageState::Compute { threads } => thread_group(threads, 1024, 64),
        StageState::Amplification { threads, .. } => thread_group(threads, 128, 128),
        StageState::Mesh { threads, max_vertices, max_primitives, payload, .. } => {
            thread_group(threads, 128, 128)?;
            mesh_outputs(entry, max_vertices, max_primitives, payload)
        }
        StageState::Hull { input_points, domain, primitive, .. } => {
            hull(entry, input_points, domain, primitive)?;
            tessellation_factors(entry, domain)
        }
        StageState::Domain { domain, .. } => tessellation_factors(entry, domain),
        StageState::Geometry { primitive, max_vertices, streams, topology, .. } => {
            require!(
                !matches!(primitive, 4 | 5),
                StageState,
                "there is no input primitive {primitive}"
            );
            geometry_outputs(entry, max_vertices, streams, topology)
        }
        StageState::Other if entry.stage == Stage::Node => {
            thread_group(stage_state::counts(entry.property(Property::NumThreads))?, 1024, 64)
        }
        _ => Ok(()),
    }
}

fn thread_group([x, y, z]: [u32; 3], most: u32, most_in_z: u32) -> Checked {
    require!(
        (1..=most).contains(&x.saturating_mul(y).saturating_mul(z)) && z <= most_in_z,
        ThreadGroup,
        "the group is {x} by {y} by {z} threads, but may have 1 to {most}, and {most_in_z} in z"
    );
    Ok(())
}

fn scalars(elements: &[SignatureElement]) -> u64 {
    elements.iter().map(|element| u64::from(element.rows) * u64::from(element.columns)).sum()
}

fn mesh_outputs(entry: &EntryPoint<'_>, vertices: u32, primitives: u32, payload: u32) -> Checked {
    let rows = |elements: &[SignatureElement]| {
        elements.iter().map(|element| u64::from(element.row_range().end)).max().unwrap_or(0)
    };
    let rows = rows(&entry.outputs) + rows(&entry.patch_constants);
    require!(
        rows <= 32,
        StageState,
        "vertices and primitives have {rows} rows together, and may have 32"
    );
    let bytes =
        |elements, count: u32| 4 * scalars(elements) * u64::from(count.next_multiple_of(32));
    let bytes = bytes(&entry.outputs, vertices) + bytes(&entry.patch_constants, primitives);
    require!(bytes <= 32 << 10, StageState, "the outputs take {bytes} bytes, and may take 32 KiB");
    require!(
        bytes + u64::from(payload) <= 47 << 10,
        PayloadSize,
        "the outputs take {bytes} bytes and the payload {payload}; together they may take 47 KiB"
    );
    Ok(())
}

fn geometry_outputs(entry: &EntryPoint<'_>, vertices: u32, streams: u32, topology: u32) -> Checked {
    const POINTS: u32 = 1;
    require!(streams & 0xf != 0, StageState, "no stream is active");
    require!(
        matches!(topology, POINTS | 3 | 5),
        StageState,
        "the topology is {topology}, not points (1), line strips (3) or triangle strips (5)"
    );
    require!(
        topology == POINTS || entry.outputs.iter().all(|output| output.stream == 0),
        StageState,
        "only points can go to several streams"
    );
    let total = scalars(&entry.outputs) * u64::from(vertices);
    require!(
        total <= 1024,
        StageState,
        "{vertices} vertices have {total} scalars, and may have 1024"
    );
    Ok(())
}

fn hull(entry: &EntryPoint<'_>, input_points: u32, domain: u32, primitive: u32) -> Checked {
    require!(
        entry.patch_constant_function().is_some(),
        Function,
        "there is no patch constant function"
    );
    require!(
        input_points > 0 || entry.inputs.is_empty(),
        StageState,
        "there are inputs, but no input control points"
    );
    let fits = match primitive {
        2 => domain == ISOLINE,
        3 | 4 => domain != ISOLINE,
        primitive => primitive != 5,
    };
    require!(fits, StageState, "the domain {domain} cannot have the output primitive {primitive}");
    let state = Fields::of("a hull shader's state", entry.property(Property::HullState))?;
    let factor = state.read(6, "a float", |field| field.as_value()?.as_f64())?;
    require!(
        (1.0..=64.0).contains(&factor),
        StageState,
        "the largest tessellation factor is {factor}, and must be from 1 to 64"
    );
    Ok(())
}

fn tessellation_factors(entry: &EntryPoint<'_>, domain: u32) -> Checked {
    let [edges, insides] = match domain {
        ISOLINE => [2, 0],
        TRIANGLE => [3, 1],
        _ => [4, 2],
    };
    for (semantic, rows) in
        [(SemanticKind::TessFactor, edges), (SemanticKind::InsideTessFactor, insides)]
    {
        let mut factors =
            entry.patch_constants.iter().filter(|it| it.semantic == semantic).peekable();
        let is_missing = factors.peek().is_none() && rows > 0 && entry.stage == Stage::Hull;
        require!(
            !is_missing && factors.all(|factor| factor.rows == rows && factor.columns <= 1),
            StageState,
            "the domain {domain} takes an SV_{semantic:?} of {rows} rows and one column"
        );
    }
    Ok(())
}

fn wave_size(subject: &Subject<'_, '_>, entry: &EntryPoint<'_>) -> Checked {
    let (single, range) =
        (entry.property(Property::WaveSize), entry.property(Property::WaveSizeRange));
    let Some(node) = range.or(single) else { return Ok(()) };
    let (has_single, has_range) = (single.is_some(), range.is_some());
    require!(
        !has_single || matches!(subject.model, 6 | 7),
        StageState,
        "this form of wave size is for shader models 6.6 and 6.7"
    );
    require!(
        !has_range || subject.model >= 8,
        StageState,
        "a range of wave sizes needs shader model 6.8"
    );
    let fields = Fields::of("a wave size", node)?;
    let sizes = [0, 1, 2].map(|index| fields.get(index).and_then(Metadata::as_u32).unwrap_or(0));
    let [least, most, preferred] = sizes;
    if sizes == [0; 3] {
        return Ok(());
    }
    require!(
        matches!(entry.stage, Stage::Compute | Stage::Node),
        StageState,
        "only compute and node shaders have a wave size"
    );
    let is_size = |size: u32| size.is_power_of_two() && (4..=128).contains(&size);
    require!(
        is_size(least)
            && (most == 0 || (is_size(most) && most >= least))
            && (preferred == 0 || (is_size(preferred) && (least..=most).contains(&preferred))),
        StageState,
        "the least, most and preferred wave sizes {sizes:?} are no range of powers of two from 4 to 128"
    );
    Ok(())
}

fn ray_sizes(subject: &Subject<'_, '_>, entry: &EntryPoint<'_>) -> Checked {
    if !matches!(entry.stage, Stage::AnyHit | Stage::ClosestHit | Stage::Miss | Stage::Callable) {
        return Ok(());
    }
    let sizes = [(Property::RayPayloadSize, "payload"), (Property::RayAttributeSize, "attributes")];
    for (index, (property, name)) in (0..).zip(sizes) {
        let parameter = entry.function.and_then(|function| Value::from(function).parameter(index));
        let size = parameter.and_then(|it| pointee(it.ty())).map_or(0, |ty| subject.size_of(ty));
        let declared = entry.property(property).and_then(Metadata::as_u32).unwrap_or(0);
        require!(
            size <= declared,
            PayloadSize,
            "{declared} bytes are declared for {size} bytes of {name}"
        );
    }
    Ok(())
}
