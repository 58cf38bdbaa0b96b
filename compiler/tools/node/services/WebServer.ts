// The sockets of `ffc studio`. The program decides every answer: see studio/node/Http.cpp.
import type { IncomingMessage, ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { paths } from "../Paths";

interface Incoming {
  method: string;
  path: string;
  host: string;
  origin?: string;
  /** Empty if the headers leave it open. */
  size: string;
  /** Each request is shown first without it, and most that are refused are never read. */
  body?: Uint8Array;
}

interface Outgoing {
  status: number;
  headers: Record<string, string>;
  body: Uint8Array;
  jobFolder?: string;
  job?: string;
}

/** A browser sends every cookie that any program on this address has set. */
const MAX_HEAD_BYTES = 1_088 * 1_024;
const OPENERS: Partial<Record<NodeJS.Platform, [string, ...string[]]>> = {
  darwin: ["open"],
  win32: ["rundll32", "url.dll,FileProtocolHandler"],
};

/** The first is the one that the program has, or will be given next. */
const waiting: { incoming: Incoming; resolve: (outgoing?: Outgoing) => void }[] = [];
let wake: (() => void) | undefined;

function askProgram(incoming: Incoming): Promise<Outgoing | undefined> {
  return new Promise((resolve) => {
    waiting.push({ incoming, resolve });
    wake?.();
  });
}

function headOf({ method = "", url = "", headers }: IncomingMessage): Incoming {
  const isOpenEnded = "transfer-encoding" in headers || "content-encoding" in headers;
  return {
    method,
    path: decodeURIComponent(url.replace(/\?.*/s, "")),
    host: headers.host ?? "",
    origin: headers.origin,
    size: isOpenEnded ? "" : (headers["content-length"] ?? "0"),
  };
}

async function streamJob(folder: string, order: string, response: ServerResponse): Promise<void> {
  const { fork } = await import("node:child_process");
  if (response.destroyed) return;
  const job = fork(join(__dirname, "..", "bin", "ffc-studio"), ["--job"], {
    cwd: paths.forSystem(folder),
    stdio: ["pipe", "pipe", "inherit", "ipc"],
  });
  const end = (): void => void response.end();
  job.on("error", end).stdin?.on("error", end).end(order);
  job.stdout?.pipe(response);
  response.on("close", () => job.kill("SIGKILL")).flushHeaders();
}

async function serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
  const head = headOf(request);
  const { buffer } = await import("node:stream/consumers");
  const outgoing =
    (await askProgram(head)) ?? (await askProgram({ ...head, body: await buffer(request) }));
  if (!outgoing) return;
  // With one request on each connection, an unread body never passes for a request.
  response.writeHead(outgoing.status, { ...outgoing.headers, Connection: "close" });
  if (outgoing.job) await streamJob(outgoing.jobFolder ?? ".", outgoing.job, response);
  else response.end(outgoing.body);
}

export const webServer = {
  /** Gives the port, or 0 if it is taken. */
  async listen(port: number): Promise<number> {
    const { createServer } = await import("node:http");
    const server = createServer({ maxHeaderSize: MAX_HEAD_BYTES }, (request, response) => {
      serve(request, response).catch(() => response.destroy());
    });
    return new Promise((resolve) => {
      server.on("error", () => resolve(0));
      server.listen(port, "127.0.0.1", () => resolve((server.address() as AddressInfo).port));
    });
  },

  async nextRequest(): Promise<Incoming> {
    while (!waiting[0]) await new Promise<void>((resolve) => (wake = resolve));
    return waiting[0].incoming;
  },

  respond(outgoing?: Outgoing): void {
    waiting.shift()?.resolve(outgoing);
  },

  async openBrowser(address: string): Promise<void> {
    const { spawn } = await import("node:child_process");
    const [opener, ...given] = OPENERS[process.platform] ?? ["xdg-open"];
    const complain = (): void =>
      console.error("No browser could be opened; open the address yourself.");
    // Detached, the browser is out of reach of the Ctrl-C that stops the studio.
    spawn(opener, [...given, address], { detached: true, stdio: "ignore" })
      .on("error", complain)
      .on("exit", (code) => code === 0 || complain());
  },
};
