//! What the kinds of check share: the instruction at hand, and what earlier code has established.

use std::rc::Rc;

use inkwell::IntPredicate::UGE;
use inkwell::basic_block::BasicBlock;
use inkwell::values::{FunctionValue, IntValue, StructValue};
use rustc_hash::FxHashMap;

use super::bindings::Bindings;
use super::ranges::Ranges;
use crate::Result;
use crate::analysis::{ControlFlow, ResourceMap};
use crate::dxil::{Builder, Call, EntryPoint, Op, beneath_annotations};
use crate::llvm::Value;
use crate::probe::{Check, Log, escape};

/// Each has its own first fault, so that a harmless read past an edge hides no real one.
pub const UNDEFINED: Check = Check::undefined("bounds");
pub const DEFINED: Check = Check::defined("bounds");

/// Names something that was computed: what it is, and from which values.
type Key<'ctx> = (&'static str, Vec<Value<'ctx>>);

/// What was computed under a key, and in which of the original blocks.
type Known<'ctx> = Vec<(BasicBlock<'ctx>, Vec<IntValue<'ctx>>)>;

pub struct Checker<'l, 'a, 'ctx> {
    pub log: &'l mut Log<'a, 'ctx>,
    pub builder: Rc<Builder<'ctx>>,
    pub bindings: Bindings,
    pub resources: Rc<ResourceMap<'ctx>>,
    pub reports_defined: bool,
    pub has_minimum_precision: bool,
    /// The entry point whose own function is being checked.
    pub entry: Option<EntryPoint<'ctx>>,
    /// The counts of vertices and primitives that the mesh shader has set.
    pub mesh_counts: Option<[IntValue<'ctx>; 2]>,
    entries: Vec<EntryPoint<'ctx>>,
    ranges: Ranges<'ctx>,
    flow: Option<ControlFlow<'ctx>>,
    current: Option<(Value<'ctx>, BasicBlock<'ctx>)>,
    /// Whether the builder is in a block that may be skipped, whose values others cannot use.
    is_guarded: bool,
    known: FxHashMap<Key<'ctx>, Known<'ctx>>,
}

impl<'l, 'a, 'ctx> Checker<'l, 'a, 'ctx> {
    pub fn new(
        log: &'l mut Log<'a, 'ctx>,
        bindings: Bindings,
        reports_defined: bool,
    ) -> Result<Self> {
        Ok(Self {
            builder: log.builder(),
            resources: Rc::new(log.shader().named_resource_map()?),
            has_minimum_precision: log.shader().has_minimum_precision()?,
            entries: log.shader().entry_points()?,
            log,
            bindings,
            reports_defined,
            entry: None,
            mesh_counts: None,
            ranges: Ranges::default(),
            flow: None,
            current: None,
            is_guarded: false,
            known: FxHashMap::default(),
        })
    }

    /// Begins a function, and returns its reachable blocks with each after its dominators.
    pub fn enter(&mut self, function: FunctionValue<'ctx>) -> Vec<BasicBlock<'ctx>> {
        self.entry = self.entries.iter().find(|entry| entry.function == Some(function)).cloned();
        self.ranges = Ranges::new(self.entry.as_ref().and_then(EntryPoint::group_size));
        self.mesh_counts = None;
        self.known.clear();
        self.flow.insert(ControlFlow::of(function)).blocks().to_vec()
    }

    /// Moves on to an instruction that was in `block` before any was split.
    pub fn visit(&mut self, value: Value<'ctx>, block: BasicBlock<'ctx>) -> Result<()> {
        (self.current, self.is_guarded) = (Some((value, block)), false);
        self.log.before(value).map(drop)
    }

    /// What `compute` builds, unless that has been built on every path to here.
    ///
    /// A check is built so too: if it has run, it has noted the invocation's first fault already.
    pub fn once(
        &mut self,
        key: Key<'ctx>,
        compute: impl FnOnce(&mut Self) -> Result<Vec<IntValue<'ctx>>>,
    ) -> Result<Vec<IntValue<'ctx>>> {
        // Looking further back would make a function with many branches quadratic.
        const CANDIDATES: usize = 8;
        let Some(((_, block), flow)) = self.current.zip(self.flow.as_ref()) else {
            return compute(self);
        };
        let mut earlier = self.known.get(&key).into_iter().flatten().rev().take(CANDIDATES);
        if let Some((_, values)) = earlier.find(|(place, _)| flow.dominates(*place, block)) {
            return Ok(values.clone());
        }
        let values = compute(self)?;
        if !self.is_guarded {
            self.known.entry(key).or_default().push((block, values.clone()));
        }
        Ok(values)
    }

    /// The most that an integer can be.
    pub fn most(&mut self, value: IntValue<'ctx>) -> u64 {
        self.ranges.most(value.into())
    }

    /// Whether `index` is `limit` or more; a constant if it never is.
    pub fn reaches(&mut self, index: IntValue<'ctx>, limit: u32) -> Result<IntValue<'ctx>> {
        if self.most(index) < limit.into() {
            return Ok(self.builder.bool(false));
        }
        self.builder.compare(UGE, index, limit)
    }

    /// Reports an index that is `limit` or more, once, and returns whether it is. `message` takes
    /// the index.
    pub fn check_index(
        &mut self,
        check: Check,
        index: IntValue<'ctx>,
        limit: u32,
        message: impl FnOnce() -> String,
    ) -> Result<IntValue<'ctx>> {
        let kind = if check == UNDEFINED { "undefined index" } else { "defined index" };
        let key = (kind, vec![index.into(), self.builder.u32(limit).into()]);
        let is_wrong = self.once(key, |checker| {
            let is_wrong = checker.reaches(index, limit)?;
            let word = checker.builder.context().i32_type();
            if is_wrong != checker.builder.bool(false) {
                let shown = checker.builder.build_int_cast(index, word, "")?;
                checker.log.report(check, is_wrong, &message(), &[shown.into()])?;
            }
            Ok(vec![is_wrong])
        })?;
        Ok(is_wrong[0])
    }

    /// Skips the current instruction if `is_wrong` holds.
    pub fn skip_if(&mut self, is_wrong: IntValue<'ctx>) -> Result<()> {
        self.is_guarded |= is_wrong != self.builder.bool(false);
        self.current.map_or(Ok(()), |(value, _)| self.log.skip_if(is_wrong, value))
    }

    /// The `fields` of a resource's dimensions.
    pub fn dimensions(
        &mut self,
        handle: Value<'ctx>,
        mip: Option<IntValue<'ctx>>,
        fields: &[u32],
    ) -> Result<Vec<IntValue<'ctx>>> {
        let (builder, word) = (Rc::clone(&self.builder), self.builder.context().i32_type());
        let mip = mip.unwrap_or(word.get_undef());
        self.once(("dimensions", vec![beneath_annotations(handle), mip.into()]), |_| {
            let ty = builder.named_struct("dx.types.Dimensions", &[word.into(); 4]);
            let arguments: Vec<_> = handle.as_basic().into_iter().chain([mip.into()]).collect();
            let all: StructValue<'ctx> =
                builder.call(Op::GetDimensions, None, ty, &arguments, "")?;
            let field = |&index| Ok(builder.build_extract_value(all, index, "")?.into_int_value());
            fields.iter().map(field).collect()
        })
    }

    /// What a message calls the resource behind a handle.
    pub fn name(&self, handle: Value<'ctx>) -> String {
        let resource = self.resources.resources_of(handle).next();
        escape(&resource.map_or("a resource".into(), ToString::to_string))
    }
}

/// How a message begins for an access.
pub fn verb(access: Value<'_>) -> &'static str {
    use inkwell::values::InstructionOpcode::{Load, Store};
    match (Call::of(access).map(|call| call.op().name()), access.opcode()) {
        (Some(name), _) if name.contains("Store") => "write",
        (Some(name), _) if name.contains("Load") => "read",
        (_, Some(Store)) => "write",
        (_, Some(Load)) => "read",
        _ => "atomic operation",
    }
}
