import { encoded } from "../files/Paths";
import { call } from "../Server";

/** The pictures of one build of a book. */
export class Pictures {
  /** Takes their paths, by the names that a game gives. */
  static async of(paths: Record<string, string>): Promise<Pictures> {
    const files = Object.values(paths);
    const { stamps } = files.length > 0 ? await call("stamp", { paths: files }) : { stamps: {} };
    return new Pictures(paths, stamps);
  }

  private constructor(
    private readonly paths: Record<string, string>,
    private readonly stamps: Record<string, string>,
  ) {}

  /** It changes with the file, since a page never fetches one address of an image twice. */
  urlOf(name: string): string | undefined {
    const path = this.paths[name];
    return path && `picture/${encoded(path)}?v=${encodeURIComponent(this.stamps[path] ?? "")}`;
  }

  equals(other?: Pictures): boolean {
    return JSON.stringify(this) === JSON.stringify(other);
  }

  /** As the same files now are on the disk. */
  reread(): Promise<Pictures> {
    return Pictures.of(this.paths);
  }
}
