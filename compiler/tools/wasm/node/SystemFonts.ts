import { accessSync, constants, readdirSync, readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { env, platform } from "node:process";
import { FONT_FILE } from "../Fonts";
import type { MoreFonts } from "../Typst";

function systemFolders(): string[] {
  const home = homedir();
  if (platform === "win32") {
    const local = env.LOCALAPPDATA ?? join(home, "AppData/Local");
    return [join(env.SystemRoot ?? "C:/Windows", "Fonts"), join(local, "Microsoft/Windows/Fonts")];
  }
  if (platform === "darwin")
    return ["/Library/Fonts", "/System/Library/Fonts", join(home, "Library/Fonts")];
  const data = env.XDG_DATA_HOME ?? join(home, ".local/share");
  return ["/usr/share/fonts", "/usr/local/share/fonts", join(data, "fonts"), join(home, ".fonts")];
}

/** What is missing or cannot be read holds no fonts. */
function fontsAt(path: string): string[] {
  try {
    accessSync(path, constants.R_OK);
    if (!statSync(path).isDirectory()) return FONT_FILE.test(path) ? [path] : [];
    return readdirSync(path)
      .sort()
      .flatMap((name) => fontsAt(join(path, name)));
  } catch {
    return [];
  }
}

/** The fonts that a native Typst would find. */
export function systemFonts(): MoreFonts {
  const folders = [...(env.TYPST_FONT_PATHS?.split(delimiter) ?? []), ...systemFolders()];
  const files = folders.flatMap(fontsAt).map((path) => () => readFileSync(path));
  return { from: "computer", files };
}
