import { backend, call } from "../Server";

/** The pictures of one build of a book. */
export class Pictures {
  /** Takes their paths, by the names that a game gives. */
  static async of(paths: Record<string, string>): Promise<Pictures> {
    const files = Object.values(paths);
    const stamps = files.length > 0 ? (await call("stamp", { paths: files })).stamps : {};
    const locating = Object.entries(paths).map(
      async ([name, path]) => [name, await backend.pictureUrl(path, stamps[path] ?? "")] as const,
    );
    return new Pictures(paths, stamps, new Map(await Promise.all(locating)));
  }

  private constructor(
    private readonly paths: Record<string, string>,
    private readonly stamps: Record<string, string>,
    private readonly urls: Map<string, string>,
  ) {}

  /** It changes with the file, since a page never fetches one address of an image twice. */
  urlOf(name: string): string | undefined {
    return this.urls.get(name);
  }

  equals(other?: Pictures): boolean {
    return JSON.stringify(this) === JSON.stringify(other);
  }

  /** As the same files now are on the disk. */
  reread(): Promise<Pictures> {
    return Pictures.of(this.paths);
  }
}
