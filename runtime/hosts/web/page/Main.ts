import { Game } from "../engine/Game";
import { button, html } from "../reader/Dom";
import { icon } from "../reader/Icons";
import { IS_FRAMED } from "./Framing";
import { Menu } from "./Menu";
import { unpackBook, unpackPlayer } from "./Payload";
import { Session } from "./Session";
import { Settings } from "./Settings";
import * as storage from "./Storage";

function giveUp(error: unknown): void {
  const reason = error instanceof Error ? error.message : "";
  const advice = "The file may be damaged, or the browser too old.";
  const words = `This book cannot be opened. ${advice} (${reason})`;
  document.body.replaceChildren(html("p", { id: "waiting", role: "alert", lang: "en" }, words));
}

async function openPage(): Promise<void> {
  storage.prepare();
  // The browser compiles the player on another thread while this one unpacks the book.
  const compiling = WebAssembly.compile(await unpackPlayer());
  const [player, book] = await Promise.all([compiling, unpackBook(giveUp)]);
  const game = await Game.open(player, book);

  const host = html("main", IS_FRAMED ? "framed" : {});
  // Made when it is first asked for, so that the story does not wait for it.
  let menu: Menu | undefined;
  const openMenu = (): void => (menu ??= new Menu(session, settings)).open();
  const session = new Session(game, host, button("tool", openMenu, icon("menu"), "Menu"));
  const settings = new Settings(session.reader);
  document.getElementById("waiting")?.replaceWith(host);
  history.scrollRestoration = "manual";
  session.open();
  // In a frame, the focus is the outer page's until that page or the reader hands it over.
  if (!IS_FRAMED || document.hasFocus()) session.reader.focus();
  addEventListener("focus", () => {
    if (document.activeElement === document.body) session.reader.focus();
  });
  // For the browser's console, and for tests.
  Object.assign(window, { turnto: game });
}

openPage().catch(giveUp);
