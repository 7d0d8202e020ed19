//! Notes, errors and progress, in the picture's top right corner.

use egui::{Align, Align2, Label, Layout, Order, Rect, RichText, Sides, Ui};

use super::widgets::{close_button, floating, meter, name_of};
use crate::app::session::{Action, Kind, Notice, Session, Topic};
use crate::assets::Withheld;
use crate::overlay::theme::{self, ERROR, TEXT, WARNING};

const WIDTH: f32 = 420.0;
/// The rest of a longer message is on stderr.
const MAX_LETTERS: usize = 900;

pub fn show(ui: &Ui, area: Rect, session: &mut Session) {
    let Session { notices, document, export, .. } = session;
    let loading = document.load().filter(|load| load.is_slow()).map(|load| load.progress());
    if notices.0.is_empty() && loading.is_none() && export.is_none() {
        return;
    }
    let width = WIDTH.min(area.width() - 48.0).max(60.0);
    let mut allowed: Option<Withheld> = None;
    floating("messages", area, Align2::RIGHT_TOP).order(Order::Foreground).show(ui, |ui| {
        ui.with_layout(Layout::top_down(Align::Min), |ui| {
            if let Some(progress) = loading {
                let (what, share) = progress.map_or(("the scene".into(), 0.0), |(file, share)| (name_of(&file), share));
                if task(ui, width, &format!("Loading {what}"), share) {
                    session.quits |= !document.is_loaded;
                    document.cancel_load();
                }
            }
            if let Some(export) = export
                && task(ui, width, &format!("Exporting {}", name_of(&export.file)), export.share_done())
            {
                export.cancel();
            }
            notices.0.retain(|notice| {
                let button = |ui: &mut Ui| {
                    if notice.offer.is_some() && ui.button("Allow").clicked() {
                        allowed.clone_from(&notice.offer);
                    }
                };
                !card(ui, width, text(notice), button) && (allowed.is_none() || allowed != notice.offer)
            });
        });
    });
    allowed.into_iter().for_each(|withheld| session.apply(Action::Allow(withheld)));
}

fn text(notice: &Notice) -> RichText {
    let text = RichText::new(notice.text.chars().take(MAX_LETTERS).collect::<String>());
    match notice.kind {
        Kind::Note => text.color(TEXT),
        Kind::Warning => text.color(WARNING),
        Kind::Error(Topic::Shaders) => text.monospace().color(ERROR),
        Kind::Error(_) => text.color(ERROR),
    }
}

fn task(ui: &mut Ui, width: f32, doing: &str, share: f32) -> bool {
    card(ui, width, RichText::new(format!("{doing}: {:.0}%", 100.0 * share)), |ui| meter(ui, width, share))
}

/// True if its cross was clicked.
fn card(ui: &mut Ui, width: f32, text: RichText, below: impl FnOnce(&mut Ui)) -> bool {
    let contents = |ui: &mut Ui| {
        ui.set_width(width);
        let sides = Sides::new().height(18.0).shrink_left().wrap();
        let (_, cross) = sides.show(ui, |ui| ui.add(Label::new(text).wrap()), close_button);
        below(ui);
        cross.clicked()
    };
    theme::card().show(ui, contents).inner
}
