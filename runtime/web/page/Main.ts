import { Game } from "../engine/Game";
import { button, html } from "../reader/Dom";
import { icon } from "../reader/Icons";
import { Menu } from "./Menu";
import { unpackBook, unpackPlayer } from "./Payload";
import { Session } from "./Session";

async function openPage(): Promise<void> {
  // The browser compiles the player on another thread while this one unpacks the book.
  const compiling = WebAssembly.compile(await unpackPlayer());
  const [player, bytecode] = await Promise.all([compiling, unpackBook()]);
  const game = await Game.open(player, bytecode);

  const host = html("main");
  const menuButton = button("tool", () => menu.open(), icon("menu"), "Menu");
  const session = new Session(game, host, menuButton);
  const menu = new Menu(session);
  document.getElementById("waiting")?.replaceWith(host);
  history.scrollRestoration = "manual";
  session.open();
  session.reader.focus();
  // For the browser's console, and for tests.
  Object.assign(window, { turnto: game });
}

openPage().catch((error: unknown) => {
  const reason = error instanceof Error ? error.message : "";
  const advice = "The file may be damaged, or the browser too old.";
  const words = `This book cannot be opened. ${advice} (${reason})`;
  document.body.replaceChildren(html("p", { id: "waiting", role: "alert", lang: "en" }, words));
});
