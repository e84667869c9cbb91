//! Keeps results that hold a module's values, for the layers above, whose types it cannot name.

use std::any::{Any, TypeId};
use std::cell::RefCell;
use std::marker::PhantomData;
use std::rc::Rc;

use inkwell::values::FunctionValue;
use rustc_hash::FxHashMap;

/// Names one kind of result, which is plain data: dropping it does not call LLVM.
pub(crate) trait Cached: 'static {
    type Result<'ctx>;
}

type Key<'ctx> = (TypeId, Option<FunctionValue<'ctx>>);

#[derive(Debug, Default)]
pub(crate) struct Cache<'ctx> {
    /// `Any` needs `'static`, so each result is stored as if that were its lifetime.
    results: RefCell<FxHashMap<Key<'ctx>, Rc<dyn Any>>>,
    invariant: PhantomData<fn(&'ctx ()) -> &'ctx ()>,
}

impl<'ctx> Cache<'ctx> {
    /// The result of kind `K` for a function or the module, computed unless it is known.
    pub fn get<K: Cached, E>(
        &self,
        function: Option<FunctionValue<'ctx>>,
        compute: impl FnOnce() -> Result<K::Result<'ctx>, E>,
    ) -> Result<Rc<K::Result<'ctx>>, E> {
        let key = (TypeId::of::<K>(), function);
        let known = self.results.borrow().get(&key).cloned();
        if let Some(Ok(known)) = known.map(Rc::downcast::<K::Result<'static>>) {
            // SAFETY: it was stored below with this lifetime, which the cache cannot vary.
            return Ok(unsafe { Rc::from_raw(Rc::into_raw(known).cast()) });
        }
        let result = Rc::new(compute()?);
        // SAFETY: the types differ only in the lifetime, which is restored before any use.
        let stored: Rc<K::Result<'static>> =
            unsafe { Rc::from_raw(Rc::into_raw(Rc::clone(&result)).cast()) };
        self.results.borrow_mut().insert(key, stored);
        Ok(result)
    }

    pub fn clear(&self) {
        self.results.borrow_mut().clear();
    }
}
