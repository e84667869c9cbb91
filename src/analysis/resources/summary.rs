//! Resources as plain data, for reports and for people.

use serde::{Deserialize, Serialize};

use super::{Access, ResourceMap};
use crate::dxil::resources::{Binding, Resource, ResourceClass, ResourceKind};

/// A resource's record, free of its module. What its kind lacks is `None`, and absent from JSON.
///
/// The fields mean what those of [`Resource`], [`Binding`] and
/// [`ResourceType`](crate::dxil::resources::ResourceType) do.
#[serde_with::skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct ResourceSummary {
    pub name: String,
    pub class: String,
    pub kind: String,
    pub id: u32,
    /// `t3, space1`, `unbound` or `descriptor heap`.
    pub binding: String,
    pub space: Option<u32>,
    pub lower_bound: Option<u32>,
    pub size: Option<u32>,
    pub cbuffer_size: Option<u32>,
    pub sampler_type: Option<String>,
    pub globally_coherent: Option<bool>,
    pub has_counter: Option<bool>,
    pub rasterizer_ordered: Option<bool>,
    pub reorder_coherent: Option<bool>,
    pub atomic64: Option<bool>,
    pub sample_count: Option<u32>,
    pub stride: Option<u32>,
    pub alignment_log2: Option<u32>,
    pub element_type: Option<String>,
    pub element_count: Option<u32>,
    pub feedback_type: Option<String>,
    pub read: bool,
    pub written: bool,
}

impl ResourceMap<'_> {
    /// A summary of each of [`Self::resources`].
    pub fn summaries(&self) -> Vec<ResourceSummary> {
        let pairs = self.resources().iter().zip(self.accesses());
        pairs.map(|(resource, &access)| ResourceSummary::of(resource, access)).collect()
    }
}

impl ResourceSummary {
    fn of(resource: &Resource<'_>, access: Access) -> Self {
        let (ty, binding) = (resource.ty, resource.binding);
        let uav_flag = |flag| (ty.class == ResourceClass::Uav).then_some(flag);
        let is_structured = ty.kind == ResourceKind::StructuredBuffer;
        Self {
            name: resource.name.clone(),
            class: ty.class.to_string(),
            kind: ty.kind.to_string(),
            id: resource.id,
            binding: resource.place(),
            space: binding.map(|binding| binding.space),
            lower_bound: binding.map(|binding| binding.lower_bound),
            size: binding.map(|binding| binding.size),
            cbuffer_size: (ty.class == ResourceClass::CBuffer).then_some(ty.cbuffer_size),
            sampler_type: (ty.class == ResourceClass::Sampler).then(|| ty.sampler_type.to_string()),
            globally_coherent: uav_flag(ty.globally_coherent),
            has_counter: uav_flag(ty.has_counter),
            rasterizer_ordered: uav_flag(ty.rasterizer_ordered),
            reorder_coherent: uav_flag(ty.reorder_coherent),
            atomic64: uav_flag(ty.atomic64),
            sample_count: ty.kind.is_multisampled().then_some(ty.sample_count),
            stride: is_structured.then_some(ty.stride),
            alignment_log2: is_structured.then_some(ty.alignment_log2),
            element_type: ty
                .element_type
                .filter(|_| ty.kind.is_typed())
                .map(|element| element.to_string()),
            element_count: ty.kind.is_typed().then_some(ty.element_count),
            feedback_type: ty.kind.is_feedback().then(|| ty.feedback_type.to_string()),
            read: access.contains(Access::READ),
            written: access.contains(Access::WRITE),
        }
    }

    /// A table for people, one line for each resource.
    pub fn table(summaries: &[Self]) -> String {
        if summaries.is_empty() {
            return "no resources\n".into();
        }
        let heading =
            ["Binding", "Count", "Name", "Class", "Kind", "Use", "Details"].map(String::from);
        let rows: Vec<_> = [heading].into_iter().chain(summaries.iter().map(Self::row)).collect();
        let width =
            |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
        let widths: [usize; 7] = std::array::from_fn(width);
        let line = |row: &[String; 7]| {
            let cells: Vec<_> = row
                .iter()
                .zip(widths)
                .map(|(cell, width)| format!("{cell}{}", " ".repeat(width - cell.chars().count())))
                .collect();
            format!("{}\n", cells.join("  ").trim_end())
        };
        rows.iter().map(line).collect()
    }

    fn row(&self) -> [String; 7] {
        let count = match self.size {
            Some(Binding::UNBOUNDED) => "unbounded".into(),
            size => size.unwrap_or(1).to_string(),
        };
        let name =
            if self.name.is_empty() { "-".into() } else { self.name.escape_debug().to_string() };
        let usage = match (self.read, self.written) {
            (true, true) => "read, written",
            (true, false) => "read",
            (false, true) => "written",
            (false, false) => "unused",
        };
        [
            self.binding.clone(),
            count,
            name,
            self.class.clone(),
            self.kind.clone(),
            usage.into(),
            self.details(),
        ]
    }

    fn details(&self) -> String {
        let word_if =
            |flag: Option<bool>, word: &str| (flag == Some(true)).then(|| word.to_owned());
        let details = [
            self.element_type.as_ref().map(|element| match self.element_count {
                Some(count @ 2..) => format!("{count} x {element}"),
                _ => element.clone(),
            }),
            self.stride.map(|stride| format!("stride {stride}")),
            self.cbuffer_size.map(|size| format!("{size} bytes")),
            self.sample_count.filter(|&count| count > 0).map(|count| format!("{count} samples")),
            self.sampler_type.as_ref().filter(|ty| *ty != "Default").map(|ty| ty.to_lowercase()),
            self.feedback_type.clone(),
            word_if(self.has_counter, "counter"),
            word_if(self.globally_coherent, "globally coherent"),
            word_if(self.reorder_coherent, "reorder coherent"),
            word_if(self.rasterizer_ordered, "rasterizer ordered"),
            word_if(self.atomic64, "64-bit atomics"),
        ];
        details.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }
}
