//! The analyses as a shader offers them: each is computed once, until the module changes.
//!
//! Storing an entry point or resources forgets them all, and so does the end of a pass that changed
//! anything. A pass that edits code and then asks again calls [`Shader::forget_analyses`] between.

use std::convert::Infallible;
use std::rc::Rc;

use inkwell::values::FunctionValue;

use super::needs::ModuleNeeds;
use super::{Inventory, Loops, ResourceMap, Scope, Uniformity};
use crate::Result;
use crate::dxil::Shader;
use crate::llvm::{Cached, io};

macro_rules! cached {
    ($($key:ty => $result:ident),*) => {$(
        impl Cached for $key {
            type Result<'ctx> = $result<'ctx>;
        }
    )*};
}

struct Verified;

impl Cached for Verified {
    type Result<'ctx> = ();
}

struct InWave;
struct InGroup;

cached! {
    Inventory<'static> => Inventory,
    ModuleNeeds<'static> => ModuleNeeds,
    ResourceMap<'static> => ResourceMap,
    Loops<'static> => Loops,
    InWave => Uniformity,
    InGroup => Uniformity
}

impl<'ctx> Shader<'ctx> {
    /// Every resource, and which of them each handle may be.
    pub fn resource_map(&self) -> Result<Rc<ResourceMap<'ctx>>> {
        self.analyses().get::<ResourceMap<'_>, _>(None, || ResourceMap::of(self))
    }

    /// A function's loops, with its control flow.
    pub fn loops(&self, function: FunctionValue<'ctx>) -> Rc<Loops<'ctx>> {
        self.of_function::<Loops<'_>>(function, || Loops::of(function))
    }

    /// Which of a function's values and branches are the same throughout a wave or a group.
    pub fn uniformity(&self, function: FunctionValue<'ctx>, scope: Scope) -> Rc<Uniformity<'ctx>> {
        let compute = || Uniformity::of(function, self.loops(function), scope);
        match scope {
            Scope::Wave => self.of_function::<InWave>(function, compute),
            Scope::Group => self.of_function::<InGroup>(function, compute),
        }
    }

    /// Runs LLVM's verifier, unless it has passed the module as it stands.
    pub(crate) fn verify(&self) -> Result<()> {
        self.analyses().get::<Verified, _>(None, || io::verify(self.module())).map(drop)
    }

    /// For a copy of a module that the verifier has passed.
    pub(crate) fn assume_verified(&self) {
        let Ok(_) = self.analyses().get::<Verified, Infallible>(None, || Ok(()));
    }

    pub(crate) fn inventory(&self) -> Result<Rc<Inventory<'ctx>>> {
        self.analyses().get::<Inventory<'_>, _>(None, || Inventory::of(self))
    }

    pub(crate) fn needs(&self) -> Result<Rc<ModuleNeeds<'ctx>>> {
        let compute = || ModuleNeeds::of(self, &*self.inventory()?);
        self.analyses().get::<ModuleNeeds<'_>, _>(None, compute)
    }

    fn of_function<K: Cached>(
        &self,
        function: FunctionValue<'ctx>,
        compute: impl FnOnce() -> K::Result<'ctx>,
    ) -> Rc<K::Result<'ctx>> {
        let Ok(result) = self.analyses().get::<K, Infallible>(Some(function), || Ok(compute()));
        result
    }
}
