//! A mask that is being made: scribbles grow into it, and paint lies on top.
//!
//! The strokes are kept, so that any can be undone, and all can be drawn again at the photo's own size.

use std::path::{Path, PathBuf};

use image::{DynamicImage, GrayImage, ImageFormat};
use nalgebra_glm::Vec2;

use super::stroke::{Stroke, Tool};
use crate::app::session::editing::history::Direction;
use crate::assets::fitted;
use crate::assets::{Assets, Backdrop, Hints, Region};
use crate::error::{Error, Result};
use crate::files;
use crate::scene::{Settings, Source};

/// The window works on a mask no larger than this.
const WORKING_BOUNDS: [u32; 2] = [2048; 2];

/// A saved mask differs by less than this where it was only scaled.
const FAINTEST_PAINT: u8 = 48;

/// What one undo takes back.
enum Change {
    Stroke(Stroke),
    Clear,
}

pub struct Painting {
    pub mask: GrayImage,
    pub hints: Hints,
    /// The files that the mask and the hints were last saved to.
    pub mask_file: Option<PathBuf>,
    pub hints_file: Option<PathBuf>,
    /// Whether the mask has changed since the renderer was given it.
    pub needs_upload: bool,
    pub is_unsaved: bool,
    changes: Vec<Change>,
    redos: Vec<Change>,
    /// Whether the last stroke is still being made.
    is_open: bool,
    /// What the hints grew into, once there are scribbles among the strokes.
    region: Option<Region>,
    /// The mask and the hints before any stroke.
    start: (GrayImage, Hints),
    /// The water as it would be without the mask's file. Where the mask departs from this, it was painted before.
    unpainted: GrayImage,
    photo: Source,
    /// The masks and the hints that the scene may name: those that it began with, and those saved from here.
    own_files: [Vec<Option<PathBuf>>; 2],
}

impl Painting {
    pub fn new(scene: &Settings, assets: &Assets) -> Option<Self> {
        let size: [u32; 2] = fitted(assets.backdrop(scene)?.size(), WORKING_BOUNDS);
        let mask: GrayImage = assets.paintable_mask(scene, size)?;
        let arrows = || Hints::along(scene.flowing_water().map_or(&[], |water| &water.arrows), None, size);
        let hints: Hints = assets.grown(scene).map_or_else(arrows, |grown| grown.hints.resized(size));
        let (photo, files) = ground(scene)?;
        let mut without_file: Settings = scene.clone();
        without_file.photo.on_mut()?.water.on_mut()?.mask = None;
        Some(Self {
            start: (mask.clone(), hints.clone()),
            unpainted: assets.paintable_mask(&without_file, size)?,
            mask,
            hints,
            mask_file: None,
            hints_file: None,
            needs_upload: false,
            is_unsaved: false,
            changes: Vec::new(),
            redos: Vec::new(),
            is_open: false,
            region: None,
            photo: photo.clone(),
            own_files: files.map(|file| vec![file.clone()]),
        })
    }

    pub fn belongs_to(&self, scene: &Settings) -> bool {
        ground(scene).is_some_and(|(photo, files)| {
            *photo == self.photo && self.own_files.iter().zip(files).all(|(own, file)| own.contains(file))
        })
    }

    /// Whether every stroke has been undone, and none was ever saved.
    pub fn is_blank(&self) -> bool {
        self.changes.is_empty() && self.mask_file.is_none()
    }

    pub fn is_grown(&self) -> bool {
        self.region.is_some()
    }

    /// Whether a press has begun a stroke, and has not moved yet.
    pub fn is_only_touched(&self) -> bool {
        self.is_open && matches!(self.changes.last(), Some(Change::Stroke(stroke)) if stroke.points.len() == 1)
    }

    pub fn begin(&mut self, stroke: Stroke) {
        self.push(Change::Stroke(stroke));
        self.is_open = true;
    }

    pub fn extend(&mut self, point: Vec2) {
        let Some(Change::Stroke(stroke)) = self.changes.last_mut().filter(|_| self.is_open) else { return };
        stroke.points.push(point);
        let is_paint: bool = stroke.tool == Tool::Paint;
        stroke.draw_to(stroke.points.len() - 1, if is_paint { &mut self.mask } else { &mut self.hints.0 });
        self.needs_upload |= is_paint;
    }

    /// The scribble that is being made. The mask follows it when it ends.
    pub fn open_scribble(&self) -> Option<&Stroke> {
        self.strokes().next().filter(|stroke| self.is_open && stroke.tool == Tool::Scribble)
    }

    pub fn end_stroke(&mut self, photo: &Backdrop) {
        if self.open_scribble().is_some() {
            self.replay(photo, true);
        }
        self.is_open = false;
    }

    pub fn clear(&mut self, photo: &Backdrop) {
        self.push(Change::Clear);
        self.replay(photo, true);
    }

    /// Undoes or redoes a change. False if there is none left.
    pub fn travel(&mut self, direction: Direction, photo: &Backdrop) -> bool {
        let (from, to): (&mut Vec<Change>, &mut Vec<Change>) = match direction {
            Direction::Undo => (&mut self.changes, &mut self.redos),
            Direction::Redo => (&mut self.redos, &mut self.changes),
        };
        let Some(change) = from.pop() else { return false };
        let is_paint: bool = matches!(&change, Change::Stroke(stroke) if stroke.tool == Tool::Paint);
        to.push(change);
        self.replay(photo, !is_paint);
        true
    }

    /// A grown mask is made again at the photo's own size. One that is only painted has no finer edge to find.
    pub fn full_mask(&self, photo: &Backdrop) -> GrayImage {
        let Some(region) = &self.region else { return self.mask.clone() };
        self.drawn_on(self.grown(region, photo, photo.size()), Tool::Paint)
    }

    pub fn save_mask(&mut self, file: &Path, photo: &Backdrop) -> Result<()> {
        save(self.full_mask(photo).into(), file)?;
        (self.mask_file, self.is_unsaved) = (Some(file.to_owned()), false);
        self.own_files[0].push(self.mask_file.clone());
        Ok(())
    }

    pub fn save_hints(&mut self, file: &Path) -> Result<()> {
        save(self.hints.layer().into(), file)?;
        self.hints_file = Some(file.to_owned());
        self.own_files[1].push(self.hints_file.clone());
        Ok(())
    }

    fn push(&mut self, change: Change) {
        self.changes.push(change);
        self.redos.clear();
        self.is_unsaved = true;
    }

    /// Those since the last clearing, newest first.
    fn strokes(&self) -> impl Iterator<Item = &Stroke> {
        self.changes.iter().rev().map_while(|change| if let Change::Stroke(it) = change { Some(it) } else { None })
    }

    fn is_cleared(&self) -> bool {
        self.strokes().count() < self.changes.len()
    }

    /// The mask of a region, under the paint that was saved before this painting began.
    fn grown(&self, region: &Region, photo: &Backdrop, size @ [width, height]: [u32; 2]) -> GrayImage {
        let mut mask: GrayImage = photo.mask_of(region, size);
        let saved: &GrayImage = &self.start.0;
        if !self.is_cleared() && *saved != self.unpainted {
            for (x, y, value) in mask.enumerate_pixels_mut() {
                let along = |at: u32, from: u32, to: u32| (u64::from(at) * u64::from(to) / u64::from(from)) as u32;
                let at: (u32, u32) = (along(x, width, saved.width()), along(y, height, saved.height()));
                if saved[at][0].abs_diff(self.unpainted[at][0]) > FAINTEST_PAINT {
                    *value = saved[at];
                }
            }
        }
        mask
    }

    fn drawn_on(&self, mut picture: GrayImage, tool: Tool) -> GrayImage {
        let strokes: Vec<&Stroke> = self.strokes().filter(|stroke| stroke.tool == tool).collect();
        strokes.into_iter().rev().for_each(|stroke| stroke.draw(&mut picture));
        picture
    }

    fn replay(&mut self, photo: &Backdrop, have_hints_changed: bool) {
        let size @ [width, height]: [u32; 2] = self.mask.dimensions().into();
        let is_cleared: bool = self.is_cleared();
        if have_hints_changed {
            let Hints(start) = if is_cleared { Hints::none(size) } else { self.start.1.clone() };
            self.hints = Hints(self.drawn_on(start, Tool::Scribble));
            let has_scribbles: bool = self.strokes().any(|stroke| stroke.tool == Tool::Scribble);
            self.region = has_scribbles.then(|| photo.grow(&self.hints));
        }
        let ground: GrayImage = match &self.region {
            Some(region) => self.grown(region, photo, size),
            None if is_cleared => GrayImage::new(width, height),
            None => self.start.0.clone(),
        };
        self.mask = self.drawn_on(ground, Tool::Paint);
        (self.is_open, self.needs_upload, self.is_unsaved) = (false, true, true);
    }
}

/// A scene's photo, with its mask and its hints, even while they are switched off.
fn ground(scene: &Settings) -> Option<(&Source, [&Option<PathBuf>; 2])> {
    let photo = scene.photo.0.as_ref()?;
    photo.water.0.as_ref().map(|water| (&photo.image, [&water.mask, &water.hints]))
}

fn save(picture: DynamicImage, file: &Path) -> Result<()> {
    let mut draft = files::draft(file)?;
    picture.write_to(&mut draft, ImageFormat::Png).map_err(|cause| Error::file(file, cause))?;
    files::commit(draft, file)
}
