// What the solver says beside the chance: endings, costly choices, needs and obstacles.
import type { CostlyChoice, Obstacle, Outcome, Problem, Solution } from "../Jobs";
import type { Studio } from "../Studio";
import { type Child, html } from "../ui/Dom";
import { counted, percent } from "../ui/Words";
import { problemList } from "../views/Problems";
import { chanceOf, likelyValueOf } from "./Chances";
import { barChart } from "./Charts";
import { linkTo, MAX_BARS } from "./Reports";

const VERBS: Record<Outcome, string> = {
  win: "won",
  end: "ended",
  lose: "lost",
  error: "failed",
  unfinished: "never finished",
};

function part(title: string, ...content: Child[]): HTMLElement {
  return html("div", { role: "group", "aria-label": title }, html("h3", {}, title), ...content);
}

function endingsChart(studio: Studio, { by_ending = [], several_ends }: Solution): Child {
  const sorted = [...by_ending].sort((a, b) => likelyValueOf(b) - likelyValueOf(a));
  const bars = (several_ends ? sorted : sorted.slice(0, MAX_BARS)).map((row) => ({
    label: row.section === null ? "Set-up" : linkTo(studio, row.section),
    note: row.random ? `${chanceOf(row.random)} at random` : VERBS[row.outcome],
    length: likelyValueOf(row),
    figure: chanceOf(row),
  }));
  const caption = sorted[0]?.random
    ? "The chance of each ending, for a reader who aims at it"
    : "How games end";
  return bars.length > 1 && barChart(caption, "plain", bars);
}

function choiceList(studio: Studio, title: string, choices: CostlyChoice[]): Child {
  const problems = choices.map(({ file, line, text, before, after, fatal }) => ({
    severity: "note",
    message: `“${text}”`,
    details: fatal ? [] : [`From about ${percent(before)} to ${percent(after)}`],
    path: file,
    line,
  }));
  return problems.length > 0 && part(title, problemList(studio, problems));
}

function needsList(studio: Studio, { needs }: Solution): Child {
  if (!needs || needs.items.length + needs.sections.length === 0) return false;
  const links = needs.sections.flatMap((name, at) => [at > 0 && ", ", linkTo(studio, name)]);
  return part(
    "Every win needs",
    needs.items.length > 0 && html("p", {}, `Items: ${needs.items.join(", ")}`),
    links.length > 0 && html("p", {}, "Sections: ", ...links),
  );
}

function causeOf({ kind, name = "", values = 0 }: Obstacle): string {
  return {
    variable: `\`${name}\` had ${counted(values, "value")}`,
    items: `The items had ${counted(values, "combination")}`,
    once: `The \`[once]\` choices had ${counted(values, "combination")}`,
    "typed-text": "A text that the reader types is looked at",
    "too-large": "A roll, a question or a loop is too large to follow",
  }[kind];
}

/** Each leads to the first of its lines. */
function obstacleList(studio: Studio, { obstacles = [] }: Solution): Child {
  const problems = obstacles.map((obstacle): Problem => {
    const { lines, values } = obstacle;
    return {
      severity: "note",
      message: causeOf(obstacle),
      details: values && lines.length > 0 ? [`Changed on ${counted(lines.length, "line")}`] : [],
      path: lines[0]?.file ?? studio.workspace.bookPath,
      line: lines[0]?.line ?? 1,
    };
  });
  return problems.length > 0 && part("What made it hard", problemList(studio, problems));
}

export function reviewReport(studio: Studio, solution: Solution): Child[] {
  const { costly_choices: choices = [] } = solution;
  const costly = choices.filter(({ fatal }) => !fatal).slice(0, MAX_BARS);
  const fatal = choices.filter((choice) => choice.fatal);
  return [
    endingsChart(studio, solution),
    choiceList(studio, "The choices that cost the most", costly),
    choiceList(studio, "Choices after which the book can no longer be won", fatal),
    needsList(studio, solution),
    obstacleList(studio, solution),
  ];
}
