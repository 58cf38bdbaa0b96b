// The results of the deep check and the playtest, as charts and as colours for the map.
import type { Playtest, Problem } from "../Jobs";
import type { Studio } from "../Studio";
import { button } from "../ui/Buttons";
import { type Child, html } from "../ui/Dom";
import { counted, percent } from "../ui/Words";
import { problemList } from "../views/Problems";
import { barChart, shareChart } from "./Charts";
import type { Shading } from "./MapPanel";

export interface Report {
  content: Child[];
  shadings: Shading[];
}

export const MAX_BARS = 8;

export function linkTo({ editor }: Studio, section: string): HTMLElement {
  return button(section, () => editor.showSection(section), "link");
}

export const verdict = (...words: Child[]): HTMLElement =>
  html("p", { class: "verdict" }, ...words);
export const hint = (words: string): HTMLElement => html("p", { class: "hint" }, words);

export function checkReport(studio: Studio, problems: Problem[]): Report {
  if (problems.length === 0) return { content: [verdict("It found nothing wrong.")], shadings: [] };
  const marks: Shading["marks"] = new Map();
  const findings = problems.flatMap((problem) => [problem, ...(problem.consequences ?? [])]);
  for (const { section = "" } of findings) {
    const count = findings.filter((problem) => problem.section === section).length;
    marks.set(section, { depth: 1, words: counted(count, "finding") });
  }
  const legend = "Sections in which the deep check found something.";
  return {
    content: [verdict(counted(problems.length, "finding")), problemList(studio, problems)],
    shadings: [{ name: "Findings", legend, tone: "bad", marks }],
  };
}

/** The deepest colour goes to the highest count. */
function marksOf(counts: Record<string, number>, runs: number): Shading["marks"] {
  const entries = Object.entries(counts);
  const most = entries.reduce((high, [, count]) => Math.max(high, count), 1);
  const wordsOf = (count: number): string => (count === 0 ? "never" : percent(count / runs));
  return new Map(
    entries.map(([name, count]) => [name, { depth: count / most, words: wordsOf(count) }]),
  );
}

function troublesOf({ errors, choices_never_taken }: Playtest): Problem[] {
  return [
    ...errors.map(({ file, line, message, runs }) => ({
      severity: "error",
      message: `${message} (${counted(runs, "game")})`,
      path: file,
      line,
    })),
    ...choices_never_taken.map(({ file, line, text }) => ({
      severity: "warning",
      message: `No game took “${text}”`,
      path: file,
      line,
    })),
  ];
}

export function playtestReport(studio: Studio, playtest: Playtest): Report {
  const { runs, outcomes, endings, deaths, unfinished, sections, length } = playtest;
  const chart = (
    caption: string,
    tone: string,
    counts: Record<string, number>,
    order = -1,
  ): Child => {
    const sorted = Object.entries(counts).sort(([, a], [, b]) => order * (a - b));
    const shown = sorted.slice(0, MAX_BARS);
    const most = order > 0 ? runs : Math.max(...shown.map(([, count]) => count), 1);
    const bars = shown.map(([name, count]) => ({
      label: name === "(set-up)" ? name : linkTo(studio, name),
      length: count / most,
      figure: count === 0 ? "never" : percent(count / runs),
    }));
    return bars.length > 0 && barChart(caption, tone, bars);
  };
  const troubles = troublesOf(playtest);
  const content = [
    shareChart([
      { label: "won", tone: "good", share: outcomes.win / runs },
      { label: "lost", tone: "bad", share: outcomes.lose / runs },
      { label: "ended", tone: "plain", share: outcomes.end / runs },
      { label: "failed", tone: "odd", share: outcomes.error / runs },
      { label: "never finished", tone: "faint", share: outcomes.unfinished / runs },
    ]),
    hint(
      `${counted(runs, "game")}, of ${length.sections?.mean.toFixed(1) ?? "no"} sections on average.`,
    ),
    chart("Where games are won or end", "good", endings),
    chart("Where games are lost", "bad", deaths),
    chart("Where games got stuck", "odd", unfinished),
    outcomes.unfinished > 0 &&
      hint(
        "These games were given up after 10,000 answers. Look there for a loop with no way out.",
      ),
    chart("Least visited", "plain", sections, 1),
    troubles.length > 0 && problemList(studio, troubles),
  ];
  const shading = (
    name: string,
    tone: Shading["tone"],
    counts: Record<string, number>,
    verb: string,
  ): Shading => ({
    name,
    legend: `The share of ${counted(runs, "random game")} that ${verb} each section.`,
    tone,
    marks: marksOf(counts, runs),
  });
  const visits = shading("Visits", "plain", sections, "entered");
  const shadings = [visits, shading("Losses", "bad", deaths, "were lost in")];
  if (outcomes.unfinished > 0) shadings.push(shading("Stuck", "bad", unfinished, "got stuck in"));
  return { content, shadings };
}
