//! Rebuilds when a file joins or leaves the embedded standard library, sets how the binary is linked, and
//! measures the map's typeface.

use std::error::Error;
use std::path::Path;
use std::{env, fs};

/// What the main thread has on Linux and macOS, and what the limits on nesting assume. Windows gives 1 MB.
const STACK_BYTES: usize = 8 << 20;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=stdlib");
    if env::var("CARGO_CFG_TARGET_ENV").is_ok_and(|linker| linker == "msvc") {
        println!("cargo::rustc-link-arg-bins=/STACK:{STACK_BYTES}");
    }
    let target = |key: &str| env::var(format!("CARGO_CFG_TARGET_{key}")).unwrap_or_default();
    if target("OS") == "linux" && target("ENV") == "gnu" && !target("FEATURE").contains("crt-static") {
        // At a fixed address, Typst's tables of pointers need not be rewritten on every start.
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
    use dejavu::sans::{bold, oblique, regular};
    for (style, font) in [("regular", regular()), ("bold", bold()), ("italic", oblique())] {
        fs::write(Path::new(&env::var("OUT_DIR")?).join(format!("{style}.advances")), advances(font)?)?;
    }
    Ok(())
}

/// Two bytes for each code point: its width in 2,048ths of an em, or all ones if the font lacks it.
fn advances(font: &[u8]) -> Result<Vec<u8>, Box<dyn Error>> {
    let face = ttf_parser::Face::parse(font, 0)?;
    assert_eq!(face.units_per_em(), 2048);
    let mut widths = Vec::new();
    let maps = face.tables().cmap.ok_or("the font has no map of characters")?.subtables;
    for map in maps.into_iter().filter(|map| map.is_unicode()) {
        map.codepoints(|code| {
            if let Some(width) = map.glyph_index(code).and_then(|glyph| face.glyph_hor_advance(glyph)) {
                widths.resize(widths.len().max(code as usize + 1), u16::MAX);
                widths[code as usize] = width;
            }
        });
    }
    Ok(widths.into_iter().flat_map(u16::to_le_bytes).collect())
}
