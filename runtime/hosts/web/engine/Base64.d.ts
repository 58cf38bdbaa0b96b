// Newer browsers have this, and TypeScript's library does not yet.
interface Uint8ArrayConstructor {
  fromBase64(text: string): Uint8Array<ArrayBuffer>;
}
