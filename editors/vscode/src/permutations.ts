// Shows in the status bar which permutation is checked, and lets the user choose another.

import * as vscode from "vscode";
import { ExecuteCommandRequest, type LanguageClient } from "vscode-languageclient/node";

const PICK = "hlsl.pickPermutation";

/** The server's answer to `hlsl.permutations`. */
interface Permutations {
  /** The file itself, or for a header the shader that it is checked in. */
  shader: string;
  labels: string[];
  chosen: string;
}

export class PermutationPicker implements vscode.Disposable {
  private readonly status = vscode.window.createStatusBarItem("hlsl.permutation", vscode.StatusBarAlignment.Right);
  private readonly subscriptions: vscode.Disposable;

  constructor(private readonly client: () => LanguageClient | undefined) {
    this.status.name = "HLSL permutation";
    this.status.command = PICK;
    this.subscriptions = vscode.Disposable.from(
      this.status,
      vscode.commands.registerCommand(PICK, () => this.pick()),
      vscode.window.onDidChangeActiveTextEditor(() => this.refresh()),
      // The server checks again after each choice, and whenever the build has changed.
      vscode.languages.onDidChangeDiagnostics(() => this.refresh()),
    );
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  /** Brings the status bar up to date with the active editor. */
  async refresh(): Promise<void> {
    const uri = activeShader();
    const permutations = await this.permutations(uri);
    if (uri !== activeShader()) {
      return;
    }
    if (!permutations || permutations.labels.length < 2) {
      this.status.hide();
      return;
    }
    this.status.text = `$(layers) ${permutations.chosen}`;
    this.status.tooltip = `The permutation of ${nameOf(permutations)} that is checked`;
    this.status.show();
  }

  private async pick(): Promise<void> {
    const uri = activeShader();
    const permutations = await this.permutations(uri);
    if (!permutations || permutations.labels.length < 2) {
      void vscode.window.showInformationMessage("The build gives this file no permutations to choose from.");
      return;
    }
    const items = permutations.labels.map((label) => ({
      label,
      description: label === permutations.chosen ? "checked now" : undefined,
    }));
    const picked = await vscode.window.showQuickPick(items, { placeHolder: `Check ${nameOf(permutations)} as` });
    if (picked) {
      await this.execute("hlsl.choosePermutation", uri, picked.label);
      await this.refresh();
    }
  }

  private async permutations(uri: string | undefined): Promise<Permutations | undefined> {
    // The server cancels a request that an edit has made stale, and the next diagnostics ask again.
    return uri ? this.execute<Permutations>("hlsl.permutations", uri).catch(() => undefined) : undefined;
  }

  private async execute<T>(command: string, ...values: unknown[]): Promise<T | undefined> {
    return this.client()?.sendRequest(ExecuteCommandRequest.type, { command, arguments: values });
  }
}

function activeShader(): string | undefined {
  const document = vscode.window.activeTextEditor?.document;
  return document?.languageId === "hlsl" && document.uri.scheme === "file" ? document.uri.toString() : undefined;
}

function nameOf(permutations: Permutations): string {
  return vscode.workspace.asRelativePath(vscode.Uri.parse(permutations.shader));
}
