import type { BigIntStats } from "node:fs";

const NANOSECONDS = 1_000_000_000n;

/** A program's memory, in which Emscripten's C library lays out its structures. */
export class Memory {
  private memory = new WebAssembly.Memory({ initial: 0 });

  attach(memory: WebAssembly.Memory): void {
    this.memory = memory;
  }

  /** Good until the memory grows. An address above 2 GiB arrives as a negative number. */
  bytes(address: number, size?: number): Uint8Array {
    return new Uint8Array(this.memory.buffer, address >>> 0, size);
  }

  fields(address: number): DataView {
    return new DataView(this.memory.buffer, address >>> 0);
  }

  word(address: number): number {
    return this.fields(address).getUint32(0, true);
  }

  setWord(address: number, value: number): void {
    this.fields(address).setUint32(0, value, true);
  }

  text(address: number): string {
    const rest = this.bytes(address);
    return Buffer.from(rest.subarray(0, rest.indexOf(0))).toString();
  }

  /** Gives how many bytes there was room for. */
  setText(address: number, room: number, text: string): number {
    return Buffer.from(text).copy(this.bytes(address, room));
  }

  /** Of an array of `iovec`. */
  *buffers(address: number, count: number): Iterable<Uint8Array> {
    for (let at = address; at < address + 8 * count; at += 8)
      yield this.bytes(this.word(at), this.word(at + 4));
  }

  setStat(address: number, status: BigIntStats): void {
    const fields = this.fields(address);
    const { dev, mode, nlink, uid, gid, rdev } = status;
    for (const [index, value] of [dev, mode, nlink, uid, gid, rdev].entries())
      fields.setUint32(4 * index, Number(BigInt.asUintN(32, value)), true);
    fields.setBigInt64(24, status.size, true);
    fields.setUint32(32, Number(status.blksize), true);
    fields.setUint32(36, Number(status.blocks), true);
    for (const [index, time] of [status.atimeNs, status.mtimeNs, status.ctimeNs].entries()) {
      fields.setBigInt64(40 + 16 * index, time / NANOSECONDS, true);
      fields.setInt32(48 + 16 * index, Number(time % NANOSECONDS), true);
    }
    fields.setBigUint64(88, status.ino, true);
  }
}
