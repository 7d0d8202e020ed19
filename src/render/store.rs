//! The GL objects that last from frame to frame. Each is made on demand, and dropped once unused.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::hash::Hash;
use std::rc::Rc;
use std::sync::{Arc, Weak};

use ahash::{AHashMap, RandomState};

use crate::error::Error;

const FRAMES_KEPT_UNUSED: u64 = 30;

/// What a stored object is for. A number is that of an object in the scene.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Slot {
    /// A copy of the asset at this address.
    Upload(usize, Form),
    /// The main view, with all its samples.
    Scene,
    Resolved,
    /// The main view so far, for the water to read.
    SceneCopy,
    Picture,
    SparePicture,
    Sky,
    /// The sky as the faces of a dynamic cube map see it.
    SkyFaces,
    SphereMap,
    CubeMap(usize),
    NearMap(usize),
    DistanceMap(usize),
    PaneMap(usize),
    ShadowMap,
    GlassShadowMap,
    HillShadow,
    LandMap,
    Trees,
    Grid(u32),
    Reflection,
    Closeness,
    /// One stage of one of several blurs.
    Blur(u8, u8),
    Photo,
    Mask,
    RainMips,
    RainFog,
    /// For the inspector.
    Field,
}

/// One asset may be needed in several forms.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Form {
    Plain,
    Tiling,
    TilingCutout,
    HasHoles,
}

/// What an object was made from. When that changes, it is made again.
#[derive(Clone)]
pub struct Recipe {
    fingerprint: u64,
    /// Holding this keeps the asset's address from being given to another.
    asset: Option<Weak<dyn Any>>,
}

impl Recipe {
    pub fn new(ingredients: impl Hash) -> Self {
        Self { fingerprint: RandomState::with_seeds(1, 2, 3, 4).hash_one(ingredients), asset: None }
    }

    pub fn with_numbers(self, numbers: &[f32]) -> Self {
        self.with(bytemuck::cast_slice::<f32, u32>(numbers))
    }

    pub fn with_asset<A: Any>(self, asset: &Arc<A>) -> Self {
        Self { asset: Some(Arc::<A>::downgrade(asset)), ..self.with(Arc::as_ptr(asset)) }
    }

    pub fn with(self, ingredient: impl Hash) -> Self {
        Self { fingerprint: Self::new((self.fingerprint, ingredient)).fingerprint, ..self }
    }
}

struct Entry {
    object: Rc<dyn Any>,
    recipe: Recipe,
    last_used: u64,
}

#[derive(Default)]
pub struct Store {
    entries: RefCell<AHashMap<Slot, Entry>>,
    frame: Cell<u64>,
}

impl Store {
    pub fn begin_frame(&self) {
        let frame = self.frame.get() + 1;
        self.frame.set(frame);
        self.entries.borrow_mut().retain(|slot, entry| {
            let is_orphan = entry.recipe.asset.as_ref().is_some_and(|asset| asset.strong_count() == 0);
            // An upload may be out of sight for long, and is slow to repeat.
            !is_orphan && (matches!(slot, Slot::Upload(..)) || frame - entry.last_used <= FRAMES_KEPT_UNUSED)
        });
    }

    /// Drops all that a shader may have drawn.
    pub fn forget_drawings(&self) {
        self.entries.borrow_mut().retain(|slot, _| matches!(slot, Slot::Upload(..)));
    }

    pub fn keep<T: Any, E>(&self, slot: Slot, recipe: Recipe, make: impl FnOnce() -> Result<T, E>) -> Result<Rc<T>, E> {
        let last_used = self.frame.get();
        if let Some(entry) = self.entries.borrow_mut().get_mut(&slot)
            && entry.recipe.fingerprint == recipe.fingerprint
            && let Ok(object) = entry.object.clone().downcast()
        {
            entry.last_used = last_used;
            return Ok(object);
        }
        // The old object goes first, so that the two never need room together.
        self.entries.borrow_mut().remove(&slot);
        let object = Rc::new(make()?);
        self.entries.borrow_mut().insert(slot, Entry { object: object.clone(), recipe, last_used });
        Ok(object)
    }

    pub fn upload<A: Any, T: Any>(
        &self,
        asset: &Arc<A>,
        form: Form,
        make: impl FnOnce() -> Result<T, Error>,
    ) -> Result<Rc<T>, Error> {
        self.keep(Slot::Upload(Arc::as_ptr(asset).addr(), form), Recipe::new(()).with_asset(asset), make)
    }

    /// What the object in a slot was made from, if this frame has made or kept it.
    pub fn recipe(&self, slot: Slot) -> Option<Recipe> {
        let entries = self.entries.borrow();
        entries.get(&slot).filter(|entry| entry.last_used == self.frame.get()).map(|entry| entry.recipe.clone())
    }

    /// The object in a slot, if this frame has made or kept it. Nothing reads an earlier frame's.
    pub fn current<T: Any>(&self, slot: Slot) -> Option<Rc<T>> {
        let entries = self.entries.borrow();
        entries.get(&slot).filter(|entry| entry.last_used == self.frame.get())?.object.clone().downcast().ok()
    }
}
