//! What saving does to paths, and to the file that was there.

use std::fs;

use super::{folder, put};
use crate::scene::Scene;

#[test]
fn paths_still_work_after_the_folder_moves() {
    let (_keep, root) = folder();
    let mut scene = Scene::default();
    scene.settings.use_model(&put(&root, "work/models/a.obj", ""));
    scene.settings.use_photo(&put(&root, "pictures/b.jpg", ""));
    scene.save(root.join("work/scene.toml")).unwrap();

    fs::create_dir(root.join("archive")).unwrap();
    fs::rename(root.join("work"), root.join("archive/old")).unwrap();
    let moved = Scene::open(root.join("archive/old/scene.toml")).unwrap();
    assert_eq!(moved.settings.files(), [root.join("archive/old/models/a.obj"), root.join("pictures/b.jpg")]);
}

#[test]
fn a_path_that_its_author_made_relative_stays_so() {
    let (_keep, root) = folder();
    let model = put(&root, "models/a.obj", "");
    let file = put(&root, "scenes/a.toml", "version = 1\nobjects.center.model = '../models/a.obj'");
    let scene = Scene::open(&file).unwrap();
    scene.save(&file).unwrap();
    assert!(fs::read_to_string(&file).unwrap().contains("model = '../models/a.obj'"));

    scene.save(root.join("copy.toml")).unwrap();
    assert_eq!(Scene::open(root.join("copy.toml")).unwrap().settings.files(), [model]);
}

#[cfg(unix)]
#[test]
fn saving_keeps_links_and_permissions_and_spares_a_read_only_file() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let (_keep, root) = folder();
    let (file, link) = (put(&root, "scene.toml", "old"), root.join("link.toml"));
    symlink(&file, &link).unwrap();
    fs::set_permissions(&file, PermissionsExt::from_mode(0o400)).unwrap();
    assert!(Scene::default().save(&link).unwrap_err().to_string().contains("read-only"));
    assert_eq!(fs::read_to_string(&file).unwrap(), "old");

    fs::set_permissions(&file, PermissionsExt::from_mode(0o600)).unwrap();
    Scene::default().save(&link).unwrap();
    assert!(link.is_symlink());
    assert_eq!(Scene::open(&file), Ok(Scene::default()));
    assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o600);
    assert_eq!(fs::read_dir(&root).unwrap().count(), 2);
}

#[cfg(unix)]
#[test]
fn a_scene_opened_through_a_link_finds_and_keeps_the_files_beside_it() {
    let (_keep, root) = folder();
    let photo = put(&root, "pack/a.png", "");
    let (file, link) = (put(&root, "pack/a.toml", "version = 1\nphoto.image = 'a.png'"), root.join("link.toml"));
    std::os::unix::fs::symlink(&file, &link).unwrap();
    Scene::open(&link).unwrap().save(&link).unwrap();
    assert!(fs::read_to_string(&file).unwrap().contains("image = 'a.png'"));
    assert_eq!(Scene::open(&link).unwrap().settings.files(), [photo]);
}

#[test]
fn a_tilde_is_the_home_folder_and_stays_so() {
    let (_keep, root) = folder();
    let file = put(&root, "a.toml", "version = 1\nphoto.image = '~/no such folder/a.png'");
    let scene = Scene::open(&file).unwrap();
    assert_eq!(scene.settings.files(), [std::env::home_dir().unwrap().join("no such folder/a.png")]);
    scene.save(&file).unwrap();
    assert!(fs::read_to_string(&file).unwrap().contains("~/no such folder/a.png"));
}

const TYPED: &str = "\
# Lecture 4
version = 1
light.softness = 2
sky.kind = 'color'
light.color = '#ffeedd'
fog = { start = 1 }  # inline

# The star
[objects.center]
shading = 'cube-map'  # reads best
# shape = 'torus'

# Spare
[objects.ball]

[mirrors.floor]
alpha = 0.4  # raise this

[camera]
position = [2, 2, 7]  # from the aisle
";

/// What `text` becomes when its scene is changed and saved. That must open as the changed scene.
fn saved(text: impl AsRef<[u8]>, change: impl Fn(&mut Scene)) -> Vec<u8> {
    let (_keep, root) = folder();
    let file = root.join("a.toml");
    fs::write(&file, text).unwrap();
    let mut scene = Scene::open(&file).unwrap();
    change(&mut scene);
    scene.save(&file).unwrap();
    // Tables stay in the file's order.
    let table = |scene: Scene| scene.to_toml().parse::<toml::Table>().unwrap();
    assert_eq!(table(Scene::open(&file).unwrap()), table(scene));
    fs::read(file).unwrap()
}

#[test]
fn saving_changes_only_what_has_changed() {
    for (key, value, from, to) in [
        ("mirrors.floor.alpha", "0.7", "0.4  #", "0.7  #"),
        ("camera.position", "2,3.5,7", "[2, 2, 7]", "[2, 3.5, 7]"),
        ("camera.fov", "30", "aisle\n", "aisle\nfov = 30.0\n"),
        ("light.softness", "3", "softness = 2", "softness = 3.0"),
        ("fog.start", "2", "start = 1", "start = 2.0"),
        ("rain.enabled", "true", "aisle\n", "aisle\n\n[rain]\n"),
    ] {
        let text = String::from_utf8(saved(TYPED, |scene| scene.set(key, value).unwrap())).unwrap();
        assert_eq!(text, TYPED.replace(from, to));
    }
    let text = String::from_utf8(saved(TYPED, |scene| _ = scene.settings.objects.0.pop())).unwrap();
    assert_eq!(text, TYPED.replace("# Spare\n[objects.ball]\n\n", ""));
}

#[test]
fn saving_keeps_line_ends_marks_and_bytes_that_are_not_utf8() {
    let typed = |fov: &str| [b"\xef\xbb\xbf# caf\xe9\r\nversion = 1\r\ncamera.fov = ", fov.as_bytes()].concat();
    assert_eq!(saved(typed("20"), |_| {}), typed("20"));
    assert_eq!(saved(typed("20"), |scene| scene.set("camera.fov", "30").unwrap()), typed("30.0\r\n"));
}

#[test]
fn any_scene_can_be_saved_over_any_other() {
    let mut stated = Scene::from_toml("version = 1\n[objects.center]\nmodel = 'a.stl'\nup = 'y'").unwrap();
    stated.set("sky", "{ image = 'a.png', kind = 'color' }").unwrap();
    let scenes: Vec<Scene> = Scene::presets().map(|name| Scene::preset(name).unwrap()).chain([stated]).collect();
    let whole = scenes.last().unwrap().to_toml();
    for text in [TYPED, &whole, "version = 1\nphoto.water.find_shore = false\nobjects = { a = {} }", "version = 1"] {
        for wanted in scenes.iter().chain([&Scene::default()]) {
            saved(text, |scene| scene.clone_from(wanted));
        }
    }
}
