//! Capitals, plurals and lists.

/// Words that end a title's own noun and begin what is said of it: "Men *of* the gully".
const LINKS: &[&str] = &[
    "of", "from", "to", "in", "on", "at", "across", "under", "with", "for", "by", "behind", "de", "du", "des",
];
const PLURALS_WITHOUT_S: &[&str] =
    &["french", "dutch", "people", "police", "cattle", "oxen", "sioux", "swiss"];
const SINGULARS_WITH_S: &[&str] = &["corps", "paris", "texas", "series"];

pub(crate) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map_or_else(String::new, |first| first.to_uppercase().chain(letters).collect())
}

pub(crate) fn uncapitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map_or_else(String::new, |first| first.to_lowercase().chain(letters).collect())
}

/// With typographic quotes and apostrophes, given the text that comes `before` it. Marks of feet and inches,
/// web addresses and `code` stay as they are.
pub(crate) fn curled(before: &str, text: &str) -> String {
    if !text.contains(['"', '\'']) {
        return text.to_owned();
    }
    let is_open = |open: char, close: char| before.rfind(open) > before.rfind(close);
    let (mut in_double, mut in_single, mut in_code) = (is_open('“', '”'), is_open('‘', '’'), false);
    let (mut last, mut curled) = (before.chars().last(), String::new());
    for word in text.split_inclusive(char::is_whitespace) {
        let (is_address, mut letters) = (word.contains("://"), word.chars().peekable());
        while let Some(letter) = letters.next() {
            let next = letters.peek().copied();
            let opens = last.is_none_or(|it| it.is_whitespace() || "([{“‘/".contains(it))
                || last.is_some_and(|it| "—–".contains(it)) && next.is_some_and(char::is_alphanumeric);
            // Two apostrophes are a mark of inches.
            let follows_number = last.is_some_and(|it| it.is_numeric() || it == '\'' && letter == it);
            in_code ^= letter == '`';
            let mark = match letter {
                _ if in_code => letter,
                '"' if opens => '“',
                '"' if in_double || !(follows_number || is_address) => '”',
                '\'' if opens && !next.is_some_and(char::is_numeric) => '‘',
                '\'' if is_address
                    || follows_number && !in_single && !next.is_some_and(char::is_alphabetic) =>
                {
                    letter
                }
                '\'' => '’',
                _ => letter,
            };
            in_double = mark == '“' || in_double && mark != '”';
            in_single = mark == '‘' || in_single && (mark != '’' || next.is_some_and(char::is_alphabetic));
            curled.push(mark);
            last = Some(mark);
        }
    }
    curled
}

/// With a capital and a full stop.
pub(crate) fn sentence(text: &str) -> String {
    let text = text.trim();
    let is_closed = text.trim_end_matches(['"', ')', '”', '’']).ends_with(['.', '!', '?', '…', '؟']);
    capitalised(text) + if is_closed || text.is_empty() { "" } else { "." }
}

/// "a, b and c", with semicolons where the items have commas of their own.
pub(crate) fn listed(items: impl IntoIterator<Item = impl Into<String>>, joiner: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(Into::into).collect();
    match items.pop() {
        Some(last) if items.len() > 1 && items.iter().chain([&last]).any(|item| item.contains(", ")) => {
            format!("{}; {joiner} {last}", items.join("; "))
        }
        Some(last) if !items.is_empty() => format!("{} {joiner} {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}

/// "1 point", "2.5 points".
pub(crate) fn counted(count: impl Into<f64>, noun: &str) -> String {
    let count = count.into();
    format!("{} {}", number(count), if count.abs() == 1.0 { noun.to_owned() } else { plural(noun) })
}

/// To two places at most.
pub(crate) fn number(number: f64) -> String {
    ((number * 100.0).round() / 100.0 + 0.0).to_string().replace('-', "−")
}

/// The title up to and including its noun, and the rest.
fn split_at_noun(title: &str) -> (&str, &str) {
    let is_link = |at: &usize| {
        let next = title[at + 1..].split(' ').next().unwrap_or_default();
        LINKS.contains(&next) || next.starts_with('(') || next.starts_with("d'")
    };
    let link = title.match_indices(' ').map(|(at, _)| at).find(is_link);
    title.split_at(link.into_iter().chain(title.find(',')).min().unwrap_or(title.len()))
}

pub(crate) fn noun_of(title: &str) -> &str {
    split_at_noun(title).0.rsplit(' ').next().unwrap_or_default()
}

pub(crate) fn is_plural(title: &str) -> bool {
    let noun = noun_of(title).to_lowercase();
    let has_s = noun.ends_with('s') && !["ss", "us", "'s", "’s"].iter().any(|end| noun.ends_with(end));
    let is_people = ["men", "ish", "ese"].iter().any(|end| noun.ends_with(end));
    let is_pair = split_at_noun(title).0.contains(" and the ") || title.contains(" and its ");
    (has_s && !SINGULARS_WITH_S.contains(&&*noun))
        || is_people
        || is_pair
        || PLURALS_WITHOUT_S.contains(&&*noun)
}

/// "columns of prisoners", "batteries".
pub(crate) fn plural(title: &str) -> String {
    let (head, rest) = split_at_noun(title);
    let before_y = head.strip_suffix('y').filter(|stem| !stem.ends_with(['a', 'e', 'o', 'u']));
    match (before_y, head.strip_suffix("man")) {
        _ if is_plural(title) => title.to_owned(),
        (Some(stem), _) => format!("{stem}ies{rest}"),
        (_, Some(stem)) => format!("{stem}men{rest}"),
        _ if ["s", "x", "ch", "sh"].iter().any(|end| head.ends_with(end)) => format!("{head}es{rest}"),
        _ => format!("{head}s{rest}"),
    }
}

/// "casualty", "round of shot". A plural that does not show its singular is left as it is.
pub(crate) fn singular(title: &str) -> String {
    const ENDINGS: [(&str, &str); 8] = [
        ("ties", "ty"),
        ("ries", "ry"),
        ("lies", "ly"),
        ("sses", "ss"),
        ("ches", "ch"),
        ("shes", "sh"),
        ("xes", "x"),
        ("s", ""),
    ];
    let (head, rest) = split_at_noun(title);
    let stem = |(many, one): &(&str, &str)| Some(format!("{}{one}{rest}", head.strip_suffix(many)?));
    ENDINGS.iter().find_map(stem).filter(|_| is_plural(title)).unwrap_or_else(|| title.to_owned())
}

/// The nearest point of the compass, or the bearing where it is not on one.
pub(crate) fn direction(bearing: f64) -> String {
    const POINTS: [&str; 8] =
        ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"];
    let bearing = bearing.rem_euclid(360.0);
    let point = (bearing / 45.0).round();
    if (bearing - point * 45.0).abs() < 0.5 {
        POINTS[point as usize % 8].to_owned()
    } else {
        format!("a bearing of {}°", bearing.round())
    }
}

#[cfg(test)]
mod tests {
    use super::{curled, singular};

    #[test]
    fn a_plural_gives_its_singular() {
        let many = [
            "casualties",
            "supplies",
            "losses",
            "torches",
            "hit markers",
            "rounds of shot",
            "stress",
            "disorder",
        ];
        let one =
            ["casualty", "supply", "loss", "torch", "hit marker", "round of shot", "stress", "disorder"];
        assert_eq!(many.map(singular), one);
    }

    #[test]
    fn quotes_curl_and_measures_do_not() {
        let cases = [
            (r#"Ney's "last" stand, in '15"#, "Ney’s “last” stand, in ’15"),
            (r#"Within 6" of a 4' wall ("Hill 203")"#, r#"Within 6" of a 4' wall (“Hill 203”)"#),
            (r#"the guards' cry: "'Ware horse!""#, "the guards’ cry: “‘Ware horse!”"),
            (r#"`say "x"` at https://example.org/it's"#, r#"`say "x"` at https://example.org/it's"#),
        ];
        for (typed, set) in cases {
            assert_eq!(curled("", typed), set);
            assert_eq!(curled("", set), set);
        }
        assert_eq!(curled("“Ney", "'s 2\""), "’s 2”");
    }
}
