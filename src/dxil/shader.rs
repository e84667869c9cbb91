//! A module together with the container parts that travel with it.

use std::rc::Rc;

use inkwell::context::ContextRef;
use inkwell::module::Module;

use super::resources::{ReflectedConstants, ResourceClass};
use super::{Builder, Call, Notes, Op, ShaderModel, Version};
use crate::container::Container;
use crate::llvm::{Cache, ModuleRef};
use crate::{Diagnostic, Error, Result};

/// What a pass works on: a module, and the container parts that travel with it.
#[derive(Debug)]
pub struct Shader<'ctx> {
    module: ModuleRef<'ctx>,
    container: Container,
    notes: Notes,
    analyses: Cache<'ctx>,
    /// The `RTS0` part of any member of its pipeline state, while a pass that logs runs.
    pub(crate) state_root_signature: Option<Vec<u8>>,
    /// Shared by all permutations of one input.
    pub(crate) reflected_constants: Rc<ReflectedConstants>,
    is_marking: bool,
    /// Whether any instruction may be marked as added.
    pub(crate) has_marks: bool,
    /// The ids that were taken out, in order, so that reflection can be matched up.
    pub(super) removed_resources: Vec<(ResourceClass, u32)>,
}

impl<'ctx> Shader<'ctx> {
    /// Views `module`, which came from `container`; an empty one will do.
    pub fn new(module: &'ctx Module<'_>, container: Container) -> Self {
        Self {
            module: ModuleRef::new(module),
            container,
            notes: Notes::default(),
            analyses: Cache::default(),
            state_root_signature: None,
            reflected_constants: Rc::default(),
            is_marking: false,
            has_marks: false,
            removed_resources: Vec::new(),
        }
    }

    /// The module, for whatever the typed view does not cover.
    pub fn module(&self) -> &ModuleRef<'ctx> {
        &self.module
    }

    /// Where types and constants come from.
    pub fn context(&self) -> ContextRef<'ctx> {
        self.module.get_context()
    }

    /// A new builder, not yet positioned.
    pub fn builder(&self) -> Builder<'ctx> {
        let builder = Builder::new(self.module.clone());
        if self.is_marking {
            crate::llvm::mark_what_is_built(&builder);
        }
        builder
    }

    /// Sets whether new builders mark their code as added, and returns whether they did.
    pub(crate) fn mark_added_code(&mut self, is_marking: bool) -> bool {
        self.has_marks |= is_marking;
        std::mem::replace(&mut self.is_marking, is_marking)
    }

    /// The input's parts. Those that follow from the module are stale until it is written.
    pub fn container(&self) -> &Container {
        &self.container
    }

    pub(crate) fn container_mut(&mut self) -> &mut Container {
        &mut self.container
    }

    /// What the user will be told.
    pub fn notes(&mut self) -> &mut Notes {
        &mut self.notes
    }

    /// Tells the user something, once however often it is said.
    pub fn diagnose(&mut self, diagnostic: Diagnostic) {
        self.notes.add(diagnostic);
    }

    /// Warns the user as [`Self::diagnose`] does, under the name of the running pass.
    pub fn warn(&mut self, warning: impl Into<String>) {
        let warning = warning.into();
        if !self.notes.warnings.contains(&warning) {
            self.notes.warnings.push(warning);
        }
    }

    /// Drops the cached analyses, for a pass that has edited code and asks for one again.
    pub fn forget_analyses(&self) {
        self.analyses.clear();
    }

    pub(crate) fn analyses(&self) -> &Cache<'ctx> {
        &self.analyses
    }

    /// Whether the module is compiled DXIL, rather than LLVM's own form or no shader at all.
    pub fn is_dxil(&self) -> bool {
        self.module.named_operand("dx.shaderModel", 0).is_some()
    }

    /// What the module was compiled for.
    pub fn model(&self) -> Result<ShaderModel> {
        let missing = || {
            Error::Malformed("the module is not compiled DXIL: it has no !dx.shaderModel".into())
        };
        ShaderModel::from_metadata(
            self.module.named_operand("dx.shaderModel", 0).ok_or_else(missing)?,
        )
    }

    /// The version of DXIL.
    pub fn dxil_version(&self) -> Result<Version> {
        self.version("!dx.version")
    }

    /// The validator that the module was made for, which decides each part's version.
    /// 0.0 means none.
    pub fn validator_version(&self) -> Result<Version> {
        self.version("!dx.valver")
    }

    fn version(&self, subject: &'static str) -> Result<Version> {
        let node = self.module.named_operand(subject.trim_start_matches('!'), 0);
        node.map_or(Ok(Version::new(1, 0)), |node| Version::from_metadata(subject, node))
    }

    /// Every `dx.op` call, in order. Collect them before erasing any.
    pub fn calls(&self) -> impl Iterator<Item = Call<'ctx>> + use<'ctx> {
        self.module.instructions().filter_map(Call::of)
    }

    /// Every call that performs `op`, in order. Collect them before erasing any.
    pub fn calls_to(&self, op: Op) -> impl Iterator<Item = Call<'ctx>> + use<'ctx> {
        self.calls().filter(move |call| call.op() == op)
    }
}
