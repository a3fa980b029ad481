//! An SVG picture, written out again with only what draws. So it runs no script and fetches nothing, wherever it is opened.

use std::collections::BTreeMap;

use roxmltree::{Document, Node, NodeId, ParsingOptions};

use super::image::{Allowance, ImageFault, bitmap, from_base_64};

const SVG: &str = "http://www.w3.org/2000/svg";
const XLINK: &str = "http://www.w3.org/1999/xlink";
const XML: &str = "http://www.w3.org/XML/1998/namespace";

const DRAWING: &str = "svg g defs symbol use switch style path rect circle ellipse line polyline polygon text tspan \
    textPath image linearGradient radialGradient stop pattern clipPath mask marker filter feBlend feColorMatrix \
    feComponentTransfer feComposite feConvolveMatrix feDiffuseLighting feDisplacementMap feDistantLight feDropShadow \
    feFlood feFuncA feFuncB feFuncG feFuncR feGaussianBlur feMerge feMergeNode feMorphology feOffset fePointLight \
    feSpecularLighting feSpotLight feTile feTurbulence";

/// Each copy that a `use` makes is counted.
const MOST_SHAPES: u32 = 100_000;
const DEEPEST: usize = 64;

/// The clean file, and its longer side in pixels. Those of the bitmaps inside it are taken from `spare`.
pub(super) fn cleaned(bytes: &[u8], spare: &mut u64) -> Result<(String, f64), ImageFault> {
    let (text, ..) = crate::source::decoded(bytes);
    let not_a_picture = || ImageFault {
        what: "is not a PNG, a JPEG or an SVG picture".to_owned(),
        help: "open it in a picture editor, and save it as one of these: a new name is not enough",
    };
    if !text.trim_start().starts_with('<') || !text.contains("<svg") {
        return Err(not_a_picture());
    }
    if has_swelling_entities(&text) {
        return Err(too_intricate());
    }
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let document = Document::parse_with_options(text.trim_start(), options)
        .map_err(|_| ImageFault::damaged("an SVG"))?;
    let root = Some(document.root_element())
        .filter(|&root| name_of(root) == Some("svg"))
        .ok_or_else(not_a_picture)?;
    let mut named = BTreeMap::<_, Vec<_>>::new();
    root.descendants().for_each(|node| {
        node.attribute("id").into_iter().for_each(|id| named.entry(id).or_default().push(node))
    });
    count_shapes(root, &named, 0, &mut { MOST_SHAPES }).ok_or_else(too_intricate)?;
    let mut writer = Writer { out: String::new(), root: root.id(), spare };
    writer.element(root)?;
    let unsized_fault = ImageFault {
        what: "has no size".to_owned(),
        help: "give its `<svg>` a `viewBox`, or a `width` and a `height`",
    };
    Ok((writer.out, longer_side(root).ok_or(unsized_fault)?))
}

fn too_intricate() -> ImageFault {
    ImageFault {
        what: format!("is too intricate: an SVG may have 100,000 shapes, nested {DEEPEST} deep"),
        help: "save it as a PNG",
    }
}

/// Drawing programs declare a few short entities. Long or nested ones can stand for gigabytes.
fn has_swelling_entities(text: &str) -> bool {
    let references = text.matches('&').count();
    text.split("<!ENTITY").skip(1).any(|entity| {
        let value = entity.find(['"', '\'']).and_then(|at| entity[at + 1..].split_once(&entity[at..=at]));
        value.is_none_or(|(value, _)| {
            value.contains(['&', '<']) || value.len().saturating_mul(references) > 4 * Allowance::MOST_BYTES
        })
    })
}

/// None for an element that draws nothing. A link is only a group.
fn name_of<'a>(node: Node<'a, '_>) -> Option<&'a str> {
    let name = node.tag_name();
    let wanted = if name.name() == "a" { "g" } else { name.name() };
    DRAWING.split(' ').find(|known| *known == wanted).filter(|_| name.namespace().is_none_or(|it| it == SVG))
}

/// None once there are too many, or they go too deep.
fn count_shapes(node: Node, named: &BTreeMap<&str, Vec<Node>>, depth: usize, spare: &mut u32) -> Option<()> {
    *spare = spare.checked_sub(1).filter(|_| depth < DEEPEST)?;
    node.children()
        .filter(Node::is_element)
        .try_for_each(|inner| count_shapes(inner, named, depth + 1, spare))?;
    let addresses = node.attributes().filter(|it| it.name() == "href" && node.has_tag_name("use"));
    let mut copied = addresses.filter_map(|it| named.get(it.value().trim().strip_prefix('#')?)).flatten();
    copied.try_for_each(|&original| count_shapes(original, named, depth + 1, spare))
}

fn longer_side(root: Node) -> Option<f64> {
    const UNITS: [(&str, f64); 6] =
        [("px", 1.0), ("pt", 4.0 / 3.0), ("mm", 96.0 / 25.4), ("cm", 96.0 / 2.54), ("in", 96.0), ("", 1.0)];
    let side = |name: &str, place: usize| {
        let given = root.attribute(name).and_then(|length| {
            UNITS.iter().find_map(|(unit, pixels)| {
                Some(length.trim().strip_suffix(unit)?.parse::<f64>().ok()? * pixels)
            })
        });
        let of_view =
            || root.attribute("viewBox")?.replace(',', " ").split_whitespace().nth(place)?.parse().ok();
        given.or_else(of_view).filter(|side| (0.01..1e7).contains(side))
    };
    Some(side("width", 2)?.max(side("height", 3)?))
}

struct Writer<'a> {
    out: String,
    root: NodeId,
    spare: &'a mut u64,
}

impl Writer<'_> {
    fn element(&mut self, node: Node) -> Result<(), ImageFault> {
        let Some(name) = name_of(node) else { return Ok(()) };
        self.out += &format!("<{name}");
        if node.id() == self.root {
            self.out += &format!(" xmlns=\"{SVG}\" xmlns:xlink=\"{XLINK}\"");
        }
        for attribute in node.attributes() {
            let (key, value) = (attribute.name(), attribute.value());
            let prefix = match (attribute.namespace(), key) {
                (_, "href") if name == "g" => continue,
                (Some(XLINK), "href") => "xlink:",
                (Some(XML), "space") => "xml:",
                (None, _) if !key.to_lowercase().starts_with("on") => "",
                _ => continue,
            };
            if key.eq_ignore_ascii_case("href") {
                self.check_address(value, name)
            } else {
                check_style(value)
            }?;
            self.out += &format!(" {prefix}{key}=\"{}\"", escaped(value).replace('"', "&quot;"));
        }
        self.out.push('>');
        if name == "style" {
            let sheet: String = node.children().filter(Node::is_text).filter_map(|it| it.text()).collect();
            check_style(&sheet)?;
            self.out += &escaped(&sheet);
        }
        for inner in node.children().filter(|_| name != "style") {
            match inner.text().filter(|_| inner.is_text()) {
                Some(words) => self.out += &escaped(words),
                None => self.element(inner)?,
            }
        }
        self.out += &format!("</{name}>");
        Ok(())
    }

    /// It must lead to a part of the picture, or be a sound bitmap itself.
    fn check_address(&mut self, address: &str, element: &str) -> Result<(), ImageFault> {
        if address.starts_with('#') && element != "image" {
            return Ok(());
        }
        let (kind, data) = address.split_once(";base64,").ok_or_else(reaches_out)?;
        if element != "image" || !matches!(kind, "data:image/png" | "data:image/jpeg" | "data:image/jpg") {
            return Err(reaches_out());
        }
        let inner = from_base_64(data).and_then(|bytes| bitmap(&bytes, self.spare));
        inner.unwrap_or_else(|| Err(ImageFault::damaged("an SVG"))).map(drop)
    }
}

/// Any attribute may be read as CSS, in which a backslash can disguise a word.
fn check_style(style: &str) -> Result<(), ImageFault> {
    let style = style.to_lowercase();
    let is_inside = |rest: &str| {
        let address = rest.trim_start_matches([' ', '"', '\'']);
        ["#", "data:font/", "data:application/font", "data:application/x-font"]
            .iter()
            .any(|start| address.starts_with(start))
    };
    let is_disguised = style.contains('\\') && style.contains(['(', '@']);
    let fetches = ["@import", "image-set(", "image(", "src("].iter().any(|word| style.contains(word));
    if is_disguised || fetches || !style.split("url(").skip(1).all(is_inside) {
        Err(reaches_out())
    } else {
        Ok(())
    }
}

fn reaches_out() -> ImageFault {
    ImageFault {
        what: "needs another file or a web address, and a sheet fetches nothing".to_owned(),
        help: "embed its pictures and fonts when you save it, or save it as a PNG",
    }
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

#[cfg(test)]
mod tests {
    use super::cleaned;

    fn clean(inside: &str) -> Result<String, String> {
        let svg = format!(
            r#"<svg xmlns:x="http://www.w3.org/1999/xlink" viewBox="0 0 9 6" onload="a()">{inside}</svg>"#
        );
        cleaned(svg.as_bytes(), &mut 100).map(|(clean, _)| clean).map_err(|fault| fault.what)
    }

    #[test]
    fn only_what_draws_is_kept_and_a_second_cleaning_changes_nothing() {
        let once = clean(
            r##"<script>a()</script><foreignObject><p/></foreignObject><set attributeName="href" to="b"/>
            <a href="javascript:a()"><text onClick="a()" fill="url(#f)">R &amp; D</text></a><use x:href="#t"/>"##,
        );
        let once = once.unwrap();
        assert!(
            once.contains(r##"<g><text fill="url(#f)">R &amp; D</text></g><use xlink:href="#t">"##),
            "{once}"
        );
        assert!(!once.contains("a()") && !once.contains("<p") && !once.contains("<set"), "{once}");
        assert_eq!(cleaned(once.as_bytes(), &mut 100), Ok((once, 9.0)));
    }

    #[test]
    fn whatever_would_be_fetched_is_refused() {
        for inside in [
            r#"<image href="flag.png"/>"#,
            r#"<image x:href="data:image/svg+xml;base64,PHN2Zy8+"/>"#,
            r#"<use href="other.svg#a"/>"#,
            r#"<rect style="fill: URL( 'other.svg#a')"/>"#,
            r#"<rect fill="\75rl(other.svg#a)"/>"#,
            r#"<style>@imp<!-- -->ort "other.css";</style>"#,
        ] {
            assert!(clean(inside).is_err_and(|what| what.contains("fetches nothing")), "{inside}");
        }
    }

    #[test]
    fn a_small_file_that_stands_for_a_vast_picture_is_refused() {
        let doubling =
            (1..30).map(|n| format!(r##"<g id="g{n}"><use href="#g{0}"/><use href="#g{0}"/></g>"##, n - 1));
        for inside in [
            doubling.collect(),
            "<g>".repeat(9_999) + &"</g>".repeat(9_999),
            r##"<use id="a" href="#a"/>"##.to_owned(),
        ] {
            assert!(clean(&inside).is_err_and(|what| what.contains("too intricate")));
        }
        let nested =
            r#"<!DOCTYPE svg [<!ENTITY a "x"><!ENTITY b "&a;&a;">]><svg viewBox="0 0 1 1">&b;</svg>"#;
        assert!(cleaned(nested.as_bytes(), &mut 0).is_err());
        assert!(cleaned(nested.replace("&a;", "y").as_bytes(), &mut 0).is_ok());
    }
}
