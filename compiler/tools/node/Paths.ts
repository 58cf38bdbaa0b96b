// The programs know only POSIX paths. They see `C:\Books` as `/C:/Books`, as a file's URI spells
// it, and `\\server\share` as `/server/share`.
import { win32 } from "node:path";

export interface Paths {
  forProgram(systemPath: string): string;
  /** Throws ENOENT for a path that the system would take for another. */
  forSystem(programPath: string): string;
  /** Any argument may be a path. */
  inArguments(given: string[], folder: string): string[];
}

const posixPaths: Paths = {
  forProgram: (path) => path,
  forSystem: (path) => path,
  inArguments: (given) => given,
};

const DRIVE = /^[a-z]:(?=$|[\\/])/i;
/** Windows puts a drive or a share where it has none. */
const ROOTED = /^([a-z]:)?[\\/]/i;

function fromWindows(path: string): string {
  const slashed = path.replace(/^\\\\\?\\(UNC)?/, "").replaceAll("\\", "/");
  return DRIVE.test(slashed) ? `/${slashed}` : slashed.replace(/^\/\//, "/");
}

function toWindows(path: string): string {
  const drive = path.startsWith("/") ? DRIVE.exec(path.slice(1))?.[0] : undefined;
  const rest = drive ? path.slice(1 + drive.length) : path;
  // These would lead out of a folder that the program has checked that the path is in.
  if (/[\\:]/.test(rest)) throw Object.assign(new Error(path), { code: "ENOENT" });
  const slashed = drive ? drive + (rest || "/") : rest.replace(/^\/+/, "//");
  return slashed.replaceAll("/", "\\");
}

/** A path inside the folder is made relative, so that messages show it as a writer would type it. */
function fromArgument(typed: string, folder: string): string {
  // As a message showed it.
  const path = typed.replace(/^\/(?=[a-z]:)/i, "");
  if (!ROOTED.test(path)) return path.replaceAll("\\", "/");
  const relative = win32.relative(folder, win32.resolve(folder, path)) || ".";
  const isInside = !win32.isAbsolute(relative) && relative.split("\\")[0] !== "..";
  if (!isInside) return fromWindows(win32.resolve(folder, path));
  return fromWindows(relative).replace(/^-/, "./-");
}

const windowsPaths: Paths = {
  forProgram: fromWindows,
  forSystem: toWindows,
  inArguments: (given, folder) =>
    given.map((word, index) => {
      // This flag's value is a book's own text.
      if (word.startsWith("--set=") || given[index - 1] === "--set") return word;
      const flag = /^(--[a-z-]+=|-[a-z])?/.exec(word)?.[0] ?? "";
      return flag + fromArgument(word.slice(flag.length), folder);
    }),
};

export function pathsOn(platform: NodeJS.Platform): Paths {
  return platform === "win32" ? windowsPaths : posixPaths;
}

export const paths = pathsOn(process.platform);
