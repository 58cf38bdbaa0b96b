import { unzlibSync } from "fflate";

const ADLER_MODULUS = 65521;

/** zlib's checksum, which fflate does not test. */
function adler32(bytes: Uint8Array): number {
  let [sum, sumOfSums] = [1, 0];
  for (const byte of bytes) {
    sum = (sum + byte) % ADLER_MODULUS;
    sumOfSums = (sumOfSums + sum) % ADLER_MODULUS;
  }
  return sumOfSums * 0x10000 + sum;
}

export function inflate(packed: Uint8Array): Uint8Array {
  const bytes = unzlibSync(packed);
  const checksum = new DataView(packed.slice(-4).buffer).getUint32(0);
  if (adler32(bytes) !== checksum) throw new Error("A part is damaged.");
  return bytes;
}
