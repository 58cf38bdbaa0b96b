import { commands, type ExtensionContext, type FileSystemWatcher, window, workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

let client: LanguageClient | undefined;

async function start(watcher: FileSystemWatcher): Promise<void> {
  const command = workspace.getConfiguration("turnto").get("ffc", "ffc");
  // On Windows, npm's `ffc` is a batch file, which only a shell can run.
  const shell = process.platform === "win32";
  client = new LanguageClient(
    "turnto",
    "Turnto",
    { command: shell ? `"${command}"` : command, args: ["lsp"], options: { shell } },
    {
      documentSelector: ["ff", "fight"].map((language) => ({ language, scheme: "file" })),
      synchronize: { fileEvents: watcher },
    },
  );
  try {
    await client.start();
  } catch {
    void offerSettings(command);
  }
}

async function offerSettings(command: string): Promise<void> {
  const message = `Cannot start "${command} lsp". Install Turnto, or set turnto.ffc to where ffc is.`;
  if (await window.showErrorMessage(message, "Open settings")) {
    await commands.executeCommand("workbench.action.openSettings", "turnto.ffc");
  }
}

export async function activate(context: ExtensionContext): Promise<void> {
  const watcher = workspace.createFileSystemWatcher("**/*.{ff,fight,png,jpg,jpeg,gif,webp,svg}");
  context.subscriptions.push(
    watcher,
    workspace.onDidChangeConfiguration(async (change) => {
      if (!change.affectsConfiguration("turnto.ffc")) return;
      await deactivate();
      await start(watcher);
    }),
  );
  await start(watcher);
}

export async function deactivate(): Promise<void> {
  if (client?.isRunning()) await client.stop();
}
