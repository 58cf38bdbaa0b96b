import { Game } from "../engine/Game";
import { html, type Content } from "../reader/Dom";
import { say } from "../reader/Words";
import { option } from "./Option";
import { languages, unpackBook } from "./Payload";
import * as storage from "./Storage";

const KEY = "turnto-language";

function baseOf(tag: string): string | undefined {
  return tag.split("-")[0];
}

/** The reader's last choice, or else the browser's, or else the first. */
function preferred(tags: string[]): string {
  for (const wish of [storage.read("localStorage", KEY) ?? "", ...navigator.languages]) {
    const match = tags.includes(wish) ? wish : tags.find((tag) => baseOf(tag) === baseOf(wish));
    if (match !== undefined) return match;
  }
  return tags[0] ?? "";
}

/** As its own speakers call it. */
function nameOf(tag: string): string {
  try {
    const name = new Intl.DisplayNames([tag], { type: "language" }).of(tag) ?? tag;
    return name.charAt(0).toLocaleUpperCase(tag) + name.slice(1);
  } catch {
    return tag;
  }
}

/** The book in each language that the page holds. One is unpacked when it is first wanted. */
export class Languages {
  private readonly tags = languages();
  private readonly games = new Map<string, Promise<Game>>();
  private current?: string;

  constructor(
    private readonly player: Promise<WebAssembly.Module>,
    private readonly onDamage: (error: unknown) => void,
  ) {}

  /** The book in the language that is chosen, which the document is marked with. */
  async open(): Promise<Game> {
    const isChoice = this.tags.length > 1;
    if (isChoice) await storage.ready;
    const tag = (this.current ??= isChoice ? preferred(this.tags) : (this.tags[0] ?? ""));
    const opening = this.games.get(tag) ?? this.unpack(tag);
    this.games.set(tag, opening);
    const game = await opening;
    document.documentElement.lang = tag;
    if (isChoice) document.title = game.cover.title;
    return game;
  }

  /** Nothing if there is no choice. */
  render(onChoice: (game: Game) => void): Content {
    if (this.tags.length < 2) return undefined;
    const options = this.tags.map((tag) => {
      const made = option("language", nameOf(tag), tag === this.current, () => {
        this.current = tag;
        storage.write("localStorage", KEY, tag);
        this.open().then(onChoice, this.onDamage);
      });
      return Object.assign(made, { lang: tag });
    });
    const legend = html("legend", {}, say("Language"));
    return html("fieldset", {}, legend, html("div", "options", options));
  }

  private async unpack(tag: string): Promise<Game> {
    const [player, book] = await Promise.all([this.player, unpackBook(tag, this.onDamage)]);
    return Game.open(player, book);
  }
}
