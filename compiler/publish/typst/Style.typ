// The look of a gamebook. `ffc export --to pdf` uses this file if it lies beside the book's source,
// so change anything here, but keep each name and its parameters.

#let fonts = ("Libertinus Serif", "Noto Serif", "Noto Naskh Arabic")
#let han-fonts = (ja: "Noto Serif CJK JP", ko: "Noto Serif CJK KR", zh: "Noto Serif CJK SC")
#let without-italics = ("ar", "fa", "ja", "ko", "ur", "zh")
#let grey = luma(35%)

// ---- Pages

// The first and last sections that begin on the page. On a page where none does, `first` is none.
#let on-page = state("on-page", (first: none, last: none))

// It is drawn from the foot of the page, where all of the page's sections are known.
#let running-head(title, height, margin) = context {
  let (first, last) = on-page.get()
  if last == none { return }
  let range = strong(if first in (none, last) [#last] else [#first–#last])
  let name = text(0.85em, fill: grey, tracking: 0.04em, smallcaps(title))
  let is-recto = calc.odd(here().page())
  place(bottom, dy: margin.top - height - 1.3em, grid(
    columns: if is-recto { (1fr, auto) } else { (auto, 1fr) },
    align: (start + bottom, end + bottom),
    column-gutter: 1em,
    ..if is-recto { (name, range) } else { (range, name) },
  ))
}

#let title-page(title, author, description) = page(header: none, footer: none, {
  set align(center)
  set par(justify: false)
  set text(hyphenate: false)
  v(2fr)
  par(leading: 0.45em, text(2.7em, tracking: 0.03em, smallcaps(title)))
  v(0.6em)
  line(length: 22%, stroke: 0.6pt)
  v(0.9em)
  block(width: 78%, text(1.1em, emph(description)))
  v(3fr)
  text(1.25em, author)
  v(1fr)
})

#let book(
  title: "", author: "", description: "", lang: "en", region: none, dir: ltr,
  width: 148mm, height: 210mm, margin: (:), size: 10.5pt, body,
) = {
  set document(title: title, author: author, description: description)
  set text(
    font: fonts + (han-fonts.at(lang, default: han-fonts.ja),),
    size: size, lang: lang, region: region, dir: dir, hyphenate: true,
  )
  set page(
    width: width, height: height, margin: margin,
    header: on-page.update(old => (first: none, last: old.last)),
    footer: running-head(title, height, margin),
  )
  set par(justify: true, leading: 0.58em, spacing: 0.58em, first-line-indent: 1.2em)
  show heading: set align(center)
  show heading: set text(hyphenate: false)
  show emph: set text(weight: "bold") if lang in without-italics
  title-page(title, author, description)
  body
}

// ---- Rules

#let chapter(title) = {
  show heading: set text(size: 1.15em, weight: "regular", tracking: 0.04em)
  show heading: set block(above: 1.8em, below: 1em)
  heading(level: 1, smallcaps(title))
}

#let rule(title) = {
  show heading: set align(start)
  show heading: set text(size: 0.87em)
  show heading: set block(above: 1.3em, below: 0.7em)
  heading(level: 2, title)
}

#let tick-box = box(width: 0.72em, height: 0.72em, stroke: 0.5pt, baseline: 0.04em)

// Each panel has a `kind` ("numbers", "lists" or "ticks"), a `heading`, `columns` and `boxes`.
#let sheet(title, ..panels) = {
  pagebreak(weak: true)
  chapter(title)
  set par(justify: false, first-line-indent: 0pt)
  set text(hyphenate: false)
  let cell(kind, entry) = if kind == "ticks" [#tick-box #h(0.2em) #entry.label] else {
    if entry.label != [] { block(below: 0.5em, text(0.9em, strong(entry.label))) }
    for caption in entry.captions { block(below: 0.9em, text(0.75em, fill: grey, caption)) }
  }
  for panel in panels.pos() {
    let cells = panel.boxes.map(entry => cell(panel.kind, entry))
    if panel.heading != [] {
      block(above: 1em, below: 0.5em, sticky: true, text(0.9em, strong(panel.heading)))
    }
    let framed(height) = cells.map(each => rect(
      width: 100%, height: height, stroke: 0.6pt, radius: 2pt, inset: 0.5em, each,
    ))
    let columns = (1fr,) * panel.columns
    let is-long = cells.len() > 3 * panel.columns
    block(above: 0.5em, below: 0.5em, breakable: is-long, if panel.kind == "ticks" {
      grid(columns: columns, row-gutter: 0.65em, ..cells)
    } else {
      let list-height = if cells.len() > panel.columns { 7em } else { 9em }
      grid(columns: columns, gutter: 0.5em, ..framed(if panel.kind == "lists" { list-height } else { 3.8em }))
    })
  }
}

// ---- Sections

#let story() = pagebreak(weak: true)

#let section(number, title: none, has-box: false) = {
  show heading: set text(size: 0.95em)
  show heading: set block(above: 0pt, below: 0pt)
  // A sticky block stays on the page of what follows it.
  block(width: 100%, above: 1.7em, below: 0.8em, sticky: true, breakable: false, {
    on-page.update(old => (first: if old.first == none { number } else { old.first }, last: number))
    [#heading(level: 1, [#number] + if has-box [ #tick-box])#label("s" + str(number))]
    if title != none {
      block(width: 100%, above: 0.55em, align(center, par(justify: false, emph(title))))
    }
  })
}

#let turn(number) = sym.wj + link(label("s" + str(number)), strong[#number])

#let instruction(sticky: false, body) = block(
  above: 0.85em, below: 0.85em, sticky: sticky, par(first-line-indent: 0pt, body),
)

// All but the last of a short list are sticky, so that a reader sees the whole of it.
#let marked(mark, sticky: false, body) = block(
  above: 0.75em, below: 0.75em, inset: (x: 0.2em), sticky: sticky,
  par(
    justify: false, first-line-indent: 0pt, hanging-indent: 1.1em,
    text(hyphenate: false, box(width: 1.1em, mark) + body),
  ),
)

#let arrowhead = context {
  let (base, tip) = if text.dir == rtl { (0.45em, 0em) } else { (0em, 0.45em) }
  polygon(fill: black, (base, 0em), (tip, 0.26em), (base, 0.52em))
}

#let choice = marked.with(arrowhead)

#let case = marked.with([–])

#let scores(..columns) = block(width: 100%, above: 0.9em, below: 0.9em, sticky: true, align(
  center,
  par(justify: false, first-line-indent: 0pt, columns.pos().map(box).join(h(1.6em, weak: true) + sym.zws)),
))

#let verse(body) = block(above: 0.9em, below: 0.9em, inset: (x: 2em), par(
  justify: false, first-line-indent: 0pt, body,
))

#let centred(body) = block(width: 100%, above: 0.9em, below: 0.9em, align(center, par(
  justify: false, first-line-indent: 0pt, text(hyphenate: false, body),
)))

#let scene-break() = centred[\* #h(1em) \* #h(1em) \*]

#let arrival(body) = block(sticky: true, below: 0.8em, centred(text(0.9em, body)))

#let ending(body) = centred(text(tracking: 0.03em, smallcaps(body)))

// A tall picture is narrowed, so that text can share its page.
#let picture(path, description) = block(width: 100%, above: 1em, below: 1em, layout(area => {
  let wide = image(path, alt: description, width: area.width)
  let most = page.height * 0.45
  align(center, if measure(wide).height > most { image(path, alt: description, height: most) } else { wide })
}))
