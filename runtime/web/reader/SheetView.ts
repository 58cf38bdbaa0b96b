import type { Stat } from "../engine/Events";
import { counted, renderChange, type Changes } from "./Changes";
import { dialog } from "./Dialog";
import { button, fill, html, meter, unseen, type Content } from "./Dom";
import { icon } from "./Icons";

const TITLE = "Character sheet";

function renderStat(stat: Stat, changes: Changes): HTMLElement {
  const label = html("dt", { dir: "auto" }, stat.label);
  if (!stat.score) return html("div", "stat words", label, html("dd", { dir: "auto" }, stat.shown));
  const { now, initial } = stat.score;
  const change = changes.ofStat(stat);
  const hasScale = initial > 0;
  if (hasScale && now !== initial)
    label.append(" ", html("small", { lang: "en" }, `began at ${initial}`));
  return html(
    "div",
    "stat",
    label,
    html("dd", "score", change === 0 ? undefined : [renderChange(change), " "], stat.shown),
    hasScale ? html("dd", "scale", meter(now / initial)) : undefined,
  );
}

function renderStats(changes: Changes): Content {
  const groups = new Map<string, HTMLElement[]>([["", []]]);
  for (const stat of changes.sheet.stats) {
    if (!groups.has(stat.group)) groups.set(stat.group, []);
    groups.get(stat.group)?.push(renderStat(stat, changes));
  }
  return [...groups].map(([name, stats]) => [
    name === "" ? undefined : html("h3", { dir: "auto" }, name),
    stats.length === 0 ? undefined : html("dl", {}, stats),
  ]);
}

function renderInventory(changes: Changes): Content {
  const items = changes.sheet.inventory.map((held) => {
    const look = changes.ofHolding(held) > 0 ? "fresh" : "";
    return html("li", { class: look, dir: "auto" }, counted(held.label, held.count));
  });
  return [
    html("h3", { lang: "en" }, "Carrying"),
    items.length > 0 ? html("ul", {}, items) : html("p", { lang: "en" }, "Nothing"),
  ];
}

function renderGlance(stat: Stat, changes: Changes): HTMLElement {
  const change = changes.ofStat(stat);
  const looks = ["loss", "", "gain"];
  return html("span", {}, `${stat.label} `, html("b", looks[Math.sign(change) + 1], stat.shown));
}

/** The sheet stands beside the story where there is room. Elsewhere a glance at it opens it. */
export class SheetView {
  private readonly beside = html("div", "sheet");
  private readonly opened = html("div", "sheet");
  private readonly scores = html("span", { class: "scores", lang: "" });

  readonly dialog = dialog(TITLE, this.opened);
  readonly glance = button("glance", () => this.open(), unseen(TITLE), this.scores, icon("sheet"));
  readonly panel = html(
    "section",
    { class: "panel", "aria-label": TITLE, tabindex: 0 },
    html("h2", { lang: "en" }, TITLE),
    this.beside,
  );

  show(changes: Changes): void {
    const { stats, inventory, isCutShort } = changes.sheet;
    this.panel.hidden = this.glance.hidden = stats.length + inventory.length === 0;
    for (const copy of [this.beside, this.opened]) {
      const apology = isCutShort ? html("p", { lang: "en" }, "The rest is too long to show.") : [];
      fill(copy, renderStats(changes), apology, renderInventory(changes));
    }
    const scores = stats.filter((stat) => stat.score).map((stat) => renderGlance(stat, changes));
    fill(this.scores, scores.length > 0 ? scores : html("span", { "aria-hidden": "true" }, TITLE));
  }

  open(): void {
    if (!this.panel.hidden) this.dialog.showModal();
  }
}
