//! Metal and glass against Blender's Cycles. `materials/` has the programs that made the skies and the pictures.

use mirrorpool::Renderer;

use crate::{draw, file};

/// In dB, over the pixels that the model covers.
fn psnr(renderer: &mut Renderer, name: &str, detail: &str) -> f64 {
    let name = format!("materials/{name}");
    let truth = image::open(file(&name, "png")).unwrap().into_rgba8();
    let picture = draw(renderer, &name, 0.0, &[("render.detail", detail)]);
    let covered = truth.pixels().zip(picture.pixels()).filter(|(truth, _)| truth[3] == 255);
    let errors: Vec<f64> =
        covered.flat_map(|(a, b)| [0, 1, 2].map(|at| f64::from(a[at].abs_diff(b[at])).powi(2))).collect();
    let psnr = 10.0 * (255.0 * 255.0 * errors.len() as f64 / errors.iter().sum::<f64>()).log10();
    println!("{name} at {detail} detail: {psnr:.1} dB");
    psnr
}

#[test]
fn metal_and_glass_come_close_to_a_path_tracer() {
    let mut renderer = Renderer::new().unwrap();
    for (name, required) in [("neighbours", 20.0), ("knot", 17.5), ("solid-glass", 15.0)] {
        let [draft, full] = ["draft", "full"].map(|detail| psnr(&mut renderer, name, detail));
        assert!(full >= required && full > draft + 2.0, "{name}");
    }
}
