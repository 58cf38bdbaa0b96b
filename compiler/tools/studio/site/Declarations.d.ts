// What TypeScript's own declarations lack.

/** The build with no workers, and no compressor but the browser's. */
declare module "@zip.js/zip.js/lib/zip-core-custom.js" {
  export * from "@zip.js/zip.js";
}

interface FolderAccess {
  mode: "read" | "readwrite";
}

declare function showDirectoryPicker(access: FolderAccess): Promise<FileSystemDirectoryHandle>;

interface FileSystemDirectoryHandle {
  queryPermission(access: FolderAccess): Promise<PermissionState>;
  requestPermission(access: FolderAccess): Promise<PermissionState>;
  [Symbol.asyncIterator](): AsyncIterator<
    [string, FileSystemFileHandle | FileSystemDirectoryHandle]
  >;
}

/** Only a worker has it. */
declare class FileReaderSync {
  readAsArrayBuffer(blob: Blob): ArrayBuffer;
}
