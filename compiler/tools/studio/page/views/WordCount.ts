import { isScript } from "../files/Paths";
import { Latest, runJob, type WordCount } from "../Jobs";
import { whenQuiet } from "../Signal";
import type { Studio } from "../Studio";
import { html } from "../ui/Dom";
import { counted } from "../ui/Words";

const COUNT_DELAY_MILLISECONDS = 500;

/** The words of the book's story, and of the section that holds the cursor. */
export function wordCountOf({ workspace, editor }: Studio): HTMLElement {
  const element = html("span", {
    class: "word-count",
    title: "The story and its choices, without code or comments",
  });
  const latest = new Latest();
  let count: WordCount | undefined;
  let edition = "";

  const show = (): void => {
    const here = new Map(Object.entries(count?.sections ?? {})).get(editor.section);
    const part = here === undefined ? "" : ` · ${here.toLocaleString("en")} in this section`;
    element.textContent = count ? counted(count.total, "word") + part : "";
  };
  const recount = (): void => {
    const book = workspace.bookPath;
    if (book === "" || isScript(book) || edition === workspace.edition) return;
    ({ edition } = workspace);
    const work = async (signal: AbortSignal): Promise<void> => {
      count = await runJob("count", { book }, { signal });
      show();
    };
    void latest.run(work, () => (edition = ""));
  };
  const recountSoon = whenQuiet(COUNT_DELAY_MILLISECONDS, recount);
  workspace.changed.listen(recountSoon);
  workspace.bookChosen.listen(() => {
    latest.cancel();
    [count, edition] = [undefined, ""];
    show();
    recountSoon();
  });
  editor.moved.listen(show);
  return element;
}
