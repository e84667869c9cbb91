//! The layouts of buffers, for code generators.

use serde::{Deserialize, Serialize};

use crate::analysis::ResourceSummary;
use crate::dxil::resources::Variable;

/// What a constant buffer holds, or one element of a structured buffer.
#[serde_with::skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct BufferLayout {
    /// The resource's name; empty if that was stripped.
    pub name: String,
    /// `CBuffer`, `SRV` or `UAV`.
    pub class: String,
    /// Its number within the class.
    pub id: u32,
    /// `b3, space1` or `unbound`.
    pub binding: String,
    /// Its register space.
    pub space: u32,
    /// Its first register.
    pub register: u32,
    /// The bytes of a constant buffer, or the stride of a structured one.
    pub size: u32,
    /// The type of a structured buffer's element.
    #[serde(rename = "type")]
    pub type_name: Option<String>,
    /// Whether the shader describes its variables. Stripping reflection removes them.
    pub has_layout: bool,
    /// In the order of the source. An element that is no structure is one variable, `$Element`.
    pub variables: Vec<Variable>,
}

impl BufferLayout {
    pub(super) fn of(resource: &ResourceSummary, variables: Option<Vec<Variable>>) -> Self {
        let has_layout = variables.is_some();
        let mut variables = variables.unwrap_or_default();
        let mut type_name = None;
        if let (Some(_), [element, ..]) = (resource.stride, &mut variables[..]) {
            type_name = Some(element.type_name.clone());
            element.name = "$Element".into();
            if element.component_type.is_none() && element.dimensions.is_empty() {
                variables = std::mem::take(&mut element.members);
            }
        }
        let end = || variables.iter().map(|it| it.offset.saturating_add(it.size)).max();
        Self {
            name: resource.name.clone(),
            class: resource.class.clone(),
            id: resource.id,
            binding: resource.binding.clone(),
            space: resource.space.unwrap_or(0),
            register: resource.lower_bound.unwrap_or(0),
            size: resource.cbuffer_size.or(resource.stride).or_else(end).unwrap_or(0),
            type_name,
            has_layout,
            variables,
        }
    }
}
