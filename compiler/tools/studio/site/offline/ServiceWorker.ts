// Serves one version of the site from the cache. A newer version waits until no tab runs this one,
// so that a page never mixes two. It never touches the books.
import type { Manifest } from "../Manifest";
import { SiteCache, TAKE_OVER } from "./Cache";

// TypeScript cannot have a page's declarations and a service worker's in one project.
interface WorkerEvent {
  request: Request;
  data: unknown;
  source: Tab;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}
interface Tab {
  id: string;
  url: string;
  postMessage(message: unknown): void;
}
declare const self: {
  registration: ServiceWorkerRegistration;
  clients: { claim(): Promise<void>; matchAll(options: object): Promise<Tab[]> };
  skipWaiting(): Promise<void>;
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
};
/** Defined as this is bundled. */
declare const MANIFEST: Manifest;

const manifest = MANIFEST;
const home = self.registration.scope;
const cache = new SiteCache(manifest, home);
const paths = new Set(["", ...manifest.essentials, ...manifest.extras]);

function pathOf(address: string): string | undefined {
  if (!address.startsWith(home)) return undefined;
  return address.slice(home.length).replace(/(index\.html)?([?#].*)?$/, "");
}

async function install(): Promise<void> {
  await cache.keep(manifest.essentials);
  await cache.keepFirstPage();
  // An update should work offline as fully as the version that it replaces.
  if (self.registration.active) await cache.keep(manifest.extras).catch(() => undefined);
}

async function respond(request: Request, path: string): Promise<Response> {
  return (await cache.find(path).catch(() => undefined)) ?? fetch(request);
}

async function takeOver(asker: Tab): Promise<void> {
  const tabs = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  const hasOthers = tabs.some(({ id, url }) => id !== asker.id && pathOf(url) === "");
  if (hasOthers) asker.postMessage(TAKE_OVER);
  else await self.skipWaiting();
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => {
  event.waitUntil(cache.dropOtherVersions().then(() => self.clients.claim()));
});
self.addEventListener("fetch", (event) => {
  const path = pathOf(event.request.url);
  if (path !== undefined && paths.has(path)) event.respondWith(respond(event.request, path));
});
self.addEventListener("message", (event) => {
  if (event.data === TAKE_OVER) event.waitUntil(takeOver(event.source));
});
