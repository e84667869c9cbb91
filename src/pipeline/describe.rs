//! Reads a shader without running passes: its reflection, and what the decoders need to know.
//!
//! As with [`Pipeline::run`](super::Pipeline::run), damaged bytes can crash the process; a
//! [`Worker`](crate::runner::Worker) survives them.

use inkwell::context::Context;

use super::bookkeeping;
use super::input::Input;
use crate::analysis::Reflection;
use crate::capture::mesh::Interface;
use crate::capture::nans::Site;
use crate::container::Checksum;
use crate::dxil::{EntryPoint, Shader, Stage};
use crate::passes::{check_nan, mesh};
use crate::{Error, Result};

/// All that a container, bitcode or text says of itself.
///
/// ```
/// let shader = std::fs::read("examples/overdraw.ll")?;
/// let reflection = dxil_opt::pipeline::describe::reflection(&shader)?;
/// assert_eq!(reflection.stage.as_deref(), Some("pixel"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn reflection(shader: &[u8]) -> Result<Reflection> {
    let input = Input::recognise(shader, &mut Vec::new())?;
    let container = input.container().cloned().unwrap_or_default();
    if container.is_root_signature() {
        return Reflection::of_parts(&container);
    }
    let context = Context::create();
    let module = input.read_module(&context, &mut Vec::new())?;
    let mut shader = Shader::new(&module, container);
    shader.extract_parts()?;
    bookkeeping::adopt_metadata_parts(&mut shader)?;
    Reflection::of_shader(&mut shader)
}

/// What a mesh shader declares. `shader` is a container, bitcode or text, instrumented or not.
/// `entry` chooses among the mesh shaders of a library.
pub fn mesh_interface(shader: &[u8], entry: Option<&str>) -> Result<Interface> {
    inspect(shader, |shader| mesh::interface(&mesh_entry(shader, entry)?))
}

/// The instructions that `check-nan` checks. `shader` is a container, bitcode or text, as that
/// pass found it or left it.
pub fn nan_sites(shader: &[u8]) -> Result<Vec<Site>> {
    inspect(shader, |shader| shader.model().and_then(|_| check_nan::sites_to_decode(shader)))
}

fn inspect<T>(bytes: &[u8], read: impl FnOnce(&mut Shader<'_>) -> Result<T>) -> Result<T> {
    // The warnings concern a shader that is written back.
    let warnings = &mut Vec::new();
    let input = Input::recognise(bytes, warnings)?;
    // Damage that still parses would give a wrong decoding, which nothing would reveal.
    if matches!(input, Input::Container { checksum: Checksum::Wrong, .. }) {
        return Err(Error::Parse("the container is damaged: its checksum is wrong".into()));
    }
    let context = Context::create();
    let module = input.read_module(&context, warnings)?;
    read(&mut Shader::new(&module, input.container().cloned().unwrap_or_default()))
}

fn mesh_entry<'ctx>(shader: &Shader<'ctx>, name: Option<&str>) -> Result<EntryPoint<'ctx>> {
    let entries = shader.entry_points_of(Stage::Mesh)?;
    let names = entries.iter().map(|entry| entry.name.as_str()).collect::<Vec<_>>().join(", ");
    match (&entries[..], name) {
        ([], _) => {
            let stage = shader.model()?.stage;
            Err(Error::NotApplicable(format!("this {stage} shader has no mesh entry point")))
        }
        ([only], None) => Ok(only.clone()),
        (_, None) => Err(Error::Refused(format!(
            "the library has several mesh shaders; choose with --entry: {names}"
        ))),
        (_, Some(name)) => {
            (entries.iter().find(|entry| entry.name == name).cloned()).ok_or_else(|| {
                Error::Refused(format!("no mesh shader is named `{name}`; choose from {names}"))
            })
        }
    }
}
