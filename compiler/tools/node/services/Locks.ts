// Node.js has no `flock`. A local socket's name is just as exclusive, and as surely given up when
// its process ends.
import { rmSync } from "node:fs";
import type { Server } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";

const RETRY_MILLISECONDS = 10;

const held = new Map<string, Server>();

function addressOf(file: string): string {
  const name = `turnto-${file}`;
  if (process.platform === "linux") return `\0${name}`;
  return process.platform === "win32" ? `\\\\.\\pipe\\${name}` : join(tmpdir(), name);
}

/** On a Mac the name is a file, which outlives a process that was killed. */
async function removeIfAbandoned(address: string): Promise<void> {
  const { connect } = await import("node:net");
  await new Promise<void>((resolve) => {
    const socket = connect(address, () => socket.destroy()).on("close", () => resolve());
    socket.on("error", (error: NodeJS.ErrnoException) => {
      if (error.code === "ECONNREFUSED") rmSync(address, { force: true });
    });
  });
}

/** Where no socket can be made at all, a game is still kept, as on a disk that has no locks. */
async function tryLock(file: string): Promise<boolean> {
  const { createServer } = await import("node:net");
  if (process.platform === "darwin") await removeIfAbandoned(addressOf(file));
  return new Promise((resolve) => {
    const server = createServer((socket) => socket.destroy());
    server.on("error", (error: NodeJS.ErrnoException) => resolve(error.code !== "EADDRINUSE"));
    server.listen(addressOf(file), () => {
      held.set(file, server);
      resolve(true);
    });
  });
}

/** A file is named by its device and inode. */
export const locks = {
  async lock(file: string, waits: boolean): Promise<boolean> {
    while (!(await tryLock(file))) {
      if (!waits) return false;
      await setTimeout(RETRY_MILLISECONDS);
    }
    return true;
  },

  unlock(file: string): void {
    held.get(file)?.close();
    held.delete(file);
  },
};
