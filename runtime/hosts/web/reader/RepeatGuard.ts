/** Longer than the gap in a double tap, and shorter than it takes to read a new choice. */
const DOUBLE_TAP_MS = 450;

/**
 * Keeps a second tap or a held key from pressing whatever the first has just brought up. After a
 * tap, `root` has the class `guarded` for a moment, under which the style turns taps away.
 */
export function guardAgainstRepeats(root: HTMLElement): void {
  let taps = 0;

  function onClick(event: PointerEvent): void {
    const { target, detail, pointerType } = event;
    // A click that a key has made has no count.
    if (detail === 0 || !(target instanceof Element)) return;
    if (!target.closest("button") && !target.matches("dialog")) return;
    // The system's own limit for a double click may be longer.
    if (detail === 2 && pointerType === "mouse" && target.closest(".prompt, dialog")) {
      event.preventDefault();
      event.stopPropagation();
      return;
    }
    const tap = ++taps;
    const release = (): void => void root.classList.toggle("guarded", tap !== taps);
    root.classList.add("guarded");
    // The time runs from when the result is drawn, however slow the move was.
    requestAnimationFrame(() => setTimeout(release, DOUBLE_TAP_MS));
  }

  function onKey(event: KeyboardEvent): void {
    if (event.repeat && event.key === "Enter") event.preventDefault();
  }

  root.addEventListener("click", onClick, true);
  root.addEventListener("keydown", onKey, true);
}
