// A whole file: a booklet's cover and contents, and then each sheet.

#let front = volume.front
#let start-of(index) = label("start-" + str(index))

#let cover(accent) = page(margin: (y: 26mm), {
  set align(center)
  set block(spacing: 0pt)
  set par(leading: 0.3em)
  block(width: 100%, inset: (y: 24pt), stroke: (top: 3pt + accent, bottom: 0.6pt + accent), {
    text(if volume.title.clusters().len() > 60 { 24pt } else { 38pt }, fill: accent, evened(smallcaps(words(volume.title)), full-width))
    if front.subtitle != "" { block(above: 20pt, text(15pt, emph(words(front.subtitle)))) }
  })
  block(height: 1fr, width: 100%, inset: (y: 20pt), align(horizon, layout(room => if front.cover.kind == "map" {
    fitted-image((file: str(volume.sheets.len()) + ".svg"), room.width, room.height, front.cover.body.description)
  } else { fitted-image(front.cover.body.image, room.width, room.height, front.cover.body.description) })))
  block(width: 100%, inset: (top: 14pt), stroke: (top: 0.6pt + accent), text(15pt, tracking: 0.6pt, smallcaps(words(front.author))))
})

#let contents(accent) = {
  let plain(words) = ((kind: "plain", body: words),)
  show-block((kind: "part", body: plain("Contents")), accent)
  for (number, part) in front.parts.enumerate() {
    show-block((kind: "heading", body: plain(part.title)), accent)
    block(sticky: true, show-block((kind: "note", body: plain(part.note)), accent))
    for index in range(part.sheets.start, part.sheets.end) {
      let sheet = volume.sheets.at(index)
      // A scenario is named once over its players' sheets.
      let is-again = number > 0 and index > part.sheets.start and volume.sheets.at(index - 1).title == sheet.title
      let title = if number == 0 { box(width: 1.6em, str(index + 1)) + strong(words(sheet.title)) } else {
        h(1.6em) + box(width: if sheet.title.clusters().len() < 28 { 13em } else { auto }, if is-again { hide(words(sheet.title)) } else { words(sheet.title) })
      }
      let detail = if number == 0 { sheet.blocks.first().body.setting } else { sheet.reader }
      let leader = pdf.artifact(box(width: 1fr, text(fill: soft, repeat(gap: 3pt, "."))))
      let page = context counter(std.page).at(start-of(index)).first()
      block(above: if is-again { 0.55em } else { 0.95em }, link(start-of(index), title + h(0.7em) + text(fill: soft, emph(words(detail))) + " " + leader + " " + page))
    }
  }
  if front.introduction.len() > 0 {
    // A short one stands under the contents, if there is room.
    let is-short = lines-in(front.introduction) < 16
    if not is-short { pagebreak() }
    block(width: 100%, above: 40pt, breakable: not is-short, {
      show-block((kind: "part", body: plain("Introduction")), accent)
      set par(justify: true, leading: 0.62em, spacing: 1.1em)
      pad(right: 20%, top: 8pt, in-a-row(front.introduction, it => show-block(it, accent)))
    })
  }
}

// Stands behind a page that is left empty so that the next map is on the left.
#let notes-page = place(top + center, dy: 14mm, block(width: full-width, height: full-height, {
  set align(left)
  let title = text(1.22em, fill: colour-of(none), weight: "bold", tracking: 0.2pt, smallcaps("Notes"))
  grid(columns: 1fr, rows: (1fr,) * 28, stroke: (bottom: 0.35pt + hairline), title, ..((none,) * 27))
}))

// The volume

#set document(title: volume.title, date: none)
#set page(paper: paper, margin: (x: (page-width - full-width) / 2, top: 14mm, bottom: 17mm), footer-descent: 40%)
#set text(font: ("Libertinus Serif", "DejaVu Sans"), size: 9.7pt, lang: "en", hyphenate: false)
#set par(leading: 0.52em, spacing: 0.85em)
#set list(indent: 2pt, body-indent: 5pt, marker: ("•", "–"))
#set enum(indent: 2pt, body-indent: 5pt, numbering: "1.a.")
#set table(inset: (x: 4pt, y: 0.36em), stroke: (_, _) => (bottom: 0.35pt + hairline))
#set table.cell(breakable: false)
#show heading.where(level: 1): set text(1em / 1.4, weight: "regular")
#show heading.where(level: 2): set text(1em / 1.2)
#show heading: it => it.body

#let footer(first, last, number: context counter(page).display()) = {
  let clipped(string) = emph(if string.clusters().len() > 60 { string.clusters().slice(0, 58).join() + "…" } else { string })
  text(8.5pt, fill: soft, grid(columns: (1fr, auto, 1fr), align: (left, center, right), clipped(first), number, clipped(last)))
}

// `start` is told how many pages will come before the map's.
#let whole-sheet(sheet, index, is-chapter, start) = {
  if sheet.blocks.len() == 0 { start(0) } else { once("sheet-" + str(index), () => sheet-pages(sheet, index, is-chapter, start)) }
  // The reference sheet sets its own title.
  let (annexes, accent) = (sheet.annexes, colour-of(sheet.livery))
  for (at, it) in annexes.enumerate() {
    if it.kind == "compact" { once("reference-" + str(index) + "-" + str(at), () => reference-pages(annexes.at(at - 1), it.body, accent)) }
    else if annexes.at(at + 1, default: it).kind != "compact" { show-block(it, accent) }
  }
}

#if front != none {
  cover(colour-of(none))
  set page(footer: footer(volume.title, ""))
  contents(colour-of(none))
  for (index, sheet) in volume.sheets.enumerate() {
    let is-chapter = index < front.parts.first().sheets.end
    let start(pages-before-map) = {
      if is-chapter {
        set page(background: notes-page, footer: footer(volume.title, ""))
        pagebreak(weak: true, to: if calc.even(pages-before-map) { "even" } else { "odd" })
      }
      [#metadata(none)#start-of(index)]
    }
    set page(footer: footer(sheet.title, sheet.reader))
    whole-sheet(sheet, index, is-chapter, start)
  }
} else if volume.footers == 0 { whole-sheet(volume.sheets.first(), 0, false, _ => none) } else {
  let (title, reader) = volume.sheets.first()
  for number in range(volume.footers) { page(footer: footer(title, reader, number: str(number + 1)), none) }
}
