import { Latest, runJob, type Watch } from "../Jobs";
import type { Studio } from "../Studio";
import { button } from "../ui/Buttons";
import { fill, html, option } from "../ui/Dom";
import { Progress } from "../ui/Progress";
import type { MapPanel, Shading } from "./MapPanel";
import { failureOf, type Panel } from "./Panel";
import { checkReport, playtestReport, type Report } from "./Reports";
import { solutionReport } from "./SolutionReport";

interface Analysis {
  title: string;
  purpose: string;
  setting?: HTMLSelectElement;
  run: (watch: Watch) => Promise<Report>;
}

function analysesOf(studio: Studio): Analysis[] {
  const book = studio.workspace.bookPath;
  const sizes = [10_000, 100_000, 1_000_000, 100_000_000].map((runs) =>
    option(String(runs), `${runs.toLocaleString("en")} games`),
  );
  const runs = html("select", { "aria-label": "Number of games" }, ...sizes);
  const policies = [option("best", "Best play"), option("random", "Random play")];
  const policy = html("select", { "aria-label": "How the reader picks" }, ...policies);
  return [
    {
      title: "Deep check",
      purpose: "Follows every game that can be played, to find what no reader can reach or escape.",
      run: async (watch) => checkReport(studio, (await runJob("check", { book }, watch)).problems),
    },
    {
      title: "Playtest",
      purpose: "Plays at random, to show where readers go and where they come to grief.",
      setting: runs,
      run: async (watch) =>
        playtestReport(studio, await runJob("playtest", { book, runs: Number(runs.value) }, watch)),
    },
    {
      title: "Solver",
      purpose: "Works out the chance of winning, the best route, and what each choice costs.",
      setting: policy,
      run: async (watch) =>
        solutionReport(studio, await runJob("solve", { book, policy: policy.value }, watch)),
    },
  ];
}

function showStale(status: HTMLElement): void {
  status.className = "panel-note";
  status.textContent = "The book has changed since this was run.";
}

/** A report or a failure that is on show, and still fits the book. */
interface Result {
  edition: string;
  shadings: Shading[];
  markStale: () => void;
}

/** Runs the deep check, the playtest and the solver, one at a time. */
export class AnalysisPanel implements Panel {
  readonly element: HTMLElement;
  private readonly latest = new Latest();
  private readonly results = new Map<Analysis, Result>();
  private readonly stopFollowing: () => void;

  constructor(
    private readonly studio: Studio,
    private readonly map: MapPanel,
  ) {
    const cards = analysesOf(studio).map((analysis) => this.cardOf(analysis));
    this.element = html("div", { class: "analyses" }, ...cards);
    // The map shows these results too, so they cannot wait until this panel is in sight.
    this.stopFollowing = studio.workspace.changed.listen(() => this.refresh());
  }

  refresh(): void {
    for (const [analysis, result] of this.results) {
      if (result.edition === this.studio.workspace.edition) continue;
      result.markStale();
      this.results.delete(analysis);
      this.shadeMap("The book has changed; run the analysis again to colour the map.");
    }
  }

  close(): void {
    this.latest.cancel();
    this.stopFollowing();
  }

  private shadeMap(whyRemoved = ""): void {
    const shadings = [...this.results.values()].flatMap((result) => result.shadings);
    this.map.setShadings(shadings, whyRemoved);
  }

  private cardOf(analysis: Analysis): HTMLElement {
    const { title, purpose, setting } = analysis;
    const outcome = html("div", { class: "outcome" });
    const status = html("p", { class: "hint", role: "status" });
    let running: AbortSignal | undefined;

    const showState = (): void => {
      control.textContent = running ? "Cancel" : "Run";
      control.ariaLabel = `${control.textContent} the ${title.toLowerCase()}`;
    };
    const finish = (words: string): void => {
      running = undefined;
      status.textContent = words;
      showState();
    };
    const work = async (signal: AbortSignal): Promise<void> => {
      running = signal;
      status.textContent = "";
      showState();
      signal.addEventListener("abort", () => {
        if (running !== signal) return;
        fill(outcome);
        finish("Cancelled.");
      });
      await this.perform(analysis, outcome, status, signal);
      finish(status.textContent);
    };
    const fail = (error: unknown): void => {
      fill(outcome, failureOf(this.studio, error));
      finish("");
      const { edition } = this.studio.workspace;
      this.results.set(analysis, { edition, shadings: [], markStale: () => showStale(status) });
    };
    const control = button("", () =>
      running ? this.latest.cancel() : this.latest.run(work, fail),
    );
    showState();

    const head = html("div", { class: "row" }, html("h2", {}, title), setting, control);
    const about = html("p", { class: "hint" }, purpose);
    return html("section", { "aria-label": title }, head, about, status, outcome);
  }

  private async perform(
    analysis: Analysis,
    outcome: HTMLElement,
    status: HTMLElement,
    signal: AbortSignal,
  ): Promise<void> {
    const { workspace } = this.studio;
    const progress = new Progress("Starting…");
    this.results.delete(analysis);
    this.shadeMap();
    status.className = "hint";
    fill(outcome, progress.element);
    await workspace.saveAll();
    await workspace.look();
    const { edition } = workspace;
    const { content, shadings } = await analysis.run({ signal, onProgress: progress.show });

    const links = shadings.map(({ name }) =>
      button(`${name} on the map`, () => this.map.showShading(name), "small"),
    );
    const row = html("div", { class: "row" }, ...links);
    fill(outcome, links.length > 0 && row, ...content);
    const markStale = (): void => {
      row.remove();
      showStale(status);
    };
    this.results.set(analysis, { edition, shadings, markStale });
    this.shadeMap();
    this.refresh();
  }
}
