//! The cells of a spreadsheet, as text.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::{self, Cursor, Read};

use calamine::{Data, Ods, Reader, SheetType, SheetVisible, Xlsx};
use unicode_normalization::UnicodeNormalization;
use zip::ZipArchive;

use super::columns::Columns;
use crate::english::listed;
use crate::load::{MOST_BYTES, decode};
use crate::source::SourceFile;

const MOST_UNPACKED: u64 = 32 * 1024 * 1024;
const MOST_ROWS: usize = 20_000;
const TOO_MANY_ROWS: &str = "a sheet may have at most 20,000 rows";
const MOST_COLUMNS: usize = 100;

type Content<'a> = Cursor<&'a [u8]>;

#[derive(Default)]
pub(super) struct Sheet {
    /// A CSV file has none.
    pub(super) name: Option<String>,
    /// Those that hold anything, by their numbers from 1.
    pub(super) rows: BTreeMap<usize, Vec<Cell>>,
    /// Of all its text.
    bytes: usize,
}

#[derive(Clone, Default)]
pub(super) struct Cell {
    /// On one line, with single spaces.
    pub(super) text: String,
    /// Why it may not be what was typed.
    pub(super) doubt: Option<&'static str>,
}

impl Sheet {
    /// `row` and `column` count from 0.
    fn put(&mut self, row: usize, column: usize, cell: Cell) -> Result<(), String> {
        if cell.text.is_empty() {
            return Ok(());
        }
        self.bytes += cell.text.len();
        if column >= MOST_COLUMNS || self.bytes > MOST_BYTES {
            return Err(format!("a sheet may have at most {MOST_COLUMNS} columns, and 8 MB of text"));
        }
        let cells = self.rows.entry(row + 1).or_default();
        cells.resize(cells.len().max(column + 1), Cell::default());
        cells[column] = cell;
        if self.rows.len() > MOST_ROWS { Err(TOO_MANY_ROWS.to_owned()) } else { Ok(()) }
    }
}

impl Cell {
    fn of_text(text: &str) -> Self {
        let is_gap = |letter: char| letter.is_whitespace() || letter.is_control() || letter == '\u{FEFF}';
        let words: Vec<_> = text.split(is_gap).filter(|word| !word.is_empty()).collect();
        Self { text: words.join(" ").nfc().filter(|&letter| letter != '\u{200B}').collect(), doubt: None }
    }

    fn of_data(data: &Data) -> Self {
        const DATE: &str = "is stored as a date or a time, which may not be what was typed";
        let (text, doubt) = match data {
            // A spreadsheet shows 15 digits, and so hides the error of a sum.
            Data::Float(number) => (format!("{number:.14e}").parse().unwrap_or(*number).to_string(), None),
            Data::DateTime(when) => {
                let (year, month, day, hour, minute, ..) = when.to_ymd_hms_milli();
                let is_time = when.as_f64() < 1.0;
                (
                    if is_time {
                        format!("{hour:02}:{minute:02}")
                    } else {
                        format!("{year}-{month:02}-{day:02}")
                    },
                    Some(DATE),
                )
            }
            Data::DateTimeIso(_) | Data::DurationIso(_) => (data.to_string(), Some(DATE)),
            Data::Error(_) => (data.to_string(), Some("is a formula's error")),
            Data::Int(_) | Data::String(_) | Data::Bool(_) | Data::Empty => (data.to_string(), None),
        };
        Self { doubt, ..Self::of_text(&text) }
    }
}

/// The content tells the kind of file, since a name may not.
pub(super) fn read(content: &[u8], only: Option<&str>) -> Result<Vec<Sheet>, String> {
    if content.len() > MOST_BYTES {
        return Err("it is over 8 MB".to_owned());
    }
    if content.starts_with(b"\xD0\xCF\x11\xE0") {
        let fault = "it is in an old format, or has a password\n  help: save it as .xlsx, .ods or .csv, with no password";
        return Err(fault.to_owned());
    }
    if !content.starts_with(b"PK\x03\x04") {
        return if only.is_some() {
            Err("it has no sheets to pick from".to_owned())
        } else {
            Ok(vec![delimited(content)?])
        };
    }
    let mut archive = ZipArchive::new(Cursor::new(content)).map_err(damaged)?;
    let sizes = (0..archive.len()).map(|index| archive.by_index_raw(index).map_or(0, |file| file.size()));
    if sizes.fold(0, u64::saturating_add) > MOST_UNPACKED {
        return Err(
            "it unpacks to over 32 MB\n  help: copy the order of battle to a workbook of its own".to_owned()
        );
    }
    if let Ok(tables) = archive.by_name("content.xml") {
        let tables = io::read_to_string(tables.take(MOST_UNPACKED)).map_err(damaged)?;
        if tables.split("</table:table>").any(has_far_off_cell) {
            return Err(TOO_MANY_ROWS.to_owned());
        }
        each_sheet(Ods::new(Cursor::new(content)).map_err(damaged)?, only, open_document_sheet)
    } else {
        each_sheet(Xlsx::new(Cursor::new(content)).map_err(damaged)?, only, excel_sheet)
    }
}

/// The reader of ODS would fill in each of the repeated rows above it.
fn has_far_off_cell(table: &str) -> bool {
    let filled = table.rsplit_once("office:value-type").map_or("", |(above, _)| above);
    let runs = filled
        .split("number-rows-repeated=\"")
        .skip(1)
        .filter_map(|rest| rest.split('"').next()?.parse().ok());
    runs.fold(0, usize::saturating_add) > MOST_ROWS
}

fn damaged(cause: impl Display) -> String {
    format!("it is damaged, or is not a spreadsheet ({cause})\n  help: save it again as .xlsx, .ods or .csv")
}

fn each_sheet<'a, Book: Reader<Content<'a>>>(
    mut book: Book,
    only: Option<&str>,
    fill: fn(&mut Book, &str, &mut Sheet) -> Result<(), String>,
) -> Result<Vec<Sheet>, String> {
    let all = book.sheets_metadata().to_vec();
    let is_wanted = |sheet: &&calamine::Sheet| match only {
        Some(name) => sheet.name.trim().to_lowercase() == name.trim().to_lowercase(),
        None => sheet.visible == SheetVisible::Visible && sheet.typ == SheetType::WorkSheet,
    };
    let mut sheets = Vec::<Sheet>::new();
    for wanted in all.iter().filter(is_wanted) {
        // The limit on text is for all the sheets together.
        let bytes = sheets.last().map_or(0, |last| last.bytes);
        let mut sheet = Sheet { name: Some(Cell::of_text(&wanted.name).text), bytes, ..Sheet::default() };
        fill(&mut book, &wanted.name, &mut sheet)?;
        sheets.push(sheet);
    }
    if let Some(name) = only.filter(|_| sheets.is_empty()) {
        let names = listed(all.iter().map(|sheet| format!("\"{}\"", sheet.name)), "and");
        return Err(format!("it has no sheet called \"{name}\"\n  help: it has {names}"));
    }
    Ok(sheets)
}

/// Cell by cell, since one far-off cell would make a vast range.
fn excel_sheet(book: &mut Xlsx<Content>, name: &str, sheet: &mut Sheet) -> Result<(), String> {
    let merged = book.merge_cells_by_sheet_name(name).map_err(damaged)?;
    let mut cells = book.worksheet_cells_reader(name).map_err(damaged)?;
    while let Some((cell, style)) = cells.next_cell_with_style_id().map_err(damaged)? {
        let (row, column) = cell.get_position();
        let format = cells.styles().get(style).and_then(|style| style.number_format.as_ref());
        let data = match cell.get_value().clone().into() {
            Data::Float(share) if format.is_some_and(|format| format.format_code.ends_with('%')) => {
                Data::String(Cell::of_data(&Data::Float(share * 100.0)).text + "%")
            }
            data => data,
        };
        sheet.put(row as usize, column as usize, Cell::of_data(&data))?;
    }
    // A cell that is merged down several rows is in each of them.
    for area in merged.iter().filter(|area| area.start.0 < area.end.0) {
        let (top, column) = (area.start.0 as usize + 1, area.start.1 as usize);
        let Some(cell) = sheet.rows.get(&top).and_then(|cells| cells.get(column)).cloned() else { continue };
        if cell.text.is_empty() || Columns::of(&sheet.rows[&top]).is_some() {
            continue;
        }
        let below: Vec<_> =
            sheet.rows.range(top + 1..=area.end.0 as usize + 1).map(|(&row, _)| row).collect();
        below.into_iter().try_for_each(|row| sheet.put(row - 1, column, cell.clone()))?;
    }
    Ok(())
}

fn open_document_sheet(book: &mut Ods<Content>, name: &str, sheet: &mut Sheet) -> Result<(), String> {
    let range = book.worksheet_range(name).map_err(damaged)?;
    let (top, left) = range.start().unwrap_or_default();
    let mut cells = range.used_cells();
    cells.try_for_each(|(row, column, data)| {
        sheet.put(top as usize + row, left as usize + column, Cell::of_data(data))
    })
}

/// Its delimiter is the one that gives it headings.
pub(super) fn delimited(content: &[u8]) -> Result<Sheet, String> {
    let (source, doubt) = decode(content, |text| SourceFile::new("", text));
    if let Some(fault) = doubt.filter(|doubt| doubt.is_error()) {
        return Err(format!("{}\n  help: save it as .xlsx, .ods or .csv", fault.message));
    }
    let records = |delimiter| {
        let mut reader = csv::ReaderBuilder::new();
        reader.has_headers(false).flexible(true).delimiter(delimiter);
        reader.from_reader(source.text().as_bytes()).into_records().map_while(Result::ok)
    };
    let has_headings = |&delimiter: &u8| {
        let mut rows = records(delimiter).take(MOST_ROWS);
        rows.any(|row| Columns::of(&Vec::from_iter(row.iter().take(MOST_COLUMNS).map(field))).is_some())
    };
    let mut sheet = Sheet::default();
    let Some(delimiter) = b",;\t|".iter().copied().find(has_headings) else { return Ok(sheet) };
    for record in records(delimiter) {
        // The reader counts the empty lines before a record as its own.
        let start = record.position().map_or(0, |at| at.byte() as usize);
        let row =
            source.line_index(source.text().len() - source.text()[start..].trim_start_matches('\n').len());
        for (column, text) in record.iter().enumerate() {
            let holds_row = |line: &str| line.matches(char::from(delimiter)).count() > column.max(1);
            if column + 1 == record.len() && text.ends_with('\n') && text.lines().skip(1).any(holds_row) {
                return Err(format!(
                    "row {}: a quote is never closed\n  help: add the closing `\"`",
                    row + 1
                ));
            }
            sheet.put(row, column, field(text))?;
        }
    }
    Ok(sheet)
}

/// Quotes after a space, or after the `=` that guards text from a spreadsheet, are still quotes.
fn field(text: &str) -> Cell {
    let inside =
        text.strip_prefix([' ', '=']).and_then(|rest| rest.trim().strip_prefix('"')?.strip_suffix('"'));
    Cell::of_text(&inside.map_or(text.to_owned(), |inside| inside.replace("\"\"", "\"")))
}
