//! Prints the resource analysis under the labels of LLVM's own printer.

use std::fmt::{self, Display, Formatter};

use crate::Result;
use crate::analysis::ResourceSummary;
use crate::dxil::Shader;
use crate::dxil::resources::Resource;
use crate::pass::{Options, Outcome, Pass, PassInfo};

pub struct PrintResources;

impl Pass for PrintResources {
    const INFO: PassInfo = PassInfo::new(
        "print<dxil-resources>",
        "Print each resource, and the resource behind each handle",
    )
    .aliases(&["print<dxil-resource>"])
    .any_module();

    fn new(_: &Options) -> Result<Self> {
        Ok(Self)
    }

    fn run(&self, shader: &mut Shader<'_>) -> Result<Outcome> {
        let map = shader.named_resource_map()?;
        let symbols = shader
            .module()
            .print_values(map.resources().iter().filter_map(|resource| resource.symbol));
        let calls = shader.module().print_values(map.handle_calls().iter().copied());
        let printed = &mut shader.notes().printed;

        let mut symbols = symbols.into_iter();
        for (index, (resource, summary)) in map.resources().iter().zip(map.summaries()).enumerate()
        {
            let symbol = resource.symbol.and_then(|_| symbols.next());
            *printed += &format!("Binding {index}:\n{}\n", Record { resource, summary, symbol });
        }
        for (&call, text) in map.handle_calls().iter().zip(calls) {
            printed.extend(
                map.indices_of(call).iter().map(|index| format!("Call bound to {index}:{text}\n")),
            );
        }
        Ok(Outcome::Unchanged)
    }
}

struct Record<'a, 'ctx> {
    resource: &'a Resource<'ctx>,
    summary: ResourceSummary,
    symbol: Option<String>,
}

impl Display for Record<'_, '_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let Self { resource, summary, symbol } = self;
        field(out, "Symbol", symbol.as_ref())?;
        writeln!(out, "  Name: {:?}", summary.name)?;
        let bound = resource.binding.filter(|binding| !binding.is_unbound());
        match bound {
            Some(_) => writeln!(out, "  Binding:")?,
            None => writeln!(out, "  Binding: {}", summary.binding)?,
        }
        field(out, "  Record ID", Some(summary.id))?;
        field(out, "  Space", summary.space.filter(|&space| bound.is_some() || space != u32::MAX))?;
        field(out, "  Lower Bound", bound.map(|binding| binding.lower_bound))?;
        field(out, "  Size", summary.size)?;
        field(out, "Class", Some(&summary.class))?;
        field(out, "Kind", Some(&summary.kind))?;
        field(out, "CBuffer size", summary.cbuffer_size)?;
        field(out, "Sampler Type", summary.sampler_type.as_ref())?;
        field(out, "Globally Coherent", summary.globally_coherent.map(u8::from))?;
        field(out, "HasCounter", summary.has_counter.map(u8::from))?;
        field(out, "IsROV", summary.rasterizer_ordered.map(u8::from))?;
        field(out, "Sample Count", summary.sample_count)?;
        field(out, "Buffer Stride", summary.stride)?;
        field(out, "Alignment", summary.alignment_log2)?;
        field(out, "Element Type", summary.element_type.as_ref())?;
        field(out, "Element Count", summary.element_count)?;
        field(out, "Feedback Type", summary.feedback_type.as_ref())?;
        // LLVM has no label for these, so they appear only where they say something.
        field(out, "Reorder Coherent", resource.ty.reorder_coherent.then_some(1))?;
        field(out, "Atomic64", resource.ty.atomic64.then_some(1))
    }
}

fn field(out: &mut Formatter<'_>, label: &str, value: Option<impl Display>) -> fmt::Result {
    value.map_or(Ok(()), |value| writeln!(out, "  {label}: {value}"))
}
