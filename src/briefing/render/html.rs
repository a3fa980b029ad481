//! One HTML file with its style and maps inside it, for a printer or a phone.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::{Front, Volume};
use crate::briefing::sheet::Sheet;
use crate::briefing::{BriefingOptions, Paper};
use crate::document::{Align, Block, Cut, CutOuts, Item, Livery, Masthead, Row, Span, Table, Text, Track};

const STYLE: &str = include_str!("sheet.css");
/// A cell such as "1-3" is never broken.
const SHORT_CELL: usize = 6;

pub(crate) fn render(volume: &Volume) -> String {
    let paper = if volume.paper == Paper::Letter { "letter" } else { "A4" };
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (volume.title) }
                style { (PreEscaped(STYLE)) (PreEscaped(format!("@page {{ size: {paper}; }}"))) }
            }
            body .mono[volume.mono] {
                @if let Some(it) = &volume.front { (front(volume, it)) }
                @for (index, sheet) in volume.sheets.iter().enumerate() {
                    article id=(volume.entry(index).0) data-livery=[sheet.livery.map(Livery::name)] { (blocks(sheet.all_blocks())) }
                }
            }
        }
    };
    page.into_string() + "\n"
}

/// A page that is no reader's sheet, in the same style.
pub(crate) fn page(title: &str, blocks: Vec<Block>) -> String {
    let sheet =
        Sheet { title: title.to_owned(), reader: String::new(), livery: None, blocks, annexes: Vec::new() };
    render(&Volume { title: title.to_owned(), ..Volume::of_sheet(&sheet, &BriefingOptions::default()) })
}

fn front(volume: &Volume, front: &Front) -> Markup {
    html! {
        header .cover {
            h1 dir="auto" { (volume.title) }
            @if !front.subtitle.is_empty() { p .setting { (front.subtitle) } }
            (blocks(&front.cover))
            @if !front.author.is_empty() { p .reader { (front.author) } }
        }
        nav {
            @for part in &front.parts {
                h2 { (part.title) }
                p .note { (part.note) }
                ol { @for (anchor, title, detail) in part.sheets.clone().map(|index| volume.entry(index)) {
                    li { a href={ "#" (anchor) } { (title) } " " small { (detail) } }
                } }
            }
        }
        @if !front.introduction.is_empty() { article { h1 .part { "Introduction" } (blocks(&front.introduction)) } }
    }
}

fn blocks<'a>(blocks: impl IntoIterator<Item = &'a Block>) -> Markup {
    html! { @for it in blocks { (block(it)) "\n" } }
}

fn direction(text: &Text) -> Option<&'static str> {
    text.is_right_to_left().then_some("rtl")
}

fn block(block: &Block) -> Markup {
    html! {
        @match block {
            Block::Masthead(head) => (masthead(head)),
            Block::Part(words) => h1 .part { (text(words)) },
            Block::Heading(words) => h2 { (text(words)) },
            Block::Subheading(words) => h3 { (text(words)) },
            Block::Paragraph(words) => p dir=[direction(words)] { (text(words)) },
            Block::Note(words) => p .note { (text(words)) },
            Block::Bullets(list) => ul { (items(list)) },
            Block::Steps(list) => ol { (items(list)) },
            Block::StepsFrom(first, list) => ol start=(first) { (items(list)) },
            Block::Figure(it) => figure .picture {
                img src=(it.image.data_address()) alt=(it.description);
                @if !it.caption.is_empty() { figcaption { (text(&it.caption)) } }
            },
            Block::Table(it) => (table(it)),
            Block::TurnTrack(it) => (track(it)),
            Block::CutOuts(it) => (cut_outs(it)),
            // The map has escaped its own text.
            Block::Map(map) => figure .map aria-label=(map.description) {
                (PreEscaped(without_prologue(&map.svg)))
                @if let Some(narrow) = &map.narrow { div .narrow { (PreEscaped(narrow)) } }
            },
            Block::Panel(inner) => aside { (blocks(inner)) },
            Block::Columns(inner) => div .columns { (blocks(inner)) },
            Block::Compact(inner) => div .compact { (blocks(inner)) },
            Block::Together(inner) => div .together { (blocks(inner)) },
            Block::BesideMap(inner) => (blocks(inner)),
            Block::PageBreak => hr .page;,
        }
    }
}

fn without_prologue(svg: &str) -> &str {
    &svg[svg.find("<svg").unwrap_or(0)..]
}

fn masthead(head: &Masthead) -> Markup {
    html! {
        header {
            @if let Some(logo) = &head.logo { img .logo src=(logo.data_address()) alt="Logo"; }
            p .reader { (head.reader) }
            h1 dir="auto" { (head.title) }
            @if !head.setting.is_empty() { p .setting { (head.setting) } }
            ul .particulars { @for particular in &head.particulars { li { (particular) } } }
        }
    }
}

fn items(items: &[Item]) -> Markup {
    html! { @for item in items { li dir=[direction(&item.text)] { (text(&item.text)) (blocks(&item.inner)) } } }
}

fn table(table: &Table) -> Markup {
    let class = |index: usize| match table.columns[index].align {
        Align::Left => None,
        Align::Centre => Some("centre"),
        Align::Right => Some("right"),
    };
    let shares: u32 = table.columns.iter().map(|column| column.share).sum();
    let is_shared_out = table.columns.iter().all(|column| column.share > 0);
    let has_boxes = |cell: &Text| cell.0.iter().any(|span| matches!(span, Span::Boxes { .. }));
    let is_roster =
        table.rows.iter().any(|row| matches!(row, Row::Cells(cells) if cells.iter().any(has_boxes)));
    // A phone shows a roster's rows as cards, each cell after its heading. A number takes that of its boxes.
    let label = |index: usize| {
        let is_boxes_of_number = index > 0 && table.columns[index - 1].heading.is_empty();
        let heading = table.columns[index..].iter().map(|it| &it.heading).find(|it| !it.is_empty());
        heading.filter(|_| !is_boxes_of_number).map(Text::to_plain)
    };
    html! {
        div .table {
            table .roster[is_roster] .wide[shares > 0] .entries[is_shared_out && !table.has_headings()] {
                @if is_shared_out {
                    colgroup { @for column in &table.columns { col style={ "width:" (100 * column.share / shares) "%" }; } }
                }
                @if table.has_headings() {
                    thead { tr { @for (index, column) in table.columns.iter().enumerate() {
                        th scope="col" class=[class(index)] { (text(&column.heading)) }
                    } } }
                }
                tbody { @for row in &table.rows {
                    @match row {
                        Row::Band { text: band, depth } => tr .band .inner[*depth > 0] {
                            th colspan=(table.columns.len()) scope="rowgroup" { (text(band)) }
                        },
                        Row::Cells(cells) => tr { @for (index, (cell, column)) in cells.iter().zip(&table.columns).enumerate() {
                            @let label = label(index).filter(|_| is_roster && column.share == 0);
                            td class=[class(index)] data-short[column.share == 0 && cell.to_plain().len() <= SHORT_CELL && !has_boxes(cell)] data-label=[label] data-none[is_roster && cell.to_plain() == "–"] data-wide[is_roster && column.share > 0] { (text(cell)) }
                        } },
                    }
                    "\n"
                } }
            }
        }
    }
}

fn track(track: &Track) -> Markup {
    html! {
        ol .track style={ "--across:" (track.across) } {
            @for turn in &track.turns {
                li .busy[!turn.events.is_empty()] .shaded[turn.shaded] .doubtful[turn.doubtful] {
                    b .turn { (turn.label) }
                    @if let Some(time) = &turn.time { p .time { (time) } }
                }
            }
        }
        @for turn in track.turns.iter().filter(|turn| !turn.events.is_empty()) {
            p .due { b .turn { "Turn " (turn.label) } " " span { @for event in &turn.events { (text(event)) ". " } } }
        }
    }
}

fn cut_outs(cut_outs: &CutOuts) -> Markup {
    html! {
        ul .cut-outs .chips[cut_outs.shape == Cut::Chip] {
            @for piece in &cut_outs.pieces {
                li data-livery=(piece.livery.name()) { b { (piece.title) } @if !piece.detail.is_empty() { " " small { (piece.detail) } } }
            }
        }
    }
}

fn text(text: &Text) -> Markup {
    html! {
        @for span in &text.0 {
            @match span {
                Span::Plain(words) => (words),
                Span::Strong(words) => b { (words) },
                Span::Emphasis(words) => i { (words) },
                Span::StrongEmphasis(words) => b { i { (words) } },
                Span::Link { text: words, address } => a href=(address) { (self::text(words)) },
                Span::Aside(words) => small { (words) },
                Span::Assumed => abbr title="Assumed: the source does not say" { (Span::ASSUMED) },
                Span::Boxes { count, ticked, .. } => span .boxes {
                    @for line in Span::box_groups(*count, *ticked).chunks(2) { span { (line.join(" ")) } " " }
                },
                Span::LineBreak => br;,
            }
        }
    }
}
