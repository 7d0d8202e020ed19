//! Asking for a file, for what to export, and for leave to lose something.

use std::path::{MAIN_SEPARATOR, PathBuf};
use std::time::Duration;

use egui::text::{CCursor, CCursorRange};
use egui::{Align, Button, DragValue, Event, Grid, Id, Key, Layout, Modal, Modifiers, ScrollArea, TextEdit, Ui};

use super::widgets::{capitalised, main_button, name_of};
use crate::app::session::{Action, Answer, Dialog, Estimate, ExportOptions, FilePurpose, Prompt, Session};
use crate::export::Format;
use crate::overlay::theme::{self, ERROR, QUIET, SURFACE};
use crate::render::MAX_SIDE;
use crate::scene::declare::Choice;
use crate::scene::{Crop, Turns};

const WIDTH: f32 = 520.0;
const FORMATS: [(&str, &str); 7] = [
    ("PNG", "png"),
    ("JPEG", "jpg"),
    ("GIF", "gif"),
    ("APNG", "apng"),
    ("MP4", "mp4"),
    ("WebM", "webm"),
    ("MOV", "mov"),
];

/// What is on show, and so goes into an export.
struct Shown {
    /// Of a step or a buffer.
    title: Option<String>,
    is_split: bool,
    has_photo: bool,
    estimate: Option<Estimate>,
    is_estimating: bool,
}

pub fn show(ui: &Ui, session: &mut Session) {
    let has_object = session.document.scene.central_object().is_some();
    let turnable: &[Turns] = if has_object {
        Turns::ALL
    } else if session.document.scene.is_flat() {
        &[]
    } else {
        &[Turns::Camera]
    };
    let shown: Shown = Shown {
        title: session.inspector.caption().map(|caption| caption.title),
        is_split: session.comparison.is_some(),
        has_photo: session.document.scene.photo.on().is_some(),
        estimate: session.estimate(),
        is_estimating: session.is_waiting(),
    };
    let mut answer: Option<Answer> = None;
    let Some(dialog) = &mut session.dialog else { return };
    let width = WIDTH.min(ui.content_rect().width() - 60.0).max(100.0);
    let frame = theme::card().fill(SURFACE).stroke(ui.visuals().window_stroke).inner_margin(20);
    let modal = Modal::new(Id::unique("dialog")).frame(frame).show(ui, |ui| {
        ui.set_width(width);
        ui.spacing_mut().item_spacing.y = 10.0;
        match dialog {
            Dialog::File(prompt) => ask_file(ui, prompt).map(|file| Action::File(prompt.purpose.clone(), file)),
            Dialog::Export(prompt, options) => {
                ask_export(ui, prompt, options, turnable, &shown).then(|| Action::Export(options.clone()))
            }
            Dialog::Confirm { question, .. } => {
                ui.label(&question.text);
                // Enter takes the way that loses nothing, where there is one.
                let discard = |ui: &mut Ui| {
                    if question.offers_saving && ui.button(question.agreement).clicked() {
                        answer = Some(Answer::GoOn);
                    }
                };
                let (label, main): (&str, Answer) = if question.offers_saving {
                    ("Save", Answer::SaveFirst)
                } else {
                    (question.agreement, Answer::GoOn)
                };
                if last_row(ui, [label, question.refusal], discard) || is_entered(ui) {
                    answer = Some(main);
                }
                None
            }
        }
    });
    let should_close = modal.should_close();
    match modal.inner {
        Some(action) => session.apply(action),
        None => answer.or(should_close.then_some(Answer::Cancel)).into_iter().for_each(|answer| session.answer(answer)),
    }
}

/// A held Enter does not count, or it would also answer the question that follows.
fn is_entered(ui: &Ui) -> bool {
    let is_enter = |event: &Event| matches!(event, Event::Key { key: Key::Enter, pressed: true, repeat: false, .. });
    ui.input(|input| input.events.iter().any(is_enter))
}

fn ask_file(ui: &mut Ui, prompt: &mut Prompt) -> Option<PathBuf> {
    ui.heading(prompt.purpose.title());
    let is_entered = path_field(ui, prompt);
    let picked = if prompt.purpose.writes() { None } else { completions(ui, prompt) };
    let is_accepted = buttons(ui, if prompt.purpose.writes() { "Save" } else { "Open" }, prompt) || is_entered;
    let is_browsed = prompt.browsed().is_some();
    let file = prompt.file();
    if is_accepted && file.is_dir() && prompt.purpose != FilePurpose::Slides {
        enter_folder(prompt, file);
        return None;
    }
    picked.or((is_accepted || is_browsed).then_some(file))
}

fn ask_export(
    ui: &mut Ui,
    prompt: &mut Prompt,
    options: &mut ExportOptions,
    turnable: &[Turns],
    shown: &Shown,
) -> bool {
    ui.heading(prompt.purpose.title());
    prompt.browsed();
    let is_entered = path_field(ui, prompt);
    options.set_file(prompt.file());
    Grid::new("options").min_col_width(80.0).spacing([8.0, 8.0]).show(ui, |ui| {
        if shown.title.is_some() || shown.is_split {
            row(ui, "Shows", |ui| {
                if shown.is_split {
                    ui.label("The split view");
                }
                if let Some(title) = &shown.title {
                    ui.label(title);
                    ui.checkbox(&mut options.has_caption, "With its caption");
                }
            });
        }
        row(ui, "Format", |ui| {
            for (name, extension) in FORMATS {
                let file = options.file.with_extension(extension);
                let is_chosen = Format::of(&options.file).ok() == Format::of(&file).ok();
                if ui.selectable_label(is_chosen, name).clicked() {
                    (prompt.text, prompt.fault) = (file.display().to_string(), None);
                }
            }
        });
        size_rows(ui, options, shown);
        if options.is_clip() {
            clip_rows(ui, options, turnable);
        }
        row(ui, "File size", |ui| {
            ui.label(match shown.estimate.map(|estimate| estimate.bytes) {
                Some(bytes @ ..1e6) => format!("About {:.0} kB", bytes / 1e3),
                Some(bytes) => format!("About {:.1} MB", bytes / 1e6),
                None => (if shown.is_estimating { "Estimating…" } else { "Unknown" }).into(),
            });
        });
    });
    buttons(ui, "Export", prompt) || is_entered
}

fn size_rows(ui: &mut Ui, options: &mut ExportOptions, shown: &Shown) {
    if shown.has_photo {
        row(ui, "Shape", |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            for &crop in Crop::ALL {
                let (choice, label) = match crop.posted_size() {
                    Some([width, height]) => (Some(crop), format!("{width}x{height}")),
                    None => (None, "As shown".into()),
                };
                if ui.selectable_label(options.crop == choice, label).clicked() {
                    options.choose_crop(choice);
                }
            }
        });
    }
    row(ui, "Size", |ui| {
        let mut size: [u32; 2] = shown.estimate.map_or(options.size, |estimate| estimate.size);
        let [width, height] = size.each_mut().map(|side| ui.add(DragValue::new(side).range(1..=MAX_SIDE)));
        if width.changed() || height.changed() {
            (options.size, options.is_sized) = (size, true);
        }
        if width.on_hover_text("Width; the height follows it").changed() {
            options.keep_shape();
        }
        if height.on_hover_text("Height").changed() {
            options.shape = options.size;
        }
        ui.checkbox(&mut options.transparent, "Transparent background");
    });
}

fn clip_rows(ui: &mut Ui, options: &mut ExportOptions, turnable: &[Turns]) {
    row(ui, "Length", |ui| {
        ui.add(DragValue::new(&mut options.seconds).range(0.1..=3600.0).speed(0.1).suffix(" s"));
        options.is_timed |= ui.add(DragValue::new(&mut options.fps).range(1..=240).speed(0.2).suffix(" fps")).changed();
        ui.checkbox(&mut options.loops, "Loop without a join");
    });
    if !turnable.is_empty() {
        row(ui, "Turntable", |ui| {
            ui.selectable_value(&mut options.turntable, None, "None");
            for turns in turnable {
                ui.selectable_value(&mut options.turntable, Some(*turns), capitalised(turns.word()));
            }
        });
    }
}

fn row(ui: &mut Ui, name: &str, controls: impl FnOnce(&mut Ui)) {
    ui.colored_label(QUIET, name);
    ui.horizontal(controls);
    ui.end_row();
}

/// True if Enter was pressed in it.
fn path_field(ui: &mut Ui, prompt: &mut Prompt) -> bool {
    let id = Id::unique("path");
    let completes = !prompt.purpose.writes();
    let is_completed = completes
        && ui.memory(|memory| memory.has_focus(id))
        && ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Tab));
    if is_completed {
        prompt.complete();
    }
    let field = TextEdit::singleline(&mut prompt.text).id(id).return_key(None).lock_focus(completes);
    let mut field = field.desired_width(f32::INFINITY).margin(6).show(ui);
    // Nothing takes the focus in the invisible pass that measures a new dialog.
    if is_completed || (ui.is_visible() && ui.memory(|memory| memory.focused().is_none())) {
        field.response.request_focus();
        // What is offered at first is selected, so that typing replaces it.
        let end = CCursor::new(prompt.text.chars().count());
        let start = if std::mem::take(&mut prompt.is_new) { CCursor::new(0) } else { end };
        field.state.cursor.set_char_range(Some(CCursorRange::two(start, end)));
        field.state.store(ui, field.response.id);
    }
    if field.response.changed() {
        prompt.fault = None;
    }
    field.response.has_focus() && is_entered(ui)
}

/// Lists what the typed path could lead to, and gives the file that is clicked.
fn completions(ui: &mut Ui, prompt: &mut Prompt) -> Option<PathBuf> {
    let parent =
        std::path::absolute(prompt.file()).ok().filter(|it| it.is_dir()).and_then(|it| Some(it.parent()?.to_owned()));
    let list = ScrollArea::vertical().max_height(220.0).min_scrolled_height(220.0).auto_shrink(false);
    let mut picked = None;
    list.show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.with_layout(Layout::top_down_justified(Align::Min), |ui| {
            let up = parent.iter().map(|parent| (format!("..{MAIN_SEPARATOR}"), parent));
            let rest = prompt.completions().iter().map(|found| {
                let ending = if found.is_folder { std::path::MAIN_SEPARATOR_STR } else { "" };
                (name_of(&found.path) + ending, &found.path)
            });
            for (name, path) in up.chain(rest) {
                if ui.add(Button::selectable(false, name).truncate()).clicked() {
                    picked = Some(path.clone());
                }
            }
        });
    });
    if let Some(folder) = picked.take_if(|path| path.is_dir()) {
        enter_folder(prompt, folder);
    }
    picked
}

fn enter_folder(prompt: &mut Prompt, folder: PathBuf) {
    prompt.text = folder.join("").display().to_string();
}

/// A prompt's fault and buttons. True if `answer` was given.
fn buttons(ui: &mut Ui, answer: &str, prompt: &mut Prompt) -> bool {
    if let Some(fault) = &prompt.fault {
        ui.colored_label(ERROR, fault);
    }
    last_row(ui, [answer, "Cancel"], |ui| {
        prompt.wants_browser |= ui.add_enabled(!prompt.is_browsing(), Button::new("Browse…")).clicked();
        if prompt.is_browsing() {
            ui.request_repaint_after(Duration::from_millis(100));
        }
    })
}

/// Cancel and `answer` on the right, and whatever else on the left. True if `answer` was given.
fn last_row(ui: &mut Ui, [answer, refusal]: [&str; 2], left: impl FnOnce(&mut Ui)) -> bool {
    let decide = |ui: &mut Ui| {
        let is_answered = main_button(ui, answer).clicked();
        if ui.button(refusal).clicked() {
            ui.close();
        }
        is_answered
    };
    egui::Sides::new().show(ui, left, decide).1
}
