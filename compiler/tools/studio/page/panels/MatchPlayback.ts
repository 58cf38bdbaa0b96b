import type { Match, ArenaSnapshot, Turn } from "../Jobs";
import { Signal } from "../Signal";
import { icon, iconButton } from "../ui/Buttons";
import { fill, html, styled } from "../ui/Dom";
import { message } from "../ui/Words";
import { ArenaView } from "./ArenaView";

const TURN_MILLISECONDS = 550;

interface Moment {
  bout: number;
  /** Counted from 1, with 0 for the start. */
  number: number;
  snapshot: ArenaSnapshot;
  turn?: Turn;
  /** Only at a bout's end. */
  result?: string;
}

function momentsOf({ bouts }: Match): Moment[] {
  return bouts.flatMap(({ start, turns, result }, bout) => [
    { bout, number: 0, snapshot: start },
    ...turns.map((turn, at) => ({
      bout,
      number: at + 1,
      snapshot: turn,
      turn,
      result: at === turns.length - 1 ? result : undefined,
    })),
  ]);
}

/** Plays a match back, turn by turn. */
export class MatchPlayback {
  readonly element: HTMLElement;
  readonly turnShown = new Signal<Turn | undefined>();

  private readonly moments: Moment[];
  private readonly view: ArenaView;
  private readonly slider = html("input", { type: "range", "aria-label": "Turn", min: 0 });
  private readonly toggle = iconButton("play", "Watch", () =>
    this.timer ? this.pause() : this.play(),
  );
  private readonly gauges = html("ul", { class: "fighters" });
  private readonly commentary = html("div", { class: "commentary" });
  private timer?: number;

  constructor(private readonly match: Match) {
    this.moments = momentsOf(match);
    this.view = new ArenaView(match);
    this.slider.max = String(this.moments.length - 1);
    this.slider.addEventListener("input", () => this.step(0));

    const winner = match.entrants[match.winner ?? -1];
    const verdict = winner ? `${winner} wins the match.` : "The match is drawn.";
    const results = match.bouts.map(({ result }) => html("li", {}, result));
    const back = iconButton("back", "One turn back", () => this.step(-1));
    const on = iconButton("on", "One turn on", () => this.step(1));
    this.element = html(
      "div",
      { class: "replay" },
      html("p", { class: "verdict" }, verdict),
      html("ol", { class: "hint", "aria-label": "Bouts" }, ...results),
      html("div", { class: "ringside" }, this.view.element, this.gauges),
      html("div", { class: "row tight" }, this.toggle, back, on, this.slider),
      this.commentary,
    );
    this.show(0);
  }

  play(): void {
    this.pause();
    const last = this.moments.length - 1;
    if (this.slider.valueAsNumber === last) this.show(0);
    this.timer = setInterval(() => {
      // Nobody is watching while another panel is shown.
      if (this.element.offsetParent === null) return;
      this.show(this.slider.valueAsNumber + 1);
      if (this.slider.valueAsNumber === last) this.pause();
    }, TURN_MILLISECONDS);
    this.label("pause", "Pause");
  }

  pause(): void {
    clearInterval(this.timer);
    this.timer = undefined;
    this.label("play", "Watch");
  }

  private label(picture: "play" | "pause", words: string): void {
    fill(this.toggle, icon(picture));
    this.toggle.title = this.toggle.ariaLabel = words;
  }

  private step(turns: number): void {
    this.pause();
    this.show(this.slider.valueAsNumber + turns);
  }

  private show(index: number): void {
    const moment = this.moments[index];
    if (!moment) return;
    const { bout, number, snapshot, turn, result } = moment;
    const { entrants, bouts } = this.match;
    const when = `Bout ${bout + 1}, ${number === 0 ? "at the start" : `turn ${number}`}`;
    this.slider.valueAsNumber = index;
    this.slider.ariaValueText = when;
    this.view.show(snapshot);

    const gaugeOf = (
      { name, hp, sp }: ArenaSnapshot["fighters"][number],
      entrant: number,
    ): HTMLElement => {
      const most = bouts[bout]?.start.fighters[entrant]?.hp ?? hp;
      return html(
        "li",
        { class: `side-${entrant}` },
        html("strong", {}, entrants[entrant]),
        styled(html("div", { class: "length" }), "--share", hp / most),
        html("small", {}, `${name} · ${hp} of ${most}\u00a0hp · ${sp}\u00a0sp`),
      );
    };
    fill(this.gauges, ...snapshot.fighters.map(gaugeOf));
    fill(
      this.commentary,
      html("p", { class: "hint" }, when),
      turn && html("p", {}, html("strong", {}, `${entrants[turn.entrant] ?? ""}: `), turn.words),
      turn?.whyIdle && html("p", { class: "why-idle" }, message(turn.whyIdle)),
      turn && html("code", {}, turn.rule.join(" › ")),
      result && html("p", { class: "verdict" }, `${result}.`),
    );
    this.turnShown.send(turn);
  }
}
