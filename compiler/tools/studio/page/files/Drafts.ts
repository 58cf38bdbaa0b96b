// Text that has not reached its file yet. The browser keeps it, through a closed tab or a stopped
// studio, and the next page that opens on the folder takes it up.
import { type Save, TAB } from "../Server";

export class Drafts {
  private readonly prefix: string;

  constructor(root: string) {
    this.prefix = `turnto-draft ${JSON.stringify(root)} `;
  }

  /** False if the browser's storage is full or off. */
  keep(draft: Save): boolean {
    try {
      localStorage.setItem(this.keyOf(draft.path), JSON.stringify(draft));
      return true;
    } catch {
      return false;
    }
  }

  /** False once another tab has taken it up. */
  has(path: string): boolean {
    return this.keys().includes(this.keyOf(path));
  }

  drop(path: string): void {
    if (this.has(path)) localStorage.removeItem(this.keyOf(path));
  }

  /** Hands over each draft of another tab, and forgets it once `adopt` has succeeded. */
  async takeUp(adopt: (draft: Save) => Promise<void>): Promise<void> {
    for (const key of this.keys()) {
      const stored = localStorage.getItem(key);
      if (stored === null) continue;
      try {
        await adopt(JSON.parse(stored) as Save);
      } catch {
        continue;
      }
      // Its tab may be open still, and have added to it.
      if (localStorage.getItem(key) === stored) localStorage.removeItem(key);
    }
  }

  private keys(): string[] {
    try {
      return Object.keys(localStorage).filter((key) => key.startsWith(this.prefix));
    } catch {
      return [];
    }
  }

  private keyOf(path: string): string {
    return `${this.prefix}${TAB} ${path}`;
  }
}
