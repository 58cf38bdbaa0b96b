// Makes pages of the manual, and of every file and folder of the project that it links to.
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join, posix } from "node:path";
import { codeBlock } from "./Highlighting.mjs";
import { load, root } from "./Packages.mjs";
import { escaped, filled } from "./Text.mjs";

const { Marked, Renderer } = await load("marked");
const { default: Slugger } = await load("github-slugger");

const INDEX = "docs/README.md";
const TEMPLATE = readFileSync(new URL("../manual/Page.html", import.meta.url), "utf8");

const isPicture = (source) => /\.(png|jpg|svg)$/.test(source);
const isFolder = (source) => statSync(join(root, source)).isDirectory();
const textOf = (source) => readFileSync(join(root, source), "utf8");
const plain = (tokens) => tokens.map((it) => (it.tokens ? plain(it.tokens) : it.text)).join("");

/** Where a file of the project goes in the manual's folder. */
function placeOf(source) {
  if (source === INDEX) return "index.html";
  const path = source.startsWith("docs/") ? source.slice("docs/".length) : `project/${source}`;
  return isPicture(source) ? path : `${path.replace(/\.md$/, "")}.html`;
}

/** A folder is shown as its README, if it has one, and a list of its files. */
function markdownOfFolder(source) {
  const names = readdirSync(join(root, source)).sort();
  const readme = names.includes("README.md") ? textOf(`${source}/README.md`) : `# ${source}`;
  const rows = names.filter((name) => name !== "README.md").map((name) => `- [${name}](${name})`);
  return `${readme}\n\n## Files\n\n${rows.join("\n")}\n`;
}

class Page {
  /** The files of the project that it links to. */
  linked = new Set();
  /** As tokens, each with the `id` that GitHub would give it. */
  headings = [];

  constructor(source) {
    this.source = source;
    this.place = placeOf(source);
  }

  html(index) {
    const content = this.content();
    return filled(TEMPLATE, {
      TITLE: escaped(this.headings[0] ? plain(this.headings[0].tokens) : this.source),
      MANUAL: `${posix.relative(posix.dirname(this.place), ".") || "."}/`,
      CONTENT: content,
      CONTENTS: index.map((group) => this.groupOf(group)).join("\n"),
    });
  }

  content() {
    const { source } = this;
    if (isFolder(source)) return this.render(markdownOfFolder(source), source);
    if (source.endsWith(".md")) return this.render(textOf(source), posix.dirname(source));
    const language = posix.extname(source).slice(1);
    return `<h1>${escaped(source)}</h1>\n${codeBlock(textOf(source), language)}`;
  }

  render(markdown, folder) {
    const slugger = new Slugger();
    const walkTokens = (token) => {
      if (token.type === "link" || token.type === "image")
        token.href = this.addressOf(token.href, folder);
      if (token.type === "heading")
        this.headings.push(Object.assign(token, { id: slugger.slug(plain(token.tokens)) }));
    };
    const renderer = {
      heading({ id, depth, tokens }) {
        return `<h${depth} id="${id}">${this.parser.parseInline(tokens)}</h${depth}>\n`;
      },
      table(token) {
        const table = Renderer.prototype.table.call(this, token);
        return `<div class="table" tabindex="0">${table}</div>\n`;
      },
      code: ({ text, lang = "" }) => codeBlock(text, lang.split(" ")[0]),
      html: ({ text }) => (text.startsWith("<!--") ? "" : escaped(text)),
    };
    return new Marked({ walkTokens, renderer }).parse(markdown);
  }

  addressOf(link, folder) {
    if (/^([a-z]+:|#)/.test(link)) return link;
    const [path, fragment] = link.split("#");
    const source = posix.join(folder, decodeURI(path)).replace(/\/$/, "");
    if (!existsSync(join(root, source)))
      throw new Error(`${this.source} links to no file: ${link}`);
    this.linked.add(source);
    const address = posix.relative(posix.dirname(this.place), placeOf(source));
    return fragment ? `${address}#${fragment}` : address;
  }

  groupOf({ title, links }) {
    const rowOf = (address, words) => `<li><a href="${address}">${escaped(words)}</a></li>`;
    const rows = links.map(({ href, tokens }) => {
      const address = this.addressOf(href, "docs");
      if (posix.join("docs", href) !== this.source) return rowOf(address, plain(tokens));
      const parts = this.headings.filter(({ depth }) => depth === 2);
      const inner = parts.map((part) => rowOf(`#${part.id}`, plain(part.tokens))).join("");
      const own = `<a href="${address}" aria-current="page">${escaped(plain(tokens))}</a>`;
      return `<li>${own}${inner && `<ul>${inner}</ul>`}</li>`;
    });
    return `${title && `<h2>${escaped(title)}</h2>`}<ul>${rows.join("")}</ul>`;
  }
}

/** The manual's first page lists the others, in the first column of a table for each heading. */
function readIndex() {
  const groups = [{ title: "", links: [{ href: "tutorial.md", tokens: [{ text: "Tutorial" }] }] }];
  for (const token of new Marked().lexer(textOf(INDEX))) {
    if (token.type === "heading" && token.depth === 2)
      groups.push({ title: token.text, links: [] });
    if (token.type !== "table") continue;
    const links = token.rows.flatMap(([first]) => first.tokens.filter(({ href }) => href));
    groups.at(-1).links.push(...links);
  }
  return groups;
}

/** Contents by path. */
export function manualFiles() {
  const index = readIndex();
  const files = new Map();
  const pages = readdirSync(join(root, "docs")).filter((name) => name.endsWith(".md"));
  const sources = new Set(pages.map((name) => `docs/${name}`));
  for (const source of sources) {
    const page = new Page(source);
    files.set(page.place, isPicture(source) ? readFileSync(join(root, source)) : page.html(index));
    for (const other of page.linked) sources.add(other);
  }
  return files;
}
