import type { Game } from "../engine/Game";
import { button, html } from "../reader/Dom";
import { icon } from "../reader/Icons";
import { say, useWordsOf } from "../reader/Words";
import { IS_FRAMED } from "./Framing";
import { Languages } from "./Languages";
import { Menu } from "./Menu";
import { unpackPlayer } from "./Payload";
import { Session } from "./Session";
import { Settings } from "./Settings";
import * as storage from "./Storage";

/** `ffc` has put its words into the book's language, since the book may never open. */
const WAITING = document.getElementById("waiting");

function giveUp(error: unknown): void {
  const reason = error instanceof Error ? error.message : "";
  const words = `${WAITING?.dataset.failure ?? ""} (${reason})`;
  const attributes = { id: "waiting", role: "alert", lang: WAITING?.lang ?? "", dir: "auto" };
  document.body.replaceChildren(html("p", attributes, words));
}

async function openPage(): Promise<void> {
  // The browser compiles the player on another thread while this one unpacks the book.
  const languages = new Languages(WebAssembly.compile(await unpackPlayer()), giveUp);
  const game = await languages.open();
  await storage.ready;
  useWordsOf(game.cover);

  const host = html("main", IS_FRAMED ? "framed" : {});
  // Made when it is first asked for, so that the story does not wait for it.
  let menu: Menu | undefined;
  const switchTo = (translation: Game): void => {
    menu?.remove();
    menu = undefined;
    session.switchTo(translation);
    session.reader.focus();
    Object.assign(window, { turnto: translation });
  };
  const openMenu = (): void =>
    (menu ??= new Menu(session, settings, languages.render(switchTo))).open();
  const session = new Session(game, host, () =>
    button("tool", openMenu, icon("menu"), say("Menu")),
  );
  const settings = new Settings(session.reader);
  WAITING?.replaceWith(host);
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
