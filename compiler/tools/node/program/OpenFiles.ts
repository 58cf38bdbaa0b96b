// A program's descriptors. Node.js can neither seek nor duplicate one, so that is kept here.
import * as fs from "node:fs";
import type { Blocking } from "../Channel";
import { sharedFlag } from "../SharedFlag";
import type { Services } from "../Supervisor";
import { codeOf, fail } from "./Errno";

/** The ones below are those that the process was started with. */
const FIRST_DESCRIPTOR = 256;
const RENAME_PATIENCE_MILLISECONDS = 2_000;
const HELD_CODES = ["EACCES", "EBUSY", "EPERM"];

function isatty(descriptor: number): boolean {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- It is slow to load.
  return (require("node:tty") as typeof import("node:tty")).isatty(descriptor);
}

function pause(): void {
  Atomics.wait(sharedFlag(), 0, 0, 1);
}

/** A pipe may have been left in a mode in which it refuses, where it should wait. */
function whenReady(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      if (codeOf(error) === "EOF") return 0;
      if (codeOf(error) !== "EAGAIN") throw error;
      pause();
    }
  }
}

/** On Windows, a virus scanner or a folder's synchroniser holds a new file for a moment. */
function renameWhenFree(from: string, to: string): void {
  const deadline = Date.now() + RENAME_PATIENCE_MILLISECONDS;
  for (;;) {
    try {
      fs.renameSync(from, to);
      return;
    } catch (error) {
      const isHeld = process.platform === "win32" && HELD_CODES.includes(codeOf(error) ?? "");
      if (!isHeld || Date.now() > deadline) throw error;
      pause();
    }
  }
}

/** On Windows, one file can have one device by its name and another by its descriptor. */
export function comparable(status: fs.BigIntStats): fs.BigIntStats {
  if (process.platform === "win32") status.dev = 0n;
  return status;
}

export class OpenFile {
  /** Null for a pipe or a device, and where the system keeps it. */
  position: number | null = null;
  /** Of a folder, what has not been listed yet. */
  entries?: fs.Dirent[];
  private lockName?: string;
  private knownTerminal?: boolean;

  constructor(
    /** Node's own. */
    public descriptor: number,
    private readonly services: Blocking<Services>,
    readonly path = "",
    readonly flags = 0,
  ) {}

  get isTerminal(): boolean {
    return (this.knownTerminal ??= this.status().isCharacterDevice() && isatty(this.descriptor));
  }

  status(): fs.BigIntStats {
    return comparable(fs.fstatSync(this.descriptor, { bigint: true }));
  }

  /** Moves on, unless it is told where to read. */
  read(bytes: Uint8Array, at?: number): number {
    if (this.descriptor === 0) {
      const input = this.services.readInput(bytes.length);
      bytes.set(input);
      return input.length;
    }
    const from = at ?? this.position;
    const count = whenReady(() => fs.readSync(this.descriptor, bytes, 0, bytes.length, from));
    if (at === undefined && this.position !== null) this.position += count;
    return count;
  }

  write(bytes: Uint8Array): number {
    const { descriptor } = this;
    if ((descriptor === 1 || descriptor === 2) && this.isTerminal) {
      this.services.writeToTerminal(descriptor, bytes.slice());
      return bytes.length;
    }
    const to = this.flags & fs.constants.O_APPEND ? null : this.position;
    try {
      const count = whenReady(() => fs.writeSync(descriptor, bytes, 0, bytes.length, to));
      if (this.position !== null) this.position += count;
      return count;
    } catch (error) {
      // Node.js ignores the signal that would end the program quietly.
      if (codeOf(error) === "EPIPE") this.services.endAsBrokenPipe();
      throw error;
    }
  }

  seek(offset: number, whence: number): number {
    if (this.position === null) fail("ESPIPE");
    const position = offset + ([0, this.position][whence] ?? Number(this.status().size));
    return position < 0 ? fail("EINVAL") : (this.position = position);
  }

  lock(waits: boolean): boolean {
    const { dev, ino } = this.status();
    const name = `${dev}-${ino}`;
    if (!this.lockName && this.services.lock(name, waits)) this.lockName = name;
    return this.lockName !== undefined;
  }

  close(): void {
    if (this.lockName) this.services.unlock(this.lockName);
    if (this.path) fs.closeSync(this.descriptor);
  }
}

export class OpenFiles {
  private readonly files = new Map<number, OpenFile>();

  constructor(private readonly services: Blocking<Services>) {}

  get(descriptor: number): OpenFile {
    if (!this.files.has(descriptor) && descriptor >= 0 && descriptor < FIRST_DESCRIPTOR)
      this.files.set(descriptor, new OpenFile(descriptor, this.services));
    return this.files.get(descriptor) ?? fail("EBADF");
  }

  open(path: string, flags: number, mode: number): number {
    const file = new OpenFile(fs.openSync(path, flags, mode), this.services, path, flags);
    const status = file.status();
    if (status.isFile() || status.isDirectory()) file.position = 0;
    return this.add(file);
  }

  add(file: OpenFile): number {
    let descriptor = FIRST_DESCRIPTOR;
    while (this.files.has(descriptor)) ++descriptor;
    this.files.set(descriptor, file);
    return descriptor;
  }

  close(descriptor: number): void {
    const file = this.get(descriptor);
    this.files.delete(descriptor);
    if (![...this.files.values()].includes(file)) file.close();
  }

  /** Windows does not replace a file that is open, so those that are open here move to the new one. */
  rename(from: string, to: string): void {
    const isInTheWay = (file: OpenFile): boolean =>
      file.path !== "" &&
      file.status().ino === fs.statSync(to, { bigint: true, throwIfNoEntry: false })?.ino;
    const inTheWay =
      process.platform === "win32" ? [...new Set(this.files.values())].filter(isInTheWay) : [];
    for (const file of inTheWay) fs.closeSync(file.descriptor);
    try {
      renameWhenFree(from, to);
    } finally {
      const { O_CREAT, O_EXCL, O_TRUNC } = fs.constants;
      for (const file of inTheWay)
        file.descriptor = fs.openSync(to, file.flags & ~(O_CREAT | O_EXCL | O_TRUNC));
    }
  }
}
