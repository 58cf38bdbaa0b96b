import { isScript } from "../files/Paths";
import { whenQuiet } from "../Signal";
import type { Studio } from "../Studio";
import { button } from "../ui/Buttons";
import { fill, html, walkWithArrows } from "../ui/Dom";
import { AnalysisPanel } from "./AnalysisPanel";
import { ArenaPanel } from "./ArenaPanel";
import { MapPanel } from "./MapPanel";
import type { Panel } from "./Panel";
import { PlayPanel } from "./PlayPanel";
import { SearchPanel } from "./SearchPanel";

const REFRESH_DELAY_MILLISECONDS = 350;

/** Shows one panel at a time, and keeps that one up with the book. */
class Tabs {
  readonly list = html("div", { role: "tablist", "aria-label": "Panels" });
  readonly body = html("div", { role: "tabpanel" });
  private panels = new Map<string, Panel>();
  private readonly stale = new Set<Panel>();
  private shown?: Panel;

  constructor() {
    walkWithArrows(this.list, "[role=tab]");
  }

  replace(panels: Record<string, Panel>): void {
    for (const panel of this.panels.values()) panel.close();
    this.panels = new Map(Object.entries(panels));
    this.shown = undefined;
    this.stale.clear();
    const tabOf = (name: string): HTMLElement => {
      const tab = button(name, () => this.show(name), "tab");
      tab.addEventListener("focus", () => this.show(name));
      return Object.assign(tab, { role: "tab" });
    };
    fill(this.list, ...Object.keys(panels).map(tabOf));
    fill(this.body, ...Object.values(panels).map((panel) => panel.element));
    this.outdate();
    this.show(Object.keys(panels)[0] ?? "");
  }

  show(name: string): void {
    this.shown = this.panels.get(name);
    this.body.ariaLabel = name;
    for (const panel of this.panels.values()) panel.element.hidden = panel !== this.shown;
    for (const tab of this.list.querySelectorAll("button")) {
      tab.ariaSelected = String(tab.textContent === name);
      tab.tabIndex = tab.textContent === name ? 0 : -1;
    }
    this.shown?.onShow?.();
    this.refresh();
  }

  outdate(): void {
    for (const panel of this.panels.values()) this.stale.add(panel);
  }

  refresh(): void {
    if (this.shown && this.stale.delete(this.shown)) this.shown.refresh();
  }
}

export function panelsOf(studio: Studio): HTMLElement {
  const { workspace, editor } = studio;
  const tabs = new Tabs();

  let search: SearchPanel | undefined;
  addEventListener("keydown", (event) => {
    const isShortcut = (event.ctrlKey || event.metaKey) && event.shiftKey && event.code === "KeyF";
    if (!isShortcut || !search) return;
    event.preventDefault();
    tabs.show("Search");
    search.begin();
  });

  const panelsForBook = (): Record<string, Panel> => {
    search = undefined;
    if (workspace.bookPath === "") return {};
    if (isScript(workspace.bookPath)) return { Arena: new ArenaPanel(studio) };
    const map = new MapPanel(studio, () => tabs.show("Map"));
    return {
      Play: new PlayPanel(studio, (section) => map.markReader(section)),
      Map: map,
      Analyse: new AnalysisPanel(studio, map),
      Arena: new ArenaPanel(studio),
      Search: (search = new SearchPanel(studio)),
    };
  };
  workspace.bookChosen.listen(() => tabs.replace(panelsForBook()));

  const refreshSoon = whenQuiet(REFRESH_DELAY_MILLISECONDS, () => tabs.refresh());
  workspace.changed.listen(() => {
    tabs.outdate();
    refreshSoon();
  });

  let { file } = editor;
  editor.moved.listen(() => {
    const isSearching = search?.element.hidden === false;
    if (editor.file !== file && isScript(editor.file?.path ?? "") && !isSearching)
      tabs.show("Arena");
    ({ file } = editor);
  });
  return html(
    "section",
    { class: "beside", "aria-label": "Beside the text" },
    tabs.list,
    tabs.body,
  );
}
