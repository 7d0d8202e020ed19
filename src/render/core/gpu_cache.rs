//! The GL objects that last from frame to frame. Each is made on demand, and dropped once unused.
//!
//! The cache only saves making an object again. It cannot be asked for one without being told how to make it.

use std::any::{Any, TypeId};
use std::cell::{Cell, RefCell};
use std::hash::Hash;
use std::marker::PhantomData;
use std::rc::Rc;
use std::sync::{Arc, Weak};

use ahash::{AHashMap, RandomState};

use crate::error::Error;
use crate::gl::Target;

const FRAMES_KEPT_UNUSED: u64 = 30;

/// The place of one cached object. Each pass declares its own, under a name that no other has.
pub struct Slot<T = Target>(Key, PhantomData<T>);

impl<T> Clone for Slot<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Slot<T> {}

type Key = (&'static str, usize);

impl<T> Slot<T> {
    pub const fn new(name: &'static str) -> Self {
        Self((name, 0), PhantomData)
    }

    /// One of a row of like slots, such as one for each object.
    pub const fn numbered(self, number: usize) -> Self {
        Self((self.0.0, number), PhantomData)
    }

    /// The slot of the same name for another type of object.
    pub(super) const fn retyped<U>(self) -> Slot<U> {
        Slot(self.0, PhantomData)
    }
}

/// What an object was made from. When that changes, it is made again.
#[derive(Clone)]
pub struct Recipe {
    fingerprint: u64,
    /// Holding these keeps their addresses from being given to other assets.
    assets: Vec<Weak<dyn Any>>,
    objects: Vec<std::rc::Weak<dyn Any>>,
}

impl Recipe {
    pub fn new(ingredients: impl Hash) -> Self {
        let fingerprint: u64 = RandomState::with_seeds(1, 2, 3, 4).hash_one(ingredients);
        Self { fingerprint, assets: Vec::new(), objects: Vec::new() }
    }

    pub fn with_numbers(self, numbers: &[f32]) -> Self {
        self.with(bytemuck::cast_slice::<f32, u32>(numbers))
    }

    pub fn with_asset<A: Any>(mut self, asset: &Arc<A>) -> Self {
        self.assets.push(Arc::<A>::downgrade(asset));
        self.with(Arc::as_ptr(asset))
    }

    /// Another object of the cache.
    pub fn with_object<T: Any>(mut self, object: &Rc<T>) -> Self {
        self.objects.push(Rc::<T>::downgrade(object));
        self.with(Rc::as_ptr(object))
    }

    pub fn with(self, ingredient: impl Hash) -> Self {
        Self { fingerprint: Self::new((self.fingerprint, ingredient)).fingerprint, ..self }
    }
}

struct Entry {
    object: Rc<dyn Any>,
    recipe: Recipe,
    last_used: u64,
    /// A copy of an asset, which no shader has had a hand in.
    is_upload: bool,
}

#[derive(Default)]
pub struct GpuCache {
    entries: RefCell<AHashMap<(Key, TypeId), Entry>>,
    frame: Cell<u64>,
}

impl GpuCache {
    pub fn begin_frame(&self) {
        let frame: u64 = self.frame.get() + 1;
        self.frame.set(frame);
        self.entries.borrow_mut().retain(|_, entry| {
            let is_orphan: bool = entry.recipe.assets.iter().any(|asset| asset.strong_count() == 0);
            // An upload may be out of sight for long, and is slow to repeat.
            !is_orphan && (entry.is_upload || frame - entry.last_used <= FRAMES_KEPT_UNUSED)
        });
    }

    /// Drops all that a shader may have drawn.
    pub fn forget_drawings(&self) {
        self.entries.borrow_mut().retain(|_, entry| entry.is_upload);
    }

    /// The object in a slot, which is made first if it is missing or had another recipe.
    pub fn keep<T: Any, E>(
        &self,
        slot: Slot<T>,
        recipe: Recipe,
        make: impl FnOnce() -> Result<T, E>,
    ) -> Result<Rc<T>, E> {
        self.keep_entry(slot.0, recipe, false, make)
    }

    /// A copy of an asset, kept as long as the asset lives. One asset may be needed in several forms.
    pub fn upload<A: Any, T: Any>(
        &self,
        asset: &Arc<A>,
        form: &'static str,
        make: impl FnOnce() -> Result<T, Error>,
    ) -> Result<Rc<T>, Error> {
        self.upload_variant(asset, form, 0, make)
    }

    /// The same for a form that depends on a number.
    pub fn upload_variant<A: Any, T: Any>(
        &self,
        asset: &Arc<A>,
        form: &'static str,
        variant: u8,
        make: impl FnOnce() -> Result<T, Error>,
    ) -> Result<Rc<T>, Error> {
        let key: Key = (form, Arc::as_ptr(asset).addr().rotate_left(8) ^ usize::from(variant));
        self.keep_entry(key, Recipe::new(variant).with_asset(asset), true, make)
    }

    fn keep_entry<T: Any, E>(
        &self,
        key: Key,
        recipe: Recipe,
        is_upload: bool,
        make: impl FnOnce() -> Result<T, E>,
    ) -> Result<Rc<T>, E> {
        let (key, last_used): ((Key, TypeId), u64) = ((key, TypeId::of::<T>()), self.frame.get());
        if let Some(entry) = self.entries.borrow_mut().get_mut(&key)
            && entry.recipe.fingerprint == recipe.fingerprint
            && let Ok(object) = entry.object.clone().downcast()
        {
            entry.last_used = last_used;
            return Ok(object);
        }
        // The old object goes first, so that the two never need room together.
        self.entries.borrow_mut().remove(&key);
        let object: Rc<T> = Rc::new(make()?);
        self.entries.borrow_mut().insert(key, Entry { object: object.clone(), recipe, last_used, is_upload });
        Ok(object)
    }
}
