import type { Ending, Failure, Narration, Paragraph, Roll, Section, Sheet } from "../engine/Events";
import { Board } from "./Board";
import { Changes } from "./Changes";
import { renderRoll } from "./Dice";
import { html, own } from "./Dom";
import { linesOf, renderLines } from "./RichText";
import { renderVerse } from "./Verse";
import { say } from "./Words";

/** Where a picture's bytes are. Without any, its description is shown. */
export type PictureUrl = (file: string) => string | undefined;

/** Only such a letter can be a drop cap. In other scripts it may be joined to the next. */
const STARTS_WITH_CASED_LETTER = /^\P{L}*[\p{Lu}\p{Ll}]/u;

function verdictOf({ outcome }: Ending): string {
  if (outcome === "end") return say("The end");
  return outcome === "win" ? say("You have won") : say("You have lost");
}

/** A section's name is the author's business, but its number is the reader's too. */
function numberOf({ name }: Section): string {
  return /^\d+$/.test(name) ? name : "";
}

/** As a reader knows the section, which may be by nothing at all. */
export function headingOf(section: Section | null): string {
  if (!section) return "";
  return [numberOf(section), section.title].filter((part) => part !== "").join(". ");
}

/** Sets narration as the blocks of a page, at the end of an element. */
export class Passage {
  /** Rolls that wait for the paragraph that explains them. */
  private tray?: HTMLElement;
  /** While lines may still be added to its key. */
  private board?: Board;

  constructor(
    private readonly element: HTMLElement,
    private readonly pictureUrl: PictureUrl,
    /** Without one to start from, no changes are shown. */
    private sheet?: Sheet,
  ) {}

  tell(event: Narration): void {
    if (event.event === "section") this.addHeading(event);
    else if (event.event === "roll") this.addRoll(event);
    else if (event.layout === "verse") this.addVerse(event);
    else if (event.layout === "picture") this.addPicture(event);
    else if (event.layout === "break") this.add(html("hr"));
    else this.addProse(event);
  }

  noteChanges(sheet: Sheet): void {
    if (!this.sheet) return;
    const tags = new Changes(this.sheet, sheet).render();
    if (tags) this.add(tags);
    this.sheet = sheet;
  }

  close(event: Ending | Failure): void {
    if (event.event === "end") {
      const verdict = own("h2", {}, verdictOf(event));
      const words = event.text === undefined ? undefined : html("p", { dir: "auto" }, event.text);
      this.add(html("div", `ending ${event.outcome}`, verdict, words));
    } else {
      const verdict = own("h2", {}, say("The book has a mistake in it"));
      const where = html("p", { dir: "ltr" }, `${event.file}:${event.line}: ${event.message}`);
      this.add(html("div", "ending failure", verdict, where));
    }
  }

  private add(block: HTMLElement): void {
    this.tray = undefined;
    this.board = undefined;
    this.element.append(block);
  }

  private addHeading(section: Section): void {
    if (headingOf(section) === "") return;
    const number = numberOf(section);
    const lead = number === "" ? undefined : [html("span", "number", number), " "];
    this.add(html("h2", { class: "heading", dir: "auto" }, lead, section.title));
  }

  private addRoll(roll: Roll): void {
    if (roll.pick) return;
    if (!this.tray) {
      const tray = html("div", "tray");
      // The style sheet shows the caption only over the rolls of set-up.
      const caption = say("Your opening rolls");
      this.add(html("div", { class: "throw", "data-caption": caption }, tray));
      this.tray = tray;
    }
    if (roll.label !== undefined) this.tray.classList.add("labelled");
    this.tray.append(renderRoll(roll));
  }

  private addProse(paragraph: Paragraph): void {
    const prose = html("p", { class: "prose", dir: "auto" }, renderLines(linesOf(paragraph)));
    if (STARTS_WITH_CASED_LETTER.test(paragraph.text)) prose.classList.add("cased");
    this.tray?.parentElement?.classList.add("explained");
    if (this.tray) this.tray.after(prose);
    else this.add(prose);
    this.tray = undefined;
  }

  private addVerse(paragraph: Paragraph): void {
    const lines = linesOf(paragraph);
    if (this.board?.addToKey(lines)) return;
    const board = Board.from(lines);
    this.add(board?.element ?? renderVerse(lines));
    this.board = board;
  }

  private addPicture({ text, picture = "" }: Paragraph): void {
    const src = this.pictureUrl(picture);
    if (src === undefined) this.add(html("p", { class: "verse", dir: "auto" }, text));
    else this.add(html("figure", {}, html("img", { src, alt: text })));
  }
}
