// How each kind of block looks. Every string comes from the JSON, and is only ever shown as text.

#let volume = json("volume.json")
// A function that named `volume` would carry all of it, and be slow to call.
#let (is-mono, is-booklet) = (volume.mono, volume.front != none)

#let (paper, page-width, page-height) = if volume.paper == "letter" { ("us-letter", 8.5in, 11in) } else { ("a4", 210mm, 297mm) }
// The width that the map is drawn for.
#let full-width = 510pt
#let full-height = page-height - 31mm
#let gutter = 18pt
#let column-width = (full-width - gutter) / 2

#let (soft, hairline, wash) = if is-mono { (black, luma(120), luma(235)) } else { (luma(70), rgb("#c4beb0"), rgb("#f3f0e8")) }
#let colour-of(livery) = if is-mono { black } else if livery == none { rgb("#5b3a1e") } else { (blue: rgb("#1f4788"), red: rgb("#9c2a22")).at(livery) }

// Text

#let overlong = regex("[^\\s/-]{28,}")
#let squares = regex("\\(?[A-Z]+[0-9]+–[A-Z]+[0-9]+\\)?[.,:]?")
#let right-to-left = regex("^\\P{L}*[\\p{Arabic}\\p{Hebrew}]")

// A word too long for a column may break anywhere, and a run of squares nowhere.
#let words(string) = if string.len() < 28 or not string.contains(overlong) {
  let string = string.replace(" BW", "\u{a0}BW")
  if string.contains("–") { show squares: box; string } else { string }
} else {
  show overlong: word => word.text.clusters().chunks(4).map(part => box(part.join())).join()
  string
}

#let boxes((count, ticked, across)) = {
  let groups = ((("☒",) * ticked) + (("☐",) * (count - ticked))).chunks(5).map(group => group.join())
  text(font: "DejaVu Sans", 0.9em, tracking: -0.5pt, spacing: 2.8pt, groups.chunks(calc.div-euclid(across, 5)).map(line => line.join("\u{a0}")).join("\n"))
}

#let inline(spans) = for span in spans {
  let kind = span.kind
  if kind == "plain" { words(span.body) }
  else if kind == "strong" { strong(words(span.body)) }
  else if kind == "aside" { text(0.88em, fill: soft, weight: "regular", style: "normal", words(span.body)) }
  else if kind == "emphasis" { emph(words(span.body)) }
  else if kind == "strong_emphasis" { strong(emph(words(span.body))) }
  else if kind == "link" {
    // Paper cannot be clicked, so the address is printed too.
    let (shown, address) = (span.body.text, span.body.address)
    let is-shown = shown.len() == 1 and shown.first().at("body", default: none) == address
    link(address, underline(stroke: 0.4pt + soft, offset: 1.5pt, inline(shown)))
    if not is-shown { text(0.88em, fill: soft, " (" + words(address.trim(regex("https?://|mailto:"), at: start)) + ")") }
  }
  else if kind == "boxes" { boxes(span.body) }
  else if kind == "assumed" { text(fill: soft, weight: "regular", "\u{2060}†") }
  else { linebreak() }
}

#let is-reversed(spans) = spans.len() > 0 and spans.first().kind == "plain" and spans.first().body.contains(right-to-left)

// Parts of a page

// Centred, in lines of about one length.
#let evened(body, room) = context {
  let width = measure(body).width
  block(width: calc.min(room, 1.2 * width / calc.ceil(width / room + 0.0001)), body)
}

// On one line, or else shared between two.
#let particulars(all, accent) = context {
  let line-of(some) = some.map(words).join(h(5pt) + text(fill: accent, " · ") + h(5pt))
  let excess(at) = calc.abs(all.slice(0, at).join(default: "").len() - all.slice(at).join(default: "").len())
  if all.len() < 2 or measure(line-of(all)).width <= full-width { line-of(all) } else {
    let at = range(1, all.len()).sorted(key: excess).first()
    line-of(all.slice(0, at)) + linebreak() + line-of(all.slice(at))
  }
}

// Takes the colour out of whatever it is laid over.
#let bleach = bytes("<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'><rect width='9' height='9' fill='#fff' style='mix-blend-mode:saturation'/></svg>")

// As large as it may be within these bounds.
#let fitted-image(it, width, height, description) = context {
  let tallness = measure(image(it.file, width: 100pt)).height / 100pt
  let width = calc.min(width, height / tallness)
  block({
    image(it.file, width: width, alt: description)
    if is-mono { place(center + horizon, pdf.artifact(image(bleach, width: width + 2pt, height: width * tallness + 2pt, fit: "stretch"))) }
  })
}

// No larger than it was made.
#let illustration(it) = block(width: 100%, above: 1em, below: 1em, breakable: false, layout(room => {
  let extent = it.image.extent * 1pt
  let picture = fitted-image(it.image, calc.min(room.width, extent), calc.min(110mm, extent), it.description)
  align(center, picture + if it.caption.len() > 0 { block(above: 0.6em, text(0.92em, emph(inline(it.caption)))) })
}))

#let masthead(head, accent) = block(width: 100%, below: 9pt, {
  if head.logo != none { place(top + left, box(height: 58pt, align(horizon, fitted-image(head.logo, 72pt, 54pt, "Logo")))) }
  let clear = if head.logo == none { 0pt } else { 78pt }
  set align(center)
  set block(spacing: 0pt)
  block(inset: (x: clear), text(11pt, fill: accent, weight: "bold", tracking: 0.4pt, smallcaps(words(head.reader))))
  v(9pt)
  block(inset: (x: clear), text(if head.title.clusters().len() > 44 { 19pt } else { 30pt }, heading(level: 1, words(head.title))))
  v(12pt)
  if head.setting != "" { block(inset: (x: clear), text(11pt, emph(words(head.setting)))); v(8pt) } else if head.logo != none { v(14pt) }
  block(width: 100%, inset: (y: 4.5pt), stroke: (top: 1.3pt + accent, bottom: 0.4pt + accent), {
    text(9.3pt, particulars(head.particulars, accent))
  })
})

#let tabulate(it, accent) = {
  let count = it.columns.len()
  let headed = it.columns.any(column => column.heading.len() > 0)
  let rows = for (index, row) in it.rows.enumerate() {
    if row.kind == "cells" { row.body.map(inline) } else {
      let depth = row.body.depth
      let band = text(fill: accent, weight: "bold", pad(left: calc.clamp(depth - int(not headed), 0, 4) * 7pt, inline(row.body.text)))
      let cell = table.cell(colspan: count, align: left, fill: if depth == 0 { wash }, band)
      // As a header, a band is never left alone at the foot of a page.
      (table.header(level: depth + 2, repeat: depth == 0, cell),)
    }
  }
  let headings = it.columns.map(column => table.cell(align: bottom, stroke: (bottom: 0.6pt), {
    set par(leading: 0.35em)
    text(0.9em, weight: "bold", inline(column.heading))
  }))
  set text(0.96em)
  set par(leading: 0.44em)
  set table.cell(inset: (x: 3pt)) if count > 6
  set table.cell(inset: (right: 8pt)) if count == 3 and not headed
  table(
    columns: it.columns.map(column => if column.share == 0 { auto } else { column.share * 1fr }),
    align: it.columns.map(column => (left: left, centre: center, right: right).at(column.align)),
    ..if headed { (table.header(..headings),) },
    ..rows,
  )
}

// Every box is of one size, and what is due is listed under them.
#let turn-track(track, accent) = {
  let cells = track.turns.map(turn => grid.cell(
    fill: if turn.shaded { wash },
    stroke: (thickness: 0.5pt, dash: if turn.doubtful { "dashed" }),
    {
      if turn.events.len() > 0 { place(top + right, polygon(fill: accent, (0pt, 0pt), (7pt, 0pt), (7pt, 7pt))) }
      set par(leading: 0.35em)
      text(if turn.label.len() > 3 { 7.5pt } else { 11pt }, fill: accent, weight: "bold", box(turn.label))
      if turn.time != none { linebreak() + text(7pt, box(turn.time)) }
    },
  ))
  let width = full-width / calc.max(track.across, 5)
  block(above: 7pt, below: 7pt, grid(columns: (width,) * track.across, rows: 25pt, align: center + horizon, ..cells))
  let due = track.turns.filter(turn => turn.events.len() > 0).map(turn => (
    text(fill: accent, weight: "bold", "Turn " + turn.label),
    turn.events.map(event => inline(event) + ".").join(linebreak()),
  ))
  if due.len() > 0 { block(above: 7pt, text(0.96em, grid(columns: (auto, 1fr), column-gutter: 9pt, row-gutter: 0.6em, ..due.flatten()))) }
}

#let cut-outs(it) = {
  let is-chip = it.shape == "chip"
  let piece(it) = {
    let title = text(if is-chip { 8pt } else if it.title.len() > 56 { 7pt } else { 9.5pt }, weight: "bold", words(it.title))
    // One side is told from the other by a band, and not by colour alone.
    let band = (top: (blue: 1pt, red: 3.5pt).at(it.livery) + colour-of(it.livery))
    if is-chip { block(width: 80%, stroke: band, inset: (top: 5pt), box(width: 125%, text(fill: colour-of(it.livery), title))) } else {
      block(width: 100%, stroke: band, inset: (top: 5.5pt, bottom: 1pt), title + linebreak() + text(7.5pt, words(it.detail)))
    }
  }
  set par(leading: 0.4em)
  set grid.cell(breakable: false)
  grid(
    columns: (1fr,) * if is-chip { 12 } else { 4 },
    rows: if is-chip { full-width / 12 } else { auto },
    align: center + if is-chip { horizon } else { top },
    inset: if is-chip { 1pt } else { 6pt },
    stroke: (paint: luma(110), thickness: 0.4pt, dash: "dashed"),
    ..it.pieces.map(piece),
  )
}

#let height-of(body, width) = measure(block(width: width, body)).height

// Roughly how many lines, which is enough to tell what could never fit on a page.
#let lines-in(blocks) = blocks.map(it => {
  let (kind, body) = (it.kind, it.at("body", default: ()))
  if kind == "table" { body.rows.len() * 1.5 }
  else if kind in ("bullets", "steps") { body.map(item => 1.5 + lines-in(item.inner)).sum(default: 0) }
  else if kind in ("together", "beside_map", "columns", "compact", "panel") { lines-in(body) }
  else if kind == "steps_from" { lines-in(((kind: "steps", body: body.last()),)) }
  else if kind == "figure" { 20 }
  else if kind == "turn_track" { body.turns.len() / 3 }
  else if kind == "paragraph" { 1 + body.map(span => if span.kind == "plain" { span.body.len() / 90 } else { 0 }).sum(default: 0) }
  else { 2 }
}).sum(default: 0)

// In letters, with half a line more for the end of each paragraph.
#let prose-in(blocks) = blocks.map(it => {
  if it.kind == "together" { prose-in(it.body) }
  else if it.kind == "paragraph" { 30 + it.body.map(span => if span.kind == "plain" { span.body.len() } else { 0 }).sum(default: 0) }
  else { 0 }
}).sum(default: 0)

// Short matter is shared evenly between columns. Longer matter fills each column in turn.
#let in-columns(blocks, parts) = {
  if lines-in(blocks) > 90 { return v(0.6em) + columns(2, gutter: gutter, parts.join()) }
  let is-prose = blocks.all(it => it.kind == "paragraph")
  let weight = if is-prose { prose-in } else { lines-in }
  let splits = range(1, parts.len()).filter(at => blocks.at(at - 1).kind not in ("heading", "subheading"))
  let split = splits.sorted(key: at => calc.abs(weight(blocks.slice(0, at)) - weight(blocks.slice(at)))).at(0, default: parts.len())
  let (left, right) = (blocks.slice(0, split), blocks.slice(split)).map(prose-in)
  let share = if left > 0 and right > 0 { left / (left + right) } else { none }
  let beside(widths, ..cells) = block(above: if is-prose { 0.6em } else { 1.1em }, grid(columns: widths, column-gutter: gutter, ..cells))
  set par(justify: true, linebreaks: "simple") if is-prose or share != none
  if is-prose and (share == none or calc.abs(share - 0.5) > 0.07) {
    set text(costs: (widow: 0%, orphan: 0%))
    context {
      let height = height-of(parts.join(), column-width) / 2 + 0.75em
      block(height: height, breakable: false, above: 0.6em, below: 0.3em, columns(2, gutter: gutter, parts.join()))
    }
  } else if blocks.len() == 3 and blocks.all(it => it.kind == "together") { beside((1fr,) * 3, ..parts) } else {
    // Two pieces of prose get widths that bring them to about the same depth.
    let share = if is-prose or share == none or left + right < 500 { 0.5 } else { calc.clamp(share, 0.37, 0.63) }
    beside((share * 1fr, (1 - share) * 1fr), parts.slice(0, split).join(), parts.slice(split).join())
  }
}

// A paragraph stays with the table that it leads in to.
#let in-a-row(blocks, shown) = for (index, it) in blocks.enumerate() {
  let leads-in = it.kind == "paragraph" and index + 1 < blocks.len() and blocks.at(index + 1).kind in ("table", "turn_track")
  if leads-in { block(width: 100%, sticky: true, shown(it)) } else { shown(it) }
}

#let show-block(it, accent) = {
  let all(blocks) = in-a-row(blocks, inner => show-block(inner, accent))
  // An item's first words stay with the steps under them.
  let entries(items) = items.map(item => if item.inner.len() == 0 { inline(item.text) } else {
    block(sticky: true, below: 0.5em, inline(item.text)) + all(item.inner)
  })
  let (kind, body) = (it.kind, it.at("body", default: none))
  if kind == "paragraph" {
    if is-reversed(body) { text(dir: rtl, par(inline(body))) } else { par(inline(body)) }
  } else if kind == "heading" {
    let title = text(1.22em, fill: accent, weight: "bold", tracking: 0.2pt, smallcaps(heading(level: 2, inline(body))))
    block(width: 100%, above: 1.35em, below: 0.6em, inset: (bottom: 3pt), stroke: (bottom: 0.5pt + accent), sticky: true, title)
  } else if kind == "subheading" {
    block(above: 1.1em, below: 0.6em, sticky: true, strong(heading(level: 3, outlined: false, inline(body))))
  } else if kind == "bullets" {
    set text(dir: rtl) if body.len() > 0 and is-reversed(body.first().text)
    list(..entries(body))
  } else if kind == "steps" { enum(..entries(body)) }
  else if kind == "steps_from" { enum(start: body.first(), ..entries(body.last())) }
  else if kind == "figure" { illustration(body) }
  else if kind == "table" { tabulate(body, accent) }
  else if kind == "note" { par(text(0.88em, fill: soft, inline(body))) }
  else if kind == "together" {
    let is-headed = body.len() > 0 and body.first().kind == "heading"
    block(width: 100%, above: if is-headed { 1.35em } else { 1em }, breakable: lines-in(body) > 20, all(body))
  } else if kind == "columns" { in-columns(body, body.map(inner => show-block(inner, accent))) }
  else if kind == "compact" { set text(0.86em); set par(leading: 0.48em); all(body) }
  else if kind == "panel" { block(width: 100%, inset: (left: 9pt, y: 2pt), stroke: (left: 1.5pt + accent), all(body)) }
  else if kind == "turn_track" { turn-track(body, accent) }
  else if kind == "cut_outs" { cut-outs(body) }
  else if kind == "masthead" { masthead(body, accent) }
  else if kind == "part" {
    let title = body.map(span => if span.kind == "aside" { h(1fr) + text(11pt, inline((span,))) } else { inline((span,)) }).join()
    block(width: 100%, inset: (bottom: 5pt), below: 8pt, stroke: (bottom: 1.3pt + accent), sticky: true, text(19pt, heading(level: 1, title)))
  } else if kind == "page_break" { pagebreak(weak: true) }
}
