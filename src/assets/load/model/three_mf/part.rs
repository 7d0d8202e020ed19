//! One XML part of a 3MF package. It is read as a stream, since a mesh is an element for each vertex and triangle.

use std::collections::HashMap;
use std::io::BufRead;

use nalgebra_glm::DMat4;
use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use crate::assets::load::model::assemble::UNCOLORED;
use crate::assets::load::model::limits::{MAX_TRIANGLES, MAX_VERTICES};
use crate::assets::load::model::words::{name, number, words};

#[derive(Default)]
pub struct Part {
    pub objects: HashMap<u32, Object>,
    pub build: Vec<Placement>,
    /// In a list of relationships, the part that holds the model.
    pub start: Option<String>,
    /// Whether a triangle names a texture or a mixture of materials.
    pub has_other_paint: bool,
    /// Groups of base materials and of colours.
    palettes: HashMap<u32, Vec<[u8; 4]>>,
    /// The palette or the object that is being read.
    current: u32,
    /// That object's own palette, and its entry there.
    paint: [Option<u32>; 2],
}

#[derive(Default)]
pub struct Object {
    pub points: Vec<[f64; 3]>,
    /// Each corner's point and colour.
    pub triangles: Vec<[(u32, [u8; 4]); 3]>,
    pub components: Vec<Placement>,
}

pub struct Placement {
    /// Another part than this one, if the object is there.
    pub part: Option<String>,
    pub object: u32,
    pub matrix: DMat4,
}

impl Part {
    pub fn read(source: impl BufRead) -> Result<Self, String> {
        let (mut reader, mut buffer, mut part) = (Reader::from_reader(source), Vec::new(), Self::default());
        loop {
            match reader.read_event_into(&mut buffer).map_err(|cause| cause.to_string())? {
                Event::Start(element) | Event::Empty(element) => {
                    let fault = || format!("a <{}> is not valid, or is one too many", name(element.name().as_ref()));
                    part.add(&element).ok_or_else(fault)?;
                }
                Event::Eof => return Ok(part),
                _ => {}
            }
            buffer.clear();
        }
    }

    fn add(&mut self, element: &BytesStart) -> Option<()> {
        match element.local_name().as_ref() {
            b"vertex" => {
                let [x, y, z] = values(element, ["x", "y", "z"], number);
                let points: &mut Vec<[f64; 3]> = &mut self.objects.get_mut(&self.current)?.points;
                (points.len() < MAX_VERTICES).then(|| points.push([x, y, z].map(|it| it.unwrap_or(f64::NAN))))?;
            }
            b"triangle" => {
                let [a, b, c, palette, first, second, third] =
                    values(element, ["v1", "v2", "v3", "pid", "p1", "p2", "p3"], whole);
                let [palette, first] = if first.is_some() { [palette.or(self.paint[0]), first] } else { self.paint };
                let colors: Option<&Vec<[u8; 4]>> = palette.and_then(|id| self.palettes.get(&id));
                self.has_other_paint |= palette.is_some() && colors.is_none();
                let color = |entry: Option<u32>| colors?.get(entry.or(first)? as usize).copied();
                let triangle = [(a?, first), (b?, second), (c?, third)]
                    .map(|(point, entry)| (point, color(entry).unwrap_or(UNCOLORED)));
                let object: &mut Object = self.objects.get_mut(&self.current)?;
                let is_valid: bool = triangle.iter().all(|&(point, _)| (point as usize) < object.points.len());
                (is_valid && object.triangles.len() <= MAX_TRIANGLES).then(|| object.triangles.push(triangle))?;
            }
            b"basematerials" | b"colorgroup" => self.current = values(element, ["id"], whole)[0]?,
            b"base" | b"color" => {
                let [shown, own] = values(element, ["displaycolor", "color"], color);
                self.palettes.entry(self.current).or_default().push(shown.or(own).unwrap_or(UNCOLORED));
            }
            b"object" => {
                let [id, palette, entry] = values(element, ["id", "pid", "pindex"], whole);
                (self.current, self.paint) = (id?, [palette, entry]);
                self.objects.insert(self.current, Object::default());
            }
            b"component" => self.objects.get_mut(&self.current)?.components.push(placement(element)?),
            b"item" => self.build.push(placement(element)?),
            b"Relationship" => {
                let [kind, target] = values(element, ["Type", "Target"], |text| Some(name(text)));
                self.start = self.start.take().or(target.filter(|_| kind.is_some_and(|it| it.ends_with("/3dmodel"))));
            }
            _ => {}
        }
        Some(())
    }
}

fn values<T, const N: usize>(element: &BytesStart, names: [&str; N], read: fn(&[u8]) -> Option<T>) -> [Option<T>; N] {
    let mut values: [Option<T>; N] = [const { None }; N];
    for attribute in element.attributes().with_checks(false).map_while(Result::ok) {
        if let Some(place) = names.iter().position(|name| name.as_bytes() == attribute.key.local_name().as_ref()) {
            values[place] = read(attribute.value.trim_ascii());
        }
    }
    values
}

fn whole(text: &[u8]) -> Option<u32> {
    str::from_utf8(text).ok()?.parse().ok()
}

/// `#RRGGBB` or `#RRGGBBAA`. Exporters write an alpha of 0 for what is solid.
fn color(text: &[u8]) -> Option<[u8; 4]> {
    let digits: &str = str::from_utf8(text.strip_prefix(b"#")?).ok()?;
    let [red, green, blue, alpha] = u32::from_str_radix(&format!("{digits:f<8}"), 16).ok()?.to_be_bytes();
    Some([red, green, blue, if alpha == 0 { 255 } else { alpha }])
}

fn placement(element: &BytesStart) -> Option<Placement> {
    let [object, part, transform] = values(element, ["objectid", "path", "transform"], |text| Some(name(text)));
    let mut matrix: DMat4 = DMat4::identity();
    if let Some(transform) = transform {
        let numbers: [f64; 12] =
            words(transform.as_bytes()).map(number).collect::<Option<Vec<f64>>>()?.try_into().ok()?;
        // The format's rows are these columns, since it multiplies from the right.
        matrix.fixed_view_mut::<3, 4>(0, 0).copy_from_slice(&numbers);
    }
    Some(Placement { part, object: object?.parse().ok()?, matrix })
}
