import { isNarration, type Narration, type Pause, type Sheet } from "../engine/Events";
import type { Game } from "../engine/Game";

/** A book may tell millions of things without a question. A page can set so many at a time. */
const MAX_EVENTS_AT_ONCE = 2000;
/** Later in a turn than this, changes to the sheet wait for its end, since a sheet may be large. */
const MAX_EVENTS_WATCHED = 100;
const MAX_TURNS_RETOLD = 8;

/** What a game tells after one answer. */
export interface Turn {
  /** With the sheet before each heading and roll, so that a change is shown near its cause. */
  told: (Narration | { event: "sheet"; sheet: Sheet })[];
  /** Missing if there is more to tell first. */
  pause?: Pause;
  sheet: Sheet;
}

export function nextTurn(game: Game): Turn {
  const told: Turn["told"] = [];
  while (told.length < MAX_EVENTS_AT_ONCE) {
    const event = game.next();
    if (!isNarration(event)) return { told, pause: event, sheet: game.sheet() };
    const isShown = event.event === "section" || (event.event === "roll" && !event.pick);
    if (isShown && told.length > 0 && told.length < MAX_EVENTS_WATCHED)
      told.push({ event: "sheet", sheet: game.sheet() });
    told.push(event);
  }
  return { told, sheet: game.sheet() };
}

/** Runs on to the next pause, through a turn that is on show already. */
export function skipTurn(game: Game): Turn {
  let turn = nextTurn(game);
  while (!turn.pause) turn = nextTurn(game);
  return turn;
}

/** The engine opens a turn that it tells again with its section's heading, entered in it or not. */
function withoutHeading(turn: Turn): Turn {
  return { ...turn, told: turn.told.slice(turn.told[0]?.event === "section" ? 1 : 0) };
}

/**
 * For a game that has just been resumed or taken back: its turns since it entered its section, or
 * the last few of them, so that a reader can see where they are. It finds them by undoing them.
 */
export function latestTurns(game: Game): Turn[] {
  const save = game.save();
  const turns = [nextTurn(game)];
  const section = game.section()?.name;
  while (turns.length < MAX_TURNS_RETOLD && game.undo()) {
    const earlier = nextTurn(game);
    if (!earlier.pause || game.section()?.name !== section) break;
    turns.unshift(earlier);
  }
  game.resume(save);
  nextTurn(game);
  return turns.map((turn, index) => (index === 0 ? turn : withoutHeading(turn)));
}
