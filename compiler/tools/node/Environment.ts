import { homedir } from "node:os";
import { dirname, posix, win32 } from "node:path";
import { pathsOn } from "./Paths";

type Variables = Record<string, string | undefined>;

/** The folders in which each system keeps a user's data, and what can be made again. */
function usualFolders(platform: NodeJS.Platform, given: Variables, home: string): Variables {
  if (platform === "win32") {
    return {
      XDG_DATA_HOME: given.APPDATA ?? win32.join(home, "AppData", "Roaming"),
      XDG_CACHE_HOME: given.LOCALAPPDATA ?? win32.join(home, "AppData", "Local"),
    };
  }
  if (platform !== "darwin") return {};
  return {
    XDG_DATA_HOME: posix.join(home, "Library", "Application Support"),
    XDG_CACHE_HOME: posix.join(home, "Library", "Caches"),
  };
}

/** The system's variables, with what the programs expect of Linux's. */
export function environmentOn(
  platform: NodeJS.Platform,
  given: Variables,
  folders: { home: string; package: string },
): Variables {
  const paths = pathsOn(platform);
  const share = `${paths.forProgram(folders.package)}/share`;
  const variables: Variables = {
    TURNTO_SHARE: share,
    TURNTO_PACKAGE: `${share}/checker.tgz`,
    ...given,
  };
  for (const [name, usual = ""] of Object.entries(usualFolders(platform, given, folders.home)))
    variables[name] = paths.forProgram(given[name] || usual);
  // Node.js makes a Windows console understand the same codes.
  if (platform === "win32") variables.TERM ??= "xterm";
  return variables;
}

export function environment(): Variables {
  const folders = { home: homedir(), package: dirname(__dirname) };
  return environmentOn(process.platform, process.env, folders);
}
