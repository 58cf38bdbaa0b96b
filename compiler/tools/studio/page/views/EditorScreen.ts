// Where a book is written: its contents, its text, and a panel beside them.
import { redo, undo } from "@codemirror/commands";
import { openSearchPanel } from "@codemirror/search";
import { isCatalogue, isScript } from "../files/Paths";
import { pickFiles, PICTURE_EXTENSIONS } from "../files/Uploads";
import { panelsOf } from "../panels/Tabs";
import type { Studio } from "../Studio";
import { TranslationView } from "../translation/TranslationView";
import { button, iconButton } from "../ui/Buttons";
import { html, styled } from "../ui/Dom";
import { contentsOf } from "./Contents";
import { acceptDrops } from "./Drops";
import { type FormName, openForm, titleOfForm } from "./Forms";
import { addPictures } from "./PictureActions";
import { problemsOf } from "./Problems";

const ADDERS: FormName[] = ["section", "choice", "test", "fight", "stat", "item", "picture"];

function toolbarOf(studio: Studio): HTMLElement {
  const { editor } = studio;
  const adder = (form: FormName): HTMLElement => {
    const add = (): unknown =>
      form === "picture"
        ? pickFiles(PICTURE_EXTENSIONS, (files) => addPictures(studio, files))
        : openForm(studio, form);
    return Object.assign(button(form, add, "quiet adder"), { ariaLabel: titleOfForm(form) });
  };
  const caption = html("span", { class: "hint", "aria-hidden": "true" }, "Add");
  const adders = html("div", { class: "row tight" }, caption, ...ADDERS.map(adder));
  editor.moved.listen(() => (adders.hidden = isScript(editor.file?.path ?? "")));
  return html(
    "div",
    { class: "toolbar" },
    adders,
    html("span", { class: "spacer" }),
    iconButton("undo", "Undo typing", () => editor.runHistory(undo)),
    iconButton("redo", "Redo typing", () => editor.runHistory(redo)),
    iconButton("find", "Find and replace", () => openSearchPanel(editor.view)),
    iconButton("tidy", "Tidy the layout", () => editor.tidy()),
  );
}

/** Sets the panel's share of the desk's width, by dragging or by the arrow keys. */
function dividerOf(desk: HTMLElement): HTMLElement {
  const [least, most] = [22, 62];
  const divider = html("div", {
    class: "divider",
    role: "separator",
    tabindex: 0,
    "aria-label": "Width of the panel",
    "aria-orientation": "vertical",
    "aria-valuemin": least,
    "aria-valuemax": most,
  });
  const resize = (share: number): void => {
    divider.ariaValueNow = String(Math.round(Math.min(Math.max(share, least), most)));
    styled(desk, "--panel", `${divider.ariaValueNow}%`);
  };
  divider.addEventListener("pointerdown", (event) => divider.setPointerCapture(event.pointerId));
  divider.addEventListener("pointermove", ({ pointerId, clientX }) => {
    if (divider.hasPointerCapture(pointerId)) resize(100 - (100 * clientX) / desk.clientWidth);
  });
  divider.addEventListener("keydown", ({ key }) => {
    if (key === "ArrowLeft") resize(Number(divider.ariaValueNow) + 4);
    if (key === "ArrowRight") resize(Number(divider.ariaValueNow) - 4);
  });
  resize(34);
  return divider;
}

export function editorScreenOf(studio: Studio): HTMLElement {
  const desk = html("div", { class: "desk" });
  const { editor } = studio;
  const [toolbar, problems] = [toolbarOf(studio), problemsOf(studio)];
  const source = html("div", { class: "source" }, editor.view.dom);
  const translation = new TranslationView(studio, source);
  editor.moved.listen(() => {
    toolbar.hidden = problems.hidden = isCatalogue(editor.file?.path ?? "");
  });
  const parts = [toolbar, translation.element, source, problems];
  const text = html("section", { class: "writing", "aria-label": "Text" }, ...parts);
  acceptDrops(studio, desk);
  desk.append(contentsOf(studio), text, dividerOf(desk), panelsOf(studio));
  return desk;
}
