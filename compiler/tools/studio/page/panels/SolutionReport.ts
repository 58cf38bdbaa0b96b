// The solver's answer, as charts and as colours for the map.
import type { Solution } from "../Jobs";
import type { Studio } from "../Studio";
import { type Child, html } from "../ui/Dom";
import { counted, percent } from "../ui/Words";
import { boundsOf, chanceOf, likelyValueOf } from "./Chances";
import { barChart } from "./Charts";
import type { Shading } from "./MapPanel";
import { hint, linkTo, type Report, verdict } from "./Reports";
import { reviewReport } from "./ReviewReport";

const MAX_STAT_BARS = 24;
const MAX_STOPS = 200;

const DOUBTS: Record<string, string> = {
  settled: "The book has no end of states, but those seen so far settle it.",
  "typed-text": "These are bounds, since the book looks at what the reader types.",
};

// Outwards, so that a bound stays true.
const atLeast = (share: number): string => percent(Math.floor(share * 1000) / 1000);
const atMost = (share: number): string => percent(Math.ceil(share * 1000 - 1e-9) / 1000);

function verdictOn(solution: Solution, goal: string): Child[] {
  const { lower, upper, estimate, policy } = solution;
  const strong = (words: string): HTMLElement => html("strong", {}, words);
  const how = policy === "best" ? "with the best play" : "by picking at random";
  if (!estimate) {
    const doubt =
      DOUBTS[solution.reason ?? ""] ?? "These are bounds: the book is too large to work out.";
    return [
      verdict(strong(boundsOf(solution)), ` chance of ${goal} ${how}`),
      hint(solution.exact ? "This is exact, and not a sample." : doubt),
    ];
  }
  const reader = policy === "best" ? "The best strategy found" : "Such a reader";
  const sample = hint(
    `${reader} won ${percent(estimate.value)} of ${counted(estimate.games, "sampled game")}: ${atLeast(estimate.low)} to ${atMost(estimate.high)}, with 99% confidence. What is proved is ${atLeast(lower)} to ${atMost(upper)}.`,
  );
  if (policy !== "best") return [verdict(strong(chanceOf(solution)), ` chance ${how}`), sample];
  const least = atLeast(Math.min(Math.max(lower, estimate.low), upper));
  const most = upper < 1 ? [", and no reader wins more than ", strong(atMost(upper))] : [];
  return [verdict("A good reader wins at least ", strong(least), " of games", ...most), sample];
}

function statChart([stat, rows]: [string, Solution["by_stats"][string]]): HTMLElement {
  const stride = Math.ceil(rows.length / MAX_STAT_BARS);
  const bars = rows
    .filter((_row, at) => at % stride === 0)
    .map((row) => ({ label: row.value, length: likelyValueOf(row), figure: chanceOf(row) }));
  return barChart(`By starting ${stat}`, "good", bars);
}

function routeReport(studio: Studio, solution: Solution, goal: string): Report {
  // The solver's first section comes after the opening rolls, which go well on a winning route.
  // Here it stands for the start of the game, so it has the chance from before them.
  const { lower, upper, route: fullRoute = [] } = solution;
  const start = fullRoute.findIndex((stop) => stop.section !== null);
  const route = fullRoute.map((stop, at) => (at === start ? { ...stop, lower, upper } : stop));
  const hero = Object.entries(solution.route_stats ?? {})
    .map((stat) => stat.join(" "))
    .join(", ");
  const condition =
    hero === ""
      ? "After the start, each chance is for a reader whose dice have fallen as on this route."
      : `After the start, each chance is for a hero who began with ${hero}, and whose dice have fallen as on this route.`;
  const stops = route.slice(0, MAX_STOPS).map((stop) => ({
    label: stop.section === null ? "Set-up" : linkTo(studio, stop.section),
    note: stop.choices.slice(0, 3).join(" · ") + (stop.choices.length > 3 ? " …" : ""),
    length: stop.lower,
    figure: chanceOf(stop),
  }));
  const content = [
    stops.length > 0 && barChart("The best route, with the chance from there on", "good", stops),
    route.length > MAX_STOPS && hint(`and ${counted(route.length - MAX_STOPS, "more section")}`),
    stops.length > 1 && hint(condition),
  ];
  const marks: Shading["marks"] = new Map(
    route.reverse().map((stop) => [stop.section ?? "", { depth: 1, words: chanceOf(stop) }]),
  );
  const legend = `The best route, with the chance of ${goal} on first reaching each section. ${condition}`;
  return {
    content,
    shadings: marks.size > 0 ? [{ name: "Best route", legend, tone: "good", marks }] : [],
  };
}

export function solutionReport(studio: Studio, solution: Solution): Report {
  const review = reviewReport(studio, solution);
  if (solution.several_ends) {
    const content = [verdict("This book has several endings, and none is a win."), ...review];
    return { content, shadings: [] };
  }
  const goal = solution.counts_any_end ? "reaching an end" : "winning";
  const route = routeReport(studio, solution, goal);
  const stats = Object.entries(solution.by_stats).map(statChart);
  const content = [...verdictOn(solution, goal), ...stats, ...review, ...route.content];
  return { content, shadings: route.shadings };
}
