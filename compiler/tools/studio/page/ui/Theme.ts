const KEY = "turnto-studio-theme";

/** The page follows the system until the writer switches. */
export function restoreTheme(): void {
  try {
    document.documentElement.style.colorScheme = localStorage.getItem(KEY) ?? "";
  } catch {
    // A browser may refuse all storage.
  }
}

export function switchTheme(): void {
  const { style } = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  style.colorScheme = (style.colorScheme || system) === "dark" ? "light" : "dark";
  localStorage.setItem(KEY, style.colorScheme === system ? "" : style.colorScheme);
}
