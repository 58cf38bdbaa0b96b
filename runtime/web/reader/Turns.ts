import { isNarration, type Narration, type Pause, type Sheet } from "../engine/Events";
import type { Game } from "../engine/Game";

/** A book may tell millions of things without a question. A page can set so many at a time. */
const MAX_EVENTS_AT_ONCE = 2000;
const MAX_TURNS_RETOLD = 8;

/** What a game tells after one answer. */
export interface Turn {
  narration: Narration[];
  /** Missing if there is more to tell first. */
  pause?: Pause;
  sheet: Sheet;
}

export function nextTurn(game: Game): Turn {
  const narration: Narration[] = [];
  while (narration.length < MAX_EVENTS_AT_ONCE) {
    const event = game.next();
    if (!isNarration(event)) return { narration, pause: event, sheet: game.sheet() };
    narration.push(event);
  }
  return { narration, sheet: game.sheet() };
}

/** The engine opens a turn that it tells again with its section's heading, entered in it or not. */
function withoutHeading(turn: Turn): Turn {
  const hasHeading = turn.narration[0]?.event === "section";
  return { ...turn, narration: turn.narration.slice(hasHeading ? 1 : 0) };
}

/**
 * For a game that has just been resumed or taken back: its turns since it entered its section, or
 * the last few of them, so that a reader can see where they are. It finds them by undoing them.
 */
export function latestTurns(game: Game): Turn[] {
  const save = game.save();
  const turns: Turn[] = [];
  let staysInSection: boolean;
  do {
    const before = game.section()?.name;
    turns.unshift(nextTurn(game));
    staysInSection = game.section()?.name === before;
  } while (staysInSection && turns.length < MAX_TURNS_RETOLD && game.undo());

  if (turns.length > 1) {
    game.resume(save);
    nextTurn(game);
  }
  return turns.map((turn, index) => (index === 0 ? turn : withoutHeading(turn)));
}
