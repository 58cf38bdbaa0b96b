// A plain web host for the site: under a sub-path, with no compression and no special header.
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { root } from "../Harness.mjs";

/** What scripts/site built. */
export const SITE = process.env.FF_SITE ?? join(root, "build-wasm/site");

const PLACE = "/~writer/turnto/";
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".png": "image/png",
  ".txt": "text/plain",
};

export async function startHost(folder = SITE) {
  const host = {
    /** Each as `{ method, url, size }`. */
    requests: [],
    isDown: false,
    /** Takes a file's path and bytes, and gives what to send, or nothing for a missing file. */
    alter: (path, bytes) => bytes,
  };
  const server = createServer(async ({ method, url }, response) => {
    if (host.isDown) return response.destroy();
    const { pathname } = new URL(url, host.address);
    const path = decodeURIComponent(pathname.replace(/\/$/, "/index.html")).slice(PLACE.length);
    const file = url.startsWith(PLACE) && (await readFile(join(folder, path)).catch(() => false));
    const body = file && (await host.alter(path, file));
    host.requests.push({ method, url, size: body ? Buffer.byteLength(body) : 0 });
    if (!body) return response.writeHead(404).end();
    response.writeHead(200, { "Content-Type": TYPES[extname(path)] ?? "application/octet-stream" });
    return response.end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  host.address = `http://127.0.0.1:${server.address().port}${PLACE}`;
  host.close = () => server.close().closeAllConnections();
  return host;
}
