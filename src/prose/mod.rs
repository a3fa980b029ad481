//! What an author's Markdown refers to: pictures and params.

mod image;
mod svg;

use std::borrow::Cow;
use std::ops::Range;

pub(crate) use image::{Allowance, Image, from_base_64};
use percent_encoding::percent_decode_str;
use pulldown_cmark::{Event, Options, Parser, Tag, TextMergeStream};

/// What word processors and web pages put before the items of a list.
pub(crate) const PASTED_BULLETS: [char; 10] =
    ['•', '◦', '▪', '■', '●', '○', '‣', '·', '\u{f0b7}', '\u{f0a7}'];

/// The one dialect: CommonMark, with tables and pasted bullets.
pub(crate) fn events(markdown: &str) -> Vec<Event<'static>> {
    let lines = markdown.lines().map(|line| match line.trim_start().strip_prefix(PASTED_BULLETS) {
        Some(item) => {
            Cow::Owned(format!("{}- {}", &line[..line.len() - line.trim_start().len()], item.trim_start()))
        }
        None => Cow::Borrowed(line),
    });
    let markdown = lines.collect::<Vec<_>>().join("\n");
    TextMergeStream::new(Parser::new_ext(&markdown, Options::ENABLE_TABLES)).map(Event::into_static).collect()
}

/// Editors write a space in a path as `%20`.
pub(crate) fn path_of(address: &str) -> String {
    percent_decode_str(address).decode_utf8().map_or_else(|_| address.to_owned(), Cow::into_owned)
}

/// The path of each picture, in order.
pub(crate) fn pictures(markdown: &str) -> Vec<String> {
    if !markdown.contains("![") {
        return Vec::new();
    }
    let paths = events(markdown).into_iter().filter_map(|event| match event {
        Event::Start(Tag::Image { dest_url, .. }) => Some(path_of(&dest_url)),
        _ => None,
    });
    paths.collect()
}

/// The first path that was meant for a picture, but which a space in it leaves as mere text.
pub(crate) fn spaced_path(markdown: &str) -> Option<String> {
    events(markdown).into_iter().find_map(|event| {
        let Event::Text(text) = event else { return None };
        let (path, _) = text.split_once("![")?.1.split_once("](")?.1.rsplit_once(')')?;
        path.contains(' ').then(|| path.to_owned())
    })
}

/// Where the name of each `{name}` lies. A backslash before the brace leaves it as text.
pub(crate) fn quoted_names(markdown: &str) -> impl Iterator<Item = Range<usize>> {
    markdown.match_indices('{').filter_map(|(brace, _)| {
        let rest = &markdown[brace + 1..];
        let length = rest.find(|letter: char| !letter.is_alphanumeric() && letter != '_')?;
        let is_name = rest.starts_with(char::is_alphabetic) && rest[length..].starts_with('}');
        (is_name && !markdown[..brace].ends_with('\\')).then(|| brace + 1..brace + 1 + length)
    })
}

/// With each `{name}` that has a value replaced by it. `value` is given the name in lower case.
pub(crate) fn filled(markdown: &str, value: impl Fn(&str) -> Option<String>) -> String {
    let (mut filled, mut done) = (String::new(), 0);
    for name in quoted_names(markdown) {
        if let Some(value) = value(&markdown[name.clone()].to_lowercase()) {
            filled += &markdown[done..name.start - 1];
            // A number that opens a line must not start a list, so its first digit is written as an entity.
            let opens_a_line = filled.trim_end_matches(' ').chars().next_back().is_none_or(|it| it == '\n');
            match value.bytes().next().filter(|first| opens_a_line && first.is_ascii_digit()) {
                Some(digit) => filled += &format!("&#{digit};{}", &value[1..]),
                None => filled += &value,
            }
            done = name.end + 1;
        }
    }
    filled + &markdown[done..]
}
