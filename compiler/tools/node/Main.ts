// Starts `ffc`, `ffvm` or `ffc-studio` under Node.js.
import { runOnMainThread, suitsMainThread } from "./MainThread";
import { paths } from "./Paths";

export async function run(name: string): Promise<void> {
  process.title = name;
  const given = paths.inArguments(process.argv.slice(2), process.cwd());
  if (suitsMainThread(name, given) && (await runOnMainThread(name, given))) return;
  (await import("./Supervisor")).runInWorker(name, given);
}
