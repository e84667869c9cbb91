//! What the passes of one run share: the log's binding and the shader's line of the manifest.
//!
//! Text carries the manifest so far as `!dxil-opt.manifest = !{!{!"JSON"}…}`, and keeps the marks of
//! added code. So the plugin's passes, which run one by one, share a log too.

use md5::{Digest, Md5};

use super::{Log, early_depth, markers, place};
use crate::capture::log::{ShaderEntry, layout};
use crate::dxil::Shader;
use crate::dxil::fields::Fields;
use crate::dxil::resources::{Binding, Resource, ResourceClass};
use crate::llvm::{Metadata, Value};
use crate::pass::buffer::Buffer;
use crate::pass::{LogOptions, PassInfo};
use crate::{Error, Result};

const CARRIED: &str = "dxil-opt.manifest";

/// Stands for all that write to the log, in the report.
const LOG: PassInfo = PassInfo::new("log", "");
const TAG: PassInfo = PassInfo::new("log-tag", "");

/// How a run came by its shader.
#[derive(Default)]
pub struct Provenance<'a> {
    /// What the manifest calls the shader; the entry point's name if this is empty.
    pub name: &'a str,
    /// The container. Without one, the module's text identifies the shader.
    pub container: Option<&'a [u8]>,
    /// The passes and their options, in one spelling.
    pub passes: &'a str,
    /// Why there is no debug info, if more is known than that there is none.
    pub no_lines: Option<String>,
}

/// Takes over the manifest that [`leave`] left in the module, if any.
pub fn extract(shader: &mut Shader<'_>, name: &str) -> Result<()> {
    for node in shader.module().named_metadata(CARRIED) {
        let line = Fields::of("a line of !dxil-opt.manifest", node)?.string(0)?;
        let mut entry = ShaderEntry::parse(&line)
            .map_err(|cause| Error::Malformed(format!("!{CARRIED}: {cause}")))?;
        if !name.is_empty() {
            entry.shader = name.into();
        }
        shader.notes().manifest.push(entry);
        shader.has_marks = true;
    }
    shader.module().erase_named_metadata(CARRIED);
    Ok(())
}

/// Begins this run's line of the manifest.
pub fn open(shader: &mut Shader<'_>, mut options: LogOptions, from: Provenance<'_>) -> Result<()> {
    if let Some(earlier) = shader.notes().manifest.last() {
        let binding = Binding::single(earlier.register, earlier.space);
        options = options.merge(LogOptions::exactly(binding, earlier.size, earlier.tagged))?;
    }
    let has_lines = shader.module().named_operand("llvm.dbg.cu", 0).is_some();
    let advice = "for source lines, compile with -Zi and add -Qembed_debug or give dxil-opt --pdb";
    let entry = ShaderEntry {
        version: layout::VERSION,
        id: id(shader, &from, has_lines),
        shader: match from.name {
            "" => shader.entry_points()?.pop().map(|entry| entry.name).unwrap_or_default(),
            name => name.into(),
        },
        stage: shader.model()?.stage.to_string(),
        passes: from.passes.into(),
        register: options.binding().lower_bound,
        space: options.binding().space,
        size: options.size(),
        tagged: options.is_tagged(),
        no_lines: (!has_lines).then(|| from.no_lines.unwrap_or(advice.into())),
        ..ShaderEntry::default()
    };
    shader.notes().manifest.push(entry);
    Ok(())
}

/// Adds the log to the root signatures and the report, unless an earlier run has.
pub fn bind(shader: &mut Shader<'_>, options: LogOptions) -> Result<()> {
    if shader.notes().manifest.len() <= 1 {
        markers::set_aside(shader, options.binding())?;
    }
    let log = Buffer::new(LOG, ResourceClass::Uav, options.binding(), options.size());
    let tag = options.is_tagged().then(|| Buffer::root_constant(TAG, options.binding()));
    [log].into_iter().chain(tag).try_for_each(|buffer| match shader.notes().manifest.len() {
        0 => buffer.reserve(shader),
        1 => buffer.claim(shader),
        _ => Ok(()),
    })
}

impl Log<'_, '_> {
    /// A test for the resources that are not the shader's own: the log's, and those of other passes.
    pub(crate) fn added_resources(&mut self) -> impl Fn(&Resource<'_>) -> bool + use<> {
        let log = Binding::single(self.entry.register, self.entry.space);
        let mut places = vec![log.to_hlsl(ResourceClass::Uav)];
        places.extend(self.entry.tagged.then(|| log.to_hlsl(ResourceClass::CBuffer)));
        places.extend(self.shader.notes().instrumentation.iter().map(|it| it.binding.clone()));
        move |resource| markers::is_marker(resource) || places.contains(&resource.place())
    }
}

/// Whatever decides the sites decides the id, and nothing else does.
fn id(shader: &Shader<'_>, from: &Provenance<'_>, has_lines: bool) -> u32 {
    let mut hash = Md5::new_with_prefix(env!("CARGO_PKG_VERSION"));
    hash.update(from.passes);
    hash.update([has_lines.into()]);
    match from.container {
        Some(bytes) => hash.update(bytes),
        None => hash.update(shader.module().print_to_string().to_bytes()),
    }
    (u128::from_le_bytes(hash.finalize().into()) as u32).max(1)
}

/// The line that a probe adds its sites to. One that runs outside a pipeline gets a default log.
pub(super) fn take_entry(shader: &mut Shader<'_>) -> Result<ShaderEntry> {
    if shader.notes().manifest.is_empty() {
        open(shader, LogOptions::default(), Provenance::default())?;
        bind(shader, LogOptions::default())?;
    }
    Ok(shader.notes().manifest.pop().unwrap_or_default())
}

/// Completes what [`open`] began, once every pass has run.
pub fn close(shader: &mut Shader<'_>, options: LogOptions) -> Result<()> {
    let mut entry = take_entry(shader)?;
    entry.sources = place::sources(shader, &entry.sites);
    early_depth::keep(shader, Binding::single(entry.register, entry.space), options.early_depth)?;
    shader.notes().manifest.push(entry);
    Ok(())
}

/// Stores the manifest in a module that `stays_text`. Any other loses its marks, which DXIL forbids.
pub fn leave(shader: &mut Shader<'_>, stays_text: bool) {
    if !stays_text || shader.notes().manifest.is_empty() {
        if shader.has_marks {
            shader.module().instructions().for_each(Value::unmark);
        }
        return;
    }
    let context = shader.context();
    let lines = shader.notes().manifest.iter().filter_map(|it| serde_json::to_string(it).ok());
    let nodes: Vec<_> =
        lines.map(|line| Metadata::tuple(context, [Metadata::string(context, &line)])).collect();
    shader.module().set_named_metadata(CARRIED, &nodes);
}
