//! Records each vertex that a vertex, domain or geometry shader emits.
//!
//! A shader cannot read its outputs back, so each component has a variable that its stores also set.

use std::collections::BTreeMap;

use inkwell::IntPredicate::EQ;
use inkwell::values::{FloatValue, InstructionOpcode, IntValue};

use super::mesh::outputs;
use super::span::Span;
use crate::Result;
use crate::capture::log::SiteKind;
use crate::capture::log::vertices::{CUT, Emission, Source};
use crate::capture::mesh::{Output, Topology};
use crate::dxil::stage_state::StageState;
use crate::dxil::{Call, EntryPoint, Op, OutputStore, Stage};
use crate::llvm::{self, Value};
use crate::pass::{OptionInfo, Options, PassInfo};
use crate::probe::{Log, Probe, Variable};

const VERTICES: OptionInfo =
    Span::option("vertices", "In a vertex shader, keep only these vertex ids, such as `100-199`");
const INSTANCES: OptionInfo =
    Span::option("instances", "In a vertex shader, keep only these instance ids");
const PRIMITIVES: OptionInfo = Span::option(
    "primitives",
    "In a domain or geometry shader, keep only what these patches or primitives emit",
);
const STAGES: &[Stage] = &[Stage::Vertex, Stage::Domain, Stage::Geometry];

const TRIANGLE_DOMAIN: u32 = 2;
// As in `D3D_PRIMITIVE_TOPOLOGY`.
const LINE_STRIP: u32 = 3;
const TRIANGLE_STRIP: u32 = 5;

pub struct VertexOutput {
    vertices: Option<Span>,
    instances: Option<Span>,
    primitives: Option<Span>,
}

impl Probe for VertexOutput {
    const INFO: PassInfo = PassInfo::new(
        "vertex-output",
        "Record the vertices that a vertex, domain or geometry shader emits",
    )
    .stages(STAGES)
    .options(&[VERTICES, INSTANCES, PRIMITIVES]);

    fn new(options: &Options) -> Result<Self> {
        Ok(Self {
            vertices: Span::new(options, &VERTICES)?,
            instances: Span::new(options, &INSTANCES)?,
            primitives: Span::new(options, &PRIMITIVES)?,
        })
    }

    fn instrument(&self, log: &mut Log<'_, '_>) -> Result<()> {
        let entries = log.shader().entry_points()?;
        let mut served = entries.iter().filter(|entry| STAGES.contains(&entry.stage));
        served.try_for_each(|entry| self.instrument_entry(log, entry))
    }
}

/// The variable of each element, row and column that is stored.
type Shadows<'ctx> = BTreeMap<(u32, u32, u32), Variable<'ctx>>;

impl VertexOutput {
    fn instrument_entry<'ctx>(
        &self,
        log: &mut Log<'_, 'ctx>,
        entry: &EntryPoint<'ctx>,
    ) -> Result<()> {
        let code = Vec::from_iter(llvm::instructions(entry.body()?));
        let calls = Vec::from_iter(code.iter().copied().filter_map(Call::of));
        let is_return = |it: &Value<'_>| it.opcode() == Some(InstructionOpcode::Return);
        let returns = Vec::from_iter(code.iter().copied().filter(is_return));
        // A shader that ignores the view emits the same for each, and must not come to need one.
        let has_view = calls.iter().any(|call| call.op() == Op::ViewID);
        let (name, shadows) = (&entry.name, shadow_stores(log, entry, &calls)?);

        for source in sources(entry)? {
            let (stream, emits, cuts) = match source {
                Source::Geometry { stream, .. } => {
                    let of = |op| calls_on_stream(&calls, [op, Op::EmitThenCutStream], stream);
                    (stream, of(Op::EmitStream), of(Op::CutStream))
                }
                _ => (0, returns.clone(), Vec::new()),
            };
            let Some(&first) = emits.first() else { continue };
            let elements = entry.outputs.iter().filter(|it| it.stream == stream).cloned();
            let outputs = outputs(&Vec::from_iter(elements))?;
            let mask =
                |it| (0..4).map(|at| u8::from(shadows.contains_key(&key(it, at))) << at).sum();
            let stored = outputs.iter().map(mask).collect();
            let emission = Emission { entry: name.clone(), source, has_view, outputs, stored };

            log.before(first)?;
            let site = log.add_site(SiteKind::Vertex(emission.clone()))?;
            let stream = Stream { site, emission, shadows: &shadows, link: log.variable()? };
            for emit in emits {
                log.before(emit)?;
                match self.keeps(log, source)? {
                    Some(is_kept) => log.when(is_kept, |log| stream.record(log))?,
                    None => stream.record(log)?,
                }
            }
            for cut in cuts {
                let builder = log.before(cut)?;
                let link = builder.build_or(stream.link.get(&builder)?, builder.u32(CUT), "")?;
                stream.link.set(&builder, link)?;
            }
        }
        Ok(())
    }

    fn keeps<'ctx>(
        &self,
        log: &mut Log<'_, 'ctx>,
        source: Source,
    ) -> Result<Option<IntValue<'ctx>>> {
        let spans = match source {
            Source::Vertex => [self.vertices, self.instances],
            _ => [self.primitives, None],
        };
        Span::keep(&log.builder(), spans.into_iter().zip(log.invocation()?))
    }
}

fn sources(entry: &EntryPoint<'_>) -> Result<Vec<Source>> {
    Ok(match StageState::of(entry)? {
        StageState::Domain { domain, .. } => {
            vec![Source::Domain { coordinates: if domain == TRIANGLE_DOMAIN { 3 } else { 2 } }]
        }
        StageState::Geometry { topology, .. } => {
            let strips = match topology {
                LINE_STRIP => Some(Topology::Line),
                TRIANGLE_STRIP => Some(Topology::Triangle),
                _ => None,
            };
            (0..4).map(|stream| Source::Geometry { stream, strips }).collect()
        }
        _ => vec![Source::Vertex],
    })
}

fn calls_on_stream<'ctx>(calls: &[Call<'ctx>], ops: [Op; 2], stream: u32) -> Vec<Value<'ctx>> {
    let is_on_it =
        |call: &Call<'_>| call.arguments().next().and_then(Value::as_u32) == Some(stream);
    calls.iter().filter(|it| ops.contains(&it.op()) && is_on_it(it)).map(|it| it.value()).collect()
}

fn key(output: &Output, column: u16) -> (u32, u32, u32) {
    (output.element.into(), output.row, column.into())
}

fn shadow_stores<'ctx>(
    log: &mut Log<'_, 'ctx>,
    entry: &EntryPoint<'ctx>,
    calls: &[Call<'ctx>],
) -> Result<Shadows<'ctx>> {
    let mut shadows = Shadows::new();
    for &call in calls {
        let Some(store) = OutputStore::of(call)?.filter(|it| !it.value.is_undef()) else {
            continue;
        };
        let builder = log.before(call.value())?;
        let word = builder.words(store.value)?[0];
        let element = entry.outputs.iter().find(|element| element.id == store.element);
        let rows = 0..element.map_or(0, |element| element.rows);
        for row in rows.filter(|&row| store.constant_row().is_none_or(|known| known == row)) {
            let key = (store.element, row, store.column);
            let shadow = shadows.get(&key).copied().map_or_else(|| log.variable(), Ok)?;
            shadows.insert(key, shadow);
            let word = match store.constant_row() {
                Some(_) => word,
                None => {
                    let is_this_row = builder.compare(EQ, store.row, row)?;
                    builder.choose(is_this_row, word, shadow.get(&builder)?)?
                }
            };
            shadow.set(&builder, word)?;
        }
    }
    Ok(shadows)
}

/// Where vertices go. Only a geometry shader has more than one, and has a use for the link.
struct Stream<'a, 'ctx> {
    site: u32,
    emission: Emission,
    shadows: &'a Shadows<'ctx>,
    link: Variable<'ctx>,
}

impl<'ctx> Stream<'_, 'ctx> {
    fn record(&self, log: &mut Log<'_, 'ctx>) -> Result<()> {
        let (builder, mut words) = (log.builder(), Vec::new());
        if self.emission.has_view {
            words.push(builder.call_i32(Op::ViewID, &[], "")?);
        }
        if let Source::Domain { coordinates } = self.emission.source {
            let float = builder.context().f32_type();
            for axis in 0..coordinates {
                let axis = [builder.u8(axis).into()];
                let coordinate: FloatValue<'ctx> =
                    builder.call(Op::DomainLocation, Some(float.into()), float, &axis, "")?;
                words.extend(builder.words(coordinate.into())?);
            }
        }
        let is_linked = matches!(self.emission.source, Source::Geometry { .. });
        let shadows = self.emission.components().map(|(it, at)| self.shadows[&key(it, at)]);
        for variable in is_linked.then_some(self.link).into_iter().chain(shadows) {
            words.push(variable.get(&builder)?);
        }
        let place = log.record(self.site, &words)?;
        if is_linked {
            self.link.set(&builder, builder.offset(place, 1)?)?;
        }
        Ok(())
    }
}
