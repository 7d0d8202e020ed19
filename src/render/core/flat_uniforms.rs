//! Hands a fragment shader its uniforms as flat inputs, which the vertex shader fills.
//!
//! In Mesa 22, llvmpipe fetches each number of a uniform once for every pixel, and that takes a third of a shader's
//! time. A flat input costs one load for eight pixels, and holds the very same value.

use super::switches::switches;

switches! {
    /// Keeps the uniforms as they are, for a draw whose triangles are so small that each costs more than its pixels.
    pub TINY_TRIANGLES,
}

const BLOCK: &str = "layout(std140) uniform ";
const TYPES: [&str; 6] = ["float", "vec2", "vec3", "vec4", "mat3", "mat4"];

/// A vertex and a fragment shader, rewritten. An array, a block that holds one, and uniforms that share a line
/// stay as they are. The linker drops what is not used.
pub fn rewrite([vertex, fragment]: [&str; 2]) -> [String; 2] {
    let (mut new_fragment, mut declarations, mut copies) = (String::new(), String::new(), String::new());
    let mut lines = fragment.lines().map(|line| line.split("//").next().unwrap_or(line).trim_end());
    while let Some(line) = lines.next() {
        let mut declaration: Vec<&str> = vec![line];
        while line.starts_with(BLOCK) && declaration.last().is_some_and(|last| !last.starts_with('}')) {
            declaration.push(lines.next().unwrap_or("}"));
        }
        let text: String = declaration.join("\n") + "\n";
        let Some((instance, members)) = parse(&declaration) else {
            new_fragment += &text;
            continue;
        };
        let number: usize = copies.len();
        let fields: String = members.iter().map(|(kind, name)| format!("flat {kind} {name}; ")).collect();
        new_fragment += &format!("in Copy{number} {{ {fields}}} {instance};\n");
        if !vertex.contains(line) {
            declarations += &text;
        }
        declarations += &format!("out Copy{number} {{ {fields}}} copy{number};\n");
        let dot: &str = if instance.is_empty() { "" } else { "." };
        copies.extend(members.iter().map(|(_, name)| format!("copy{number}.{name} = {instance}{dot}{name} * one;\n")));
    }
    // Without the factor, the linker would turn a copy back into the uniform.
    let main: String = format!("void main() {{\nown_main();\nfloat one = float(gl_VertexID >= 0);\n{copies}}}\n");
    [vertex.replace("void main()", "void own_main()") + &declarations + &main, new_fragment]
}

/// A block's instance name, which a lone uniform lacks, and the type and the name of each member.
fn parse<'a>(declaration: &[&'a str]) -> Option<(&'a str, Vec<(&'a str, &'a str)>)> {
    let member = |text: &'a str| {
        let (kind, name) = text.trim().strip_suffix(';')?.split_once(' ')?;
        (TYPES.contains(&kind) && !name.contains(['[', ',', '='])).then_some((kind, name))
    };
    match declaration {
        [line] => Some(("", vec![member(line.strip_prefix("uniform ")?)?])),
        [_, members @ .., last] => {
            Some((last.trim_matches(['}', ' ', ';']), members.iter().copied().map(member).collect::<Option<_>>()?))
        }
        [] => None,
    }
}
