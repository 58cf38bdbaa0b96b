/** An address from which a script that has been downloaded can be run. */
export function scriptUrlOf(source: BlobPart): string {
  return URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
}
