/** Tells its listeners that something has happened. */
export class Signal<Detail = void> {
  private readonly listeners = new Set<(detail: Detail) => void>();

  /** Returns what stops the listening. */
  listen(listener: (detail: Detail) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  send(detail: Detail): void {
    for (const listener of this.listeners) listener(detail);
  }
}

/** A function that does `work` once it has not been called for a while. */
export function whenQuiet(milliseconds: number, work: () => unknown): () => void {
  let timer = 0;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(work, milliseconds);
  };
}
