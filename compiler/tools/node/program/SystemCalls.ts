// The system calls that the programs import, over Node's files. Emscripten's own cannot tell a
// terminal from a pipe, wait for input, or read a Windows path.
import * as fs from "node:fs";
import type { Blocking } from "../Channel";
import type { Services } from "../Supervisor";
import { paths } from "../Paths";
import { fail, orErrno } from "./Errno";
import type { Memory } from "./Memory";
import { comparable, type OpenFiles } from "./OpenFiles";

export interface System {
  files: OpenFiles;
  memory: Memory;
  services: Blocking<Services>;
  /** The path of the script that was run. */
  program: string;
  fillRandomly: (bytes: Uint8Array) => unknown;
}

/** One that gives nothing has succeeded. */
type Calls = Record<string, (...given: never[]) => unknown>;

// The C library's numbers, which are Linux's.
const OPEN_FLAGS = {
  O_WRONLY: 1,
  O_RDWR: 2,
  O_CREAT: 64,
  O_EXCL: 128,
  O_TRUNC: 512,
  O_APPEND: 1024,
};
const O_DIRECTORY = 0x10000;
const AT_SYMLINK_NOFOLLOW = 0x100;
const AT_REMOVEDIR = 0x200;
const [TCGETS, TCSETS, TCSETSF, TIOCGWINSZ] = [0x5401, 0x5402, 0x5404, 0x5413];
const ICANON = 2;
const POLLIN = 1;
const [DT_UNKNOWN, DT_DIR, DT_REG] = [0, 4, 8];
const DIRENT_BYTES = 280;
const WASI_CHARACTER_DEVICE = 2;

/** The C++ library asks about any other kind for itself. */
function typeOf(entry: fs.Dirent): number {
  if (entry.isFile()) return DT_REG;
  return entry.isDirectory() ? DT_DIR : DT_UNKNOWN;
}

function pathCalls({ files, memory, program }: System): Calls {
  const pathAt = (address: number, folder = -1): string => {
    const path = paths.forSystem(memory.text(address));
    return folder < 0 || memory.text(address).startsWith("/")
      ? path
      : `${files.get(folder).path}/${path}`;
  };
  const stat = (path: string, status: number, follows: boolean): void =>
    memory.setStat(
      status,
      comparable((follows ? fs.statSync : fs.lstatSync)(path, { bigint: true })),
    );

  return {
    __syscall_openat(folder: number, name: number, flags: number, rest: number) {
      const path = pathAt(name, folder);
      if (flags & O_DIRECTORY && !fs.statSync(path).isDirectory()) fail("ENOTDIR");
      let systemFlags = 0;
      for (const [flag, bit] of Object.entries(OPEN_FLAGS))
        if (flags & bit) systemFlags |= fs.constants[flag as keyof typeof OPEN_FLAGS];
      return files.open(path, systemFlags, rest ? memory.word(rest) : 0);
    },
    __syscall_stat64: (name: number, status: number) => stat(pathAt(name), status, true),
    __syscall_lstat64: (name: number, status: number) => stat(pathAt(name), status, false),
    __syscall_newfstatat: (folder: number, name: number, status: number, flags: number) =>
      stat(pathAt(name, folder), status, !(flags & AT_SYMLINK_NOFOLLOW)),
    __syscall_faccessat: (folder: number, name: number, mode: number) =>
      fs.accessSync(pathAt(name, folder), mode),
    __syscall_chmod: (name: number, mode: number) => fs.chmodSync(pathAt(name), mode),
    __syscall_fchmodat2: (folder: number, name: number, mode: number) =>
      fs.chmodSync(pathAt(name, folder), mode),
    __syscall_mkdirat: (folder: number, name: number, mode: number) =>
      fs.mkdirSync(pathAt(name, folder), mode),
    __syscall_rmdir: (name: number) => fs.rmdirSync(pathAt(name)),
    __syscall_unlinkat(folder: number, name: number, flags: number) {
      const path = pathAt(name, folder);
      if (flags & AT_REMOVEDIR) fs.rmdirSync(path);
      // `remove` goes by this error, which only Linux gives.
      else if (fs.lstatSync(path).isDirectory()) fail("EISDIR");
      else fs.unlinkSync(path);
    },
    __syscall_renameat: (fromFolder: number, from: number, toFolder: number, to: number) =>
      files.rename(pathAt(from, fromFolder), pathAt(to, toFolder)),
    __syscall_readlinkat(folder: number, name: number, target: number, room: number) {
      const isOwn = memory.text(name) === "/proc/self/exe";
      const path = isOwn ? program : fs.readlinkSync(pathAt(name, folder));
      return memory.setText(target, room, paths.forProgram(path));
    },
    __syscall_getcwd(target: number, room: number) {
      const size = memory.setText(target, room, `${paths.forProgram(process.cwd())}\0`);
      return size < room ? size : fail("ERANGE");
    },
  };
}

function descriptorCalls({ files, memory, services }: System): Calls {
  const own = (file: number): number => files.get(file).descriptor;
  return {
    __syscall_dup: (file: number) => files.add(files.get(file)),
    // The programs only mark descriptors to be closed in a child, as Node's all are.
    __syscall_fcntl64: () => 0,
    __syscall_fstat64: (file: number, status: number) =>
      memory.setStat(status, files.get(file).status()),
    __syscall_fchmod: (file: number, mode: number) => fs.fchmodSync(own(file), mode),
    __syscall_fchown32: (file: number, user: number, group: number) =>
      fs.fchownSync(own(file), user >>> 0, group >>> 0),
    __syscall_ftruncate64: (file: number, size: bigint) =>
      fs.ftruncateSync(own(file), Number(size)),

    __syscall_getdents64(descriptor: number, target: number) {
      const folder = files.get(descriptor);
      folder.entries ??= fs.readdirSync(folder.path, { withFileTypes: true }).reverse();
      const entry = folder.entries.pop();
      if (!entry) return 0;
      memory.bytes(target, DIRENT_BYTES).fill(0);
      memory.fields(target).setUint16(16, DIRENT_BYTES, true);
      memory.fields(target).setUint8(18, typeOf(entry));
      memory.setText(target + 19, DIRENT_BYTES - 20, entry.name);
      return DIRENT_BYTES;
    },

    __syscall_ioctl(file: number, request: number, rest: number) {
      if (!files.get(file).isTerminal) fail("ENOTTY");
      const fields = memory.fields(memory.word(rest));
      if (request === TIOCGWINSZ) {
        for (const [index, count] of services.sizeOfTerminal(file).entries())
          fields.setUint16(2 * index, count, true);
      } else if (request === TCGETS) {
        fields.setUint32(12, ICANON, true);
      } else if (request >= TCSETS && request <= TCSETSF) {
        services.readKeysAtOnce(!(fields.getUint32(12, true) & ICANON));
      } else {
        fail("EINVAL");
      }
    },

    /** Only standard input is ever waited for. */
    __syscall_poll(watched: number, count: number, milliseconds: number) {
      if (count !== 1 || memory.word(watched) !== 0) fail("EINVAL");
      const isReady = services.awaitInput(milliseconds);
      memory.fields(watched).setUint16(6, isReady ? POLLIN : 0, true);
      return Number(isReady);
    },
  };
}

function wasiCalls({ files, memory, fillRandomly }: System): Calls {
  /** Stops at a buffer that is left part full, as the next might have to wait. */
  function transfer(
    buffers: Iterable<Uint8Array>,
    total: number,
    move: (bytes: Uint8Array, done: number) => number,
  ): void {
    let done = 0;
    for (const bytes of buffers) {
      const count = bytes.length > 0 ? move(bytes, done) : 0;
      done += count;
      if (count < bytes.length) break;
    }
    memory.setWord(total, done);
  }

  return {
    random_get: (target: number, size: number) => void fillRandomly(memory.bytes(target, size)),
    fd_close: (file: number) => files.close(file),
    fd_sync: (file: number) => fs.fsyncSync(files.get(file).descriptor),
    fd_read(descriptor: number, list: number, count: number, total: number) {
      const file = files.get(descriptor);
      transfer(memory.buffers(list, count), total, (bytes, done) =>
        done > 0 && file.position === null ? 0 : file.read(bytes),
      );
    },
    fd_pread: (file: number, list: number, count: number, at: bigint, total: number) =>
      transfer(memory.buffers(list, count), total, (bytes, done) =>
        files.get(file).read(bytes, Number(at) + done),
      ),
    fd_write: (file: number, list: number, count: number, total: number) =>
      transfer(memory.buffers(list, count), total, (bytes) => files.get(file).write(bytes)),
    fd_seek(file: number, offset: bigint, whence: number, position: number) {
      const reached = files.get(file).seek(Number(offset), whence);
      memory.fields(position).setBigInt64(0, BigInt(reached), true);
    },
    fd_fdstat_get(file: number, status: number) {
      memory.bytes(status, 24).fill(0)[0] = files.get(file).isTerminal ? WASI_CHARACTER_DEVICE : 0;
    },
  };
}

/** Linux's calls give an error's number below zero, and WASI's above. */
export function systemCalls(system: System): Calls {
  const guarded = (calls: Calls, sign: number): [string, Calls[string]][] =>
    Object.entries(calls).map(([name, call]) => [
      name,
      (...given) => orErrno(() => call(...given), sign) ?? 0,
    ]);
  return Object.fromEntries([
    ...guarded({ ...pathCalls(system), ...descriptorCalls(system) }, -1),
    ...guarded(wasiCalls(system), 1),
  ]);
}
