import type { Chance } from "../Jobs";
import { percent } from "../ui/Words";

/** The figure to draw or to sort by. */
export const likelyValueOf = ({ lower, estimate }: Chance): number => estimate?.value ?? lower;

/** What is proved of a chance. */
export function boundsOf({ lower, upper }: Chance): string {
  return percent(lower) === percent(upper)
    ? percent(lower)
    : `${percent(lower)} to ${percent(upper)}`;
}

export function chanceOf(chance: Chance): string {
  return chance.estimate ? `about ${percent(chance.estimate.value)}` : boundsOf(chance);
}
