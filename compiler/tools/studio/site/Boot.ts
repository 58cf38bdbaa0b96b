// The site's first script. It is small, so that it can show the progress of downloading the rest.
import { restoreTheme } from "../page/ui/Theme";
import { fetchAssets } from "./Assets";
import type * as Main from "./Main";
import { scriptUrlOf } from "./Scripts";
import { showFailure, showProgress } from "./views/Splash";

async function boot(): Promise<void> {
  if (location.protocol === "file:")
    throw new Error("A browser cannot run the studio from a file. Put this folder on a web host.");
  if (!("WebAssembly" in window) || !CSS.supports("color: light-dark(red, red)"))
    throw new Error("The studio needs Chrome 123, Firefox 121, Safari 17.5 or a later browser.");
  const file = await fetchAssets(["studio"], { onProgress: showProgress });
  const [{ main }, module, player] = await Promise.all([
    import(scriptUrlOf(file("page.js"))) as Promise<typeof Main>,
    WebAssembly.compile(file("studio.wasm")),
    WebAssembly.compile(file("player.wasm")),
  ]);
  const loaderUrl = scriptUrlOf(file("studio.mjs"));
  await main({ module, loaderUrl, workerUrl: scriptUrlOf(file("worker.js")) }, player);
}

restoreTheme();
boot().catch(showFailure);
