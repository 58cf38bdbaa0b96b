// Starts Chromium, Firefox or WebKit, and sends it WebDriver's commands. Playwright drives only
// its own builds of the last two.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { realpathSync } from "node:fs";
import { createServer } from "node:net";
import { setTimeout as pause } from "node:timers/promises";
import { DESKTOP, program, scratchFolder } from "./Harness.mjs";

export const PATIENCE_MS = 120_000;

const found = (name) => execFileSync("which", [name], { encoding: "utf8" }).trim();

const firefoxAt = (binary) => ({
  driver: [program("geckodriver")],
  capabilities: {
    "moz:firefoxOptions": {
      binary,
      args: ["--headless"],
      // Its own services are then out of reach, and the tests' servers are not.
      prefs: { "network.dns.disabled": true, "dom.ipc.processPrelaunch.enabled": false },
    },
  },
});

const BROWSERS = {
  chromium: () => ({
    driver: ["chromedriver"],
    capabilities: {
      "goog:chromeOptions": {
        binary: found("chromium"),
        args: [
          ...["--headless", "--disable-gpu", "--disable-quic", "--disable-component-update"],
          ...(process.getuid() === 0 ? ["--no-sandbox"] : []),
        ],
      },
    },
  }),
  firefox: () => firefoxAt(found("firefox-esr")),
  "firefox-100": () => firefoxAt(realpathSync(program("firefox-100"))),
  // It cannot run without a screen.
  webkit: () => ({ driver: ["xvfb-run", "--auto-servernum", "WebKitWebDriver"], capabilities: {} }),
};

/** Tries until `attempt` gives something. If it never does, its last error is the cause. */
export async function poll(what, attempt) {
  const deadline = Date.now() + PATIENCE_MS;
  let cause;
  do {
    const result = await attempt().catch((error) => void (cause = error));
    if (result) return result;
    await pause(50);
  } while (Date.now() < deadline);
  throw new Error(`gave up waiting for ${what}`, { cause });
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

async function request(method, url, body) {
  const headers = { "Content-Type": "application/json" };
  const response = await fetch(url, { method, headers, body: JSON.stringify(body) });
  const { value } = await response.json();
  if (!response.ok) throw new Error(`${value.error}: ${value.message}`);
  return value;
}

/** The browser has a new profile, and ends with `close` or with this process. */
export async function startBrowser(name) {
  const { driver, capabilities } = BROWSERS[name]();
  const [command, ...args] = driver;
  const port = await freePort();
  const home = scratchFolder();
  const folders = ["HOME", "TMPDIR", "XDG_RUNTIME_DIR"].map((variable) => [variable, home]);
  const child = spawn(command, [...args, `--port=${port}`], {
    env: { ...process.env, ...Object.fromEntries(folders), WEBKIT_DISABLE_COMPOSITING_MODE: "1" },
    stdio: "ignore",
    // The screen and the browser are then in the driver's own process group.
    detached: true,
  });
  await once(child, "spawn");
  child.unref();
  process.prependListener("exit", () => process.kill(-child.pid));

  const address = `http://127.0.0.1:${port}`;
  await poll(`${name}'s driver`, () => request("GET", `${address}/status`));
  const { sessionId } = await request("POST", `${address}/session`, {
    capabilities: { alwaysMatch: { ...capabilities, timeouts: { script: PATIENCE_MS } } },
  });
  const session = `${address}/session/${sessionId}`;
  const send = (path, body = {}) => request("POST", `${session}/${path}`, body);
  await send("window/rect", DESKTOP.viewport);
  return { send, close: () => request("DELETE", session) };
}
