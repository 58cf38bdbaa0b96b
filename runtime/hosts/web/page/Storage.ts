// A browser's storage may be full, or throw at the very mention of it. Nothing here throws.

export type Area = "localStorage" | "sessionStorage";

function attempt<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

/**
 * Wait for this before the first use. Until Chromium's main process knows that a file has opened,
 * it shows that file's storage as empty. Its answer to any question, such as this one, comes later.
 */
export const ready: Promise<unknown> = Promise.resolve(
  location.protocol === "file:" &&
    attempt(() => navigator.permissions.query({ name: "notifications" }).catch(() => undefined)),
);

export function read(area: Area, key: string): string | undefined {
  return attempt(() => window[area].getItem(key)) ?? undefined;
}

/** On failure, what was stored before is still there. */
export function write(area: Area, key: string, value: string): boolean {
  return attempt(() => (window[area].setItem(key, value), true)) ?? false;
}

export function remove(area: Area, key: string): void {
  attempt(() => window[area].removeItem(key));
}

export function keys(area: Area): string[] {
  return attempt(() => Object.keys(window[area])) ?? [];
}

/** The fields of stored JSON that have the same type as in `defaults`, which gives the rest. */
export function fieldsOf<Fields extends object>(json: string, defaults: Fields): Fields {
  const stored = new Map(attempt(() => Object.entries(JSON.parse(json) as object)));
  const fields = Object.entries(defaults).map(([name, usual]: [string, unknown]) => {
    const value: unknown = stored.get(name);
    return [name, typeof value === typeof usual ? value : usual];
  });
  return Object.fromEntries(fields) as Fields;
}
