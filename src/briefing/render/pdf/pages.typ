// How the sections of one sheet fall on its pages.

#let heading-gap = 13pt

// Typst lays a booklet out again until its page numbers settle. What the first pass measured is kept for the others.
#let once(name, measured) = context if not is-booklet { measured() } else {
  let kept = query(label(name))
  let body = if kept.len() > 0 { kept.first().value } else { measured() }
  [#body#metadata(body)#label(name)]
}

// The blocks from each heading to the next.
#let sections-of(blocks) = {
  let sections = ()
  for it in blocks {
    let is-wrapped = it.kind in ("together", "beside_map") and it.body.len() > 0 and it.body.first().kind == "heading"
    if is-wrapped { sections.push((kind: it.kind, blocks: it.body)) }
    else if it.kind == "heading" or sections.len() == 0 { sections.push((kind: "loose", blocks: (it,))) }
    else { sections.last().blocks.push(it) }
  }
  sections
}

// The share of a page that may be left empty to keep each kind of section whole.
#let most-waste = (together: 0.5, beside_map: 0.27, loose: 0.17)
// The map is drawn at the smaller sizes only to save a page.
#let (usual-map-scales, small-map-scales) = ((1, 0.97, 0.94, 0.91, 0.88, 0.85, 0.82), (0.79, 0.76))

// Those that fit into some room, in order, and the others.
#let packed(sections, room) = {
  let (taken, others) = ((), ())
  for section in sections {
    if section.height <= room { room -= section.height; taken.push(section) } else { others.push(section) }
  }
  (taken, others)
}

#let total-height(sections) = sections.map(section => section.height).sum(default: 0pt)

// One way to lay out the sections, given the room under the map. Those before the orders of battle fill that room,
// and wait until after them if they would push them a page further off. `early` later ones may come forward too.
#let arranged(waiting, forces, rest, room, early) = {
  let (under-map, waiting) = packed(waiting, room)
  let (forward, late) = packed(rest.slice(0, early), room - total-height(under-map))
  let (over-forces, waiting) = packed(waiting, full-height - total-height(forces))
  let (pages, splits, placed, gap) = (1, 0, (), room - total-height(under-map + forward))
  let sections = under-map + forward + over-forces + forces + waiting + late + rest.slice(early)
  let left = total-height(sections)
  for section in sections {
    let height = section.height
    // Nothing is gained by splitting a section, if all that is left fits on the next page.
    let waste = most-waste.at(if left <= full-height and section.kind == "loose" { "together" } else { section.kind })
    let is-moved = height > room and height <= full-height and room <= waste * full-height
    left -= height
    placed.push((section.index, height <= room or is-moved))
    if height <= room { room -= height } else {
      // One that is split repeats its table's headings.
      let over = (if is-moved { height - heading-gap } else { height - room + 30pt }) / full-height
      pages += calc.floor(over) + 1
      splits += int(not is-moved and height <= full-height and section.kind != "loose")
      room = full-height * (1 - calc.fract(over))
    }
  }
  let under-map = (under-map + forward).map(section => section.index)
  let is-gap-left = placed.at(under-map.len(), default: (none, false)).last() and sections.at(under-map.len()).height > gap
  (pages: pages, splits: splits, is-spilt: pages > 1 and room > 0.65 * full-height, placed: placed, gap: gap, is-gap-left: is-gap-left, under-map: under-map)
}

// How tightly a sheet may be set, each with about how tall that leaves it, and its cost in pages.
#let settings = (
  (size: 1, air: 1, height: 1, cost: 0),
  (size: 1, air: 0.72, height: 0.92, cost: 0.15),
  (size: 0.94, air: 0.72, height: 0.85, cost: 1.1),
)
// What a setting must promise to save before it is worth measuring.
#let least-promise = 0.04
// A booklet keeps to one size of type.
#let settings = settings.slice(0, if is-booklet { 2 } else if volume.is_large { 1 } else { 3 })

#let set-by(setting, body) = {
  set text(1em * setting.size)
  set par(leading: 0.52em * calc.max(setting.air, 0.88), spacing: 0.85em * calc.max(setting.air, 0.88))
  set table(inset: (x: 4pt, y: 0.36em * setting.air))
  body
}

// The best way to lay out a story, a map and sections of these heights. The map shares a page with the story if it can.
#let planned(story-height, map-height, sections, is-chapter) = {
  let first-force = sections.position(section => section.kind == "beside_map")
  let forces = sections.filter(section => section.kind == "beside_map")
  let (waiting, rest) = (sections.slice(0, first-force), sections.slice(first-force + forces.len()))
  let story-pages = story-height / full-height
  let room = full-height * (1 - calc.fract(story-pages)) - 12pt
  let is-overleaf = room < usual-map-scales.last() * map-height
  let under-story = ()
  if is-overleaf { (under-story, waiting) = packed(waiting, room); room = full-height - 2pt }

  // What each flaw costs is counted in pages. A chapter takes up whole spreads.
  let before-map = calc.floor(story-pages) + int(is-overleaf)
  let plans = for scale in (usual-map-scales + small-map-scales).map(scale => calc.min(scale, room / map-height)).dedup() {
    for early in (0, calc.min(2, rest.len())) {
      let plan = arranged(waiting, forces, rest, room - scale * map-height, early)
      let flaws = (
        (scale < usual-map-scales.last(), 1.2), (plan.is-spilt, 0.5), (plan.splits > 0, 0.3),
        (0 not in plan.under-map, 0.2), (early > 0, 0.1), (plan.is-gap-left, 0.6 * plan.gap / full-height), (true, 0.3 * (1 - scale)),
      )
      let pages = before-map + if is-chapter { 2 * calc.ceil(plan.pages / 2) } else { plan.pages }
      ((..plan, scale: scale, cost: pages + flaws.map(((has, cost)) => int(has) * cost).sum()),)
    }
  }
  (..plans.sorted(key: plan => plan.cost).first(), before-map: before-map, is-overleaf: is-overleaf, under-story: under-story)
}

// `start` is told how many pages will come before the map's.
#let sheet-pages(sheet, index, is-chapter, start) = {
  let shown(it) = show-block(it, colour-of(sheet.livery))
  let at = sheet.blocks.position(it => it.kind == "map")
  let (map, opening) = (sheet.blocks.at(at).body, in-a-row(sheet.blocks.slice(0, at), shown))
  let sections = sections-of(sheet.blocks.slice(at + 1))
  let bodies = sections.map(section => in-a-row(section.blocks, shown))
  let heights-by(setting) = ((opening,) + bodies).map(body => height-of(set-by(setting, body), full-width))
  let plan-for(heights) = planned(heights.first(), map.height * 1pt, sections.enumerate().map(((index, section)) => {
    (index: index, kind: section.kind, height: heights.at(index + 1) + heading-gap)
  }), is-chapter)

  // Measuring is slow, so a tighter setting is tried only if it promises fewer pages, or better ones.
  let setting = settings.first()
  let heights = heights-by(setting)
  let plan = plan-for(heights)
  for tighter in settings.slice(1) {
    let gain(other) = plan.cost + setting.cost - other.cost - tighter.cost
    if gain(plan-for(heights.map(height => height * tighter.height))) > least-promise {
      let other = plan-for(heights-by(tighter))
      if gain(other) > 0 { (setting, plan) = (tighter, other) }
    }
  }

  let whole(index) = block(width: 100%, above: heading-gap, breakable: false, bodies.at(index))
  start(plan.before-map)
  show: set-by.with(setting)
  opening
  plan.under-story.map(section => whole(section.index)).join()
  if plan.is-overleaf { pagebreak(weak: true) }
  // Room that nothing fits into is shared out round the map.
  let slack = if plan.is-gap-left { calc.max(0pt, calc.min(20pt, plan.gap / 3 - 3pt)) } else { 0pt }
  block(width: 100%, above: 10pt, inset: (y: slack), align(center, image(str(index) + ".svg", width: plan.scale * full-width, alt: map.description)))
  for (index, is-whole) in plan.placed { if is-whole { whole(index) } else { bodies.at(index) } }
}

// The reference sheet

// The last is only for rules that would otherwise take over two pages.
#let reference-settings = ((size: 9.2pt, air: 1), (size: 9.2pt, air: 0.72), (size: 8.5pt, air: 0.72), (size: 7.6pt, air: 0.72))

// What is never parted between columns: a block, with the heading or the words that lead in to it.
#let runs-of(blocks) = {
  let fitted(it) = if it.kind == "bullets" and lines-in((it,)) > 12 { it.body.map(item => (..it, body: (item,))) } else {
    if it.kind == "table" and it.body.columns.all(column => column.share == 0) {
      it.body.columns.at(if it.body.columns.last().align == "left" { -1 } else { 0 }).share = 1
    }
    (it,)
  }
  let runs = ()
  for it in blocks.map(fitted).join() {
    let kinds = runs.at(-1, default: ((kind: none),)).map(it => it.kind)
    let leads-in = kinds.last() == "paragraph" and it.kind in ("table", "steps", "bullets") or kinds == ("heading", "paragraph") and it.kind == "together"
    if leads-in or kinds.last() in ("heading", "subheading") { runs.last().push(it) } else { runs.push((it,)) }
  }
  runs
}

#let column-height(runs) = if runs.len() == 0 { 0pt } else { runs.map(run => run.gap + run.height).sum() - runs.first().gap }

// How many of the runs fill a column.
#let filling(runs, room) = {
  let height = -runs.at(0, default: (gap: 0pt)).gap
  for (count, run) in runs.enumerate() {
    height += run.gap + run.height
    if height > room { return calc.max(count, 1) }
  }
  runs.len()
}

// Each page's two columns. They are as level as they can be, though a heading may start the second a little early.
#let in-pages(runs, room) = {
  let pages = ()
  while runs.len() > 0 {
    let left = filling(runs, room)
    let page = runs.slice(0, left + filling(runs.slice(left), room))
    // A section that would only begin here goes overleaf whole, if there is room there.
    let last = range(page.len()).filter(at => page.at(at).is-headed).at(-1, default: 0)
    let is-cut = page.len() < runs.len() and not runs.at(page.len()).is-headed
    if is-cut and last > left and column-height(page.slice(last)) < 0.3 * room and column-height(runs.slice(last)) < 1.7 * room {
      page = page.slice(0, last)
    }
    let cost(at) = {
      let height = calc.max(column-height(page.slice(0, at)), column-height(page.slice(at)))
      let is-fresh = at < page.len() and page.at(at).is-headed
      (height > room, height - if is-fresh { 15pt } else if page.at(at - 1).is-headed { -30pt } else { 0pt })
    }
    let at = range(1, left + 1).rev().sorted(key: cost).first()
    pages.push((page.slice(0, at), page.slice(at)))
    (runs, room) = (runs.slice(page.len()), full-height - 2pt)
  }
  pages
}

// Set tighter if that keeps it to two pages, or brings a short second page back to the first.
#let reference-pages(title, blocks, accent) = {
  let shown(it) = show-block(it, accent)
  let at = blocks.position(it => it.kind == "columns")
  let head = in-a-row((title,) + blocks.slice(0, at), shown)
  let runs = runs-of(blocks.at(at).body + blocks.slice(at + 1))
  let room = full-height - height-of(head, full-width) - 12pt
  let pages-by((size, air)) = in-pages(runs.map(run => {
    let body = block(width: 100%, spacing: 0pt, {
      set text(size)
      set par(leading: if air < 1 { 0.42em } else { 0.48em })
      set table(inset: (x: 4pt, y: 0.36em * air))
      in-a-row(run, shown)
    })
    let is-headed = run.first().kind == "heading"
    (body: body, height: height-of(body, column-width), gap: size * air * if is-headed { 1.5 } else { 0.95 }, is-headed: is-headed)
  }), room)
  let pages = pages-by(reference-settings.first())
  let spill = column-height(pages.last().join()) / full-height
  for (setting, most-spill) in reference-settings.slice(1).zip((0.25, if is-booklet { 0 } else { 0.55 }, 0)) {
    if settings.len() > 1 and (pages.len() > 2 or pages.len() == 2 and spill < most-spill) {
      let others = pages-by(setting)
      if others.len() < pages.len() { pages = others }
    }
  }
  // The shorter of a page's columns is let out a little.
  let column(runs, height) = for (index, run) in runs.enumerate() {
    if index > 0 { v(run.gap + calc.min(3pt, (height - column-height(runs)) / (runs.len() - 1))) }
    run.body
  }
  head
  pages.map(page => block(above: 10pt, grid(columns: (1fr, 1fr), column-gutter: gutter, ..page.map(runs => column(runs, calc.max(..page.map(column-height))))))).join(pagebreak())
}
