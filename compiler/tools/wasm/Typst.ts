import startTypst, {
  type TypstCompiler,
  TypstCompilerBuilder,
} from "@myriaddreamin/typst-ts-web-compiler";
import { unzlibSync } from "fflate";
import { findEmptyBoxes } from "./EmptyBoxes";
import { addFonts, type FontReader, fontsIn } from "./Fonts";
import type { AssetReader, Typesetter } from "./Tools";

/** Fonts besides our own: the computer's, or in a browser, which sees none of those, the book's. */
export interface MoreFonts {
  from: "computer" | "book";
  files: Iterable<FontReader>;
}

interface Diagnostic {
  severity: string;
  message: string;
  path: string;
  /** As in "0:4-0:9", counted from 0. */
  range: string;
}

// The numbers by which the compiler's interface names its options.
const PAGED_DOCUMENT = 0;
const PDF = 1;
const DIAGNOSTICS_AS_OBJECTS = 3;

const UNKNOWN_FAMILY = "unknown font family: ";
/** The default style names these for letters that its first font lacks. A book may need none. */
const SPARE_FAMILY = /^noto serif( cjk ..)?$/;
const NEEDS_NO_GLYPH = /[\s\p{Cc}\p{Default_Ignorable_Code_Point}]/u;
const ADD_FONT = "add the font's `.ttf` or `.otf` file to the book";

function refusal(complaint: string, cause?: unknown): Error {
  return new Error(`Typst could not set the book: ${complaint}`, { cause });
}

function describe({ severity, message, path, range }: Diagnostic): string {
  const [line, column] = range.split(/[:-]/).map(Number);
  const place = range ? `${path.slice(1)}:${(line ?? 0) + 1}:${column ?? 0}: ` : "";
  return `${place}${severity}: ${message}`;
}

/** The compiler takes from JavaScript's globals two things for which it has no option. */
function withReplaced<Result>(
  owner: object,
  key: string,
  value: unknown,
  work: () => Result,
): Result {
  const original: unknown = Reflect.get(owner, key);
  Reflect.set(owner, key, value);
  try {
    return work();
  } finally {
    Reflect.set(owner, key, original);
  }
}

/** What it builds can read only the files that it is handed, and no package. */
async function newBuilder(): Promise<TypstCompilerBuilder> {
  const nothing = (): undefined => undefined;
  // It makes its placeholder callbacks with `new Function`, which a page's security policy forbids.
  function placeholder(): unknown {
    return nothing;
  }
  const builder = withReplaced(
    globalThis,
    "Function",
    placeholder,
    () => new TypstCompilerBuilder(),
  );
  const notFound = (path: string): never => {
    throw new Error(`file not found: ${path}`);
  };
  await builder.set_access_model(
    {},
    () => 0,
    () => true,
    String,
    notFound,
  );
  await builder.set_package_registry({}, nothing);
  return builder;
}

function compile(
  compiler: TypstCompiler,
  main: string,
): { pdf?: Uint8Array; diagnostics: Diagnostic[] } {
  const world = compiler.snapshot("/", `/${main}`);
  try {
    const { diagnostics = [] } = world.compile(PAGED_DOCUMENT, DIAGNOSTICS_AS_OBJECTS) as {
      diagnostics?: Diagnostic[];
    };
    const { result } = world.get_artifact(PDF, DIAGNOSTICS_AS_OBJECTS) as { result?: Uint8Array };
    world.free();
    return { pdf: result, diagnostics };
  } catch (error) {
    throw refusal(error instanceof Error ? error.message : String(error), error);
  }
}

/** A browser cannot tell whether the computer has a font, and must not quietly use another. */
function refuseUnknownFamilies(diagnostics: Diagnostic[]): void {
  const family = diagnostics
    .filter(({ message }) => message.startsWith(UNKNOWN_FAMILY))
    .map(({ message }) => message.slice(UNKNOWN_FAMILY.length))
    .find((name) => !SPARE_FAMILY.test(name));
  if (family)
    throw new Error(`the style names the font \`${family}\`, which is not here; ${ADD_FONT}`);
}

function lettersOf(files: Map<string, Uint8Array>): string[] {
  const decoder = new TextDecoder();
  const texts = [...files].filter(([path]) => /\.(typ|svg)$/.test(path));
  const letters = new Set(texts.map(([, bytes]) => decoder.decode(bytes)).join(""));
  return [...letters].filter((letter) => !NEEDS_NO_GLYPH.test(letter));
}

function quoted(letter: string): string {
  const code = letter.codePointAt(0) ?? 0;
  return `\`"${/[\p{C}\p{M}]/u.test(letter) ? `\\u{${code.toString(16)}}` : letter}"\``;
}

function missingLetter(letter: string | undefined, from: MoreFonts["from"]): Error {
  const what = letter ? `the book's letter ${quoted(letter)}` : "all of the book's letters";
  return new Error(
    from === "computer"
      ? `no font on this computer has ${what}; install one for its script, such as one of Noto's`
      : `no font here has ${what}; find one for its script, such as one of Noto's, and ${ADD_FONT}`,
  );
}

export async function loadTypst(
  read: AssetReader,
  more: MoreFonts = { from: "book", files: [] },
): Promise<Typesetter> {
  const [program, fonts] = await Promise.all([read("typst.wasm.zz"), read("fonts.zz")]);
  await startTypst({ module_or_path: unzlibSync(program) });
  const builder = await newBuilder();
  // Of two fonts that fit equally, Typst takes the first. A native one lists its own last.
  const hasLetter = await addFonts(builder, [...more.files, ...fontsIn(unzlibSync(fonts))]);
  const compiler = await builder.build();

  return (files, main) => {
    compiler.reset_shadow();
    for (const [path, bytes] of files) compiler.map_shadow(`/${path}`, bytes);
    // A true date would make each export differ.
    const { pdf, diagnostics } = withReplaced(
      Date,
      "now",
      () => 0,
      () => compile(compiler, main),
    );
    if (!pdf) {
      const error = diagnostics.find(({ severity }) => severity === "error");
      throw refusal(error ? describe(error) : "it stopped without a word");
    }
    if (more.from === "book") refuseUnknownFamilies(diagnostics);

    const boxes = findEmptyBoxes(pdf);
    if (boxes === "none") return pdf;
    const letter = lettersOf(files).find((each) => !hasLetter(each));
    if (boxes === "perhaps" && !letter) return pdf;
    throw missingLetter(letter, more.from);
  };
}
