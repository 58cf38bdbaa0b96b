// The copy of the site that works offline. The page and the service worker both fill it.
import type { Manifest } from "../Manifest";

/** What the page asks of a service worker that waits. It answers only to refuse. */
export const TAKE_OVER = "take over";

/** In bytes. What is not essential must never be why a book has no room. */
const SPARE_ROOM = 100 * 2 ** 20;

export async function hasRoomToSpare(): Promise<boolean> {
  const { storage } = navigator as { storage?: StorageManager };
  const { quota = Infinity, usage = 0 } = (await storage?.estimate()) ?? {};
  return quota - usage > SPARE_ROOM;
}

export class SiteCache {
  private readonly family: string;
  private readonly name: string;

  /** `home` is the address of the site's folder. A host may have several. */
  constructor(
    private readonly manifest: Manifest,
    private readonly home: string,
  ) {
    this.family = `turnto-studio ${home} `;
    this.name = this.family + manifest.version;
  }

  find(path: string): Promise<Response | undefined> {
    // An asset is the same in each version that has it.
    return caches.match(this.home + path, this.isAsset(path) ? {} : { cacheName: this.name });
  }

  private isAsset(path: string): boolean {
    return path.startsWith("assets/");
  }

  /** A browser will not show a page that was stored with a redirection, which many hosts make. */
  private async put(path: string, response: Response): Promise<void> {
    if (!response.ok) throw new Error(`The host has no ${path}.`);
    // Some hosts answer with the first page for any file that they lack.
    if (this.isAsset(path) && response.headers.get("Content-Type")?.startsWith("text/html"))
      throw new Error(`The host has no ${path}.`);
    const copy = new Response(await response.blob(), { headers: response.headers });
    await (await caches.open(this.name)).put(this.home + path, copy);
  }

  /** Keeps an asset that the page has downloaded for its own use. */
  async offer(path: string, contents: Blob): Promise<void> {
    const isLacking = (await this.lacking([path])).length > 0;
    if (isLacking && (await hasRoomToSpare())) await this.put(path, new Response(contents));
  }

  async lacking(paths: string[]): Promise<string[]> {
    const kept = new Set((await (await caches.open(this.name)).keys()).map(({ url }) => url));
    return paths.filter((path) => !kept.has(new URL(path, this.home).href));
  }

  /** Downloads those that it lacks, one at a time, so as to leave the line to the writer. */
  async keep(paths: string[]): Promise<void> {
    for (const path of await this.lacking(paths)) {
      const cache = this.isAsset(path) ? "default" : "no-cache";
      await this.put(path, (await this.find(path)) ?? (await fetch(this.home + path, { cache })));
    }
  }

  /** Keeps the first page, unless the host is half way through an update and has another's. */
  async keepFirstPage(): Promise<void> {
    const page = await fetch(this.home, { cache: "no-cache" });
    if (!(await page.clone().text()).includes(this.manifest.version))
      throw new Error("The host's page is of another version.");
    await this.put("", page);
  }

  async dropOtherVersions(): Promise<void> {
    for (const name of await caches.keys())
      if (name.startsWith(this.family) && name !== this.name) await caches.delete(name);
  }
}
