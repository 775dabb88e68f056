// Starts hlsl-lsp, and starts it again when its settings change.

import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

import { PermutationPicker } from "./permutations";

let client: LanguageClient | undefined;
/** Restarts wait for one another, so that only one server runs. */
let restarts: Promise<void> = Promise.resolve();

export function activate(context: vscode.ExtensionContext): void {
  const picker = new PermutationPicker(() => client);
  const log = vscode.window.createOutputChannel("HLSL", { log: true });
  const restart = (): Promise<void> => {
    restarts = restarts.then(deactivate).then(() => start(picker, log));
    return restarts;
  };
  context.subscriptions.push(
    picker,
    log,
    vscode.commands.registerCommand("hlsl.restart", restart),
    vscode.workspace.onDidChangeWorkspaceFolders(restart),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("hlsl") && restart()),
  );
  void restart();
}

export async function deactivate(): Promise<void> {
  const running = client;
  client = undefined;
  // A server that does not answer is killed, which is all that is wanted here.
  await running?.dispose().catch(() => {});
}

async function start(picker: PermutationPicker, log: vscode.LogOutputChannel): Promise<void> {
  const settings = vscode.workspace.getConfiguration("hlsl");
  const command = settings.get("serverPath", "hlsl-lsp");
  const starting = new LanguageClient("hlsl", "HLSL", { command }, {
    documentSelector: [{ scheme: "file", language: "hlsl" }],
    initializationOptions: { compileCommands: settings.get("compileCommands"), runCargo: settings.get("runCargo") },
    outputChannel: log,
  });
  try {
    await starting.start();
  } catch {
    const advice = "Install it with `cargo install --locked --path hlsl-lsp`, or set `hlsl.serverPath`.";
    void vscode.window.showErrorMessage(`Cannot start \`${command}\`. ${advice}`);
    return;
  }
  client = starting;
  await picker.refresh();
}
