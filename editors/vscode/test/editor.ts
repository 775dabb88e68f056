// Installs the package in VS Code's server and uses it from Chromium. tests/platforms/vscode runs this.

import { execFileSync, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import { chromium, type Page } from "playwright-core";

const [program, workspace, picture] = process.argv.slice(2);
/** Long enough for Cargo to build the compiler. */
const FIRST_BUILD_MS = 15 * 60 * 1000;
const ANSWER_MS = 5 * 60 * 1000;
const WORKSPACE_SETTINGS = join(workspace, ".vscode/settings.json");
const SETTINGS = {
  "workbench.activityBar.location": "hidden",
  "workbench.colorTheme": "Dark Modern",
  "editor.minimap.enabled": false,
  "breadcrumbs.enabled": false,
  "git.enabled": false,
};

async function addressOf(log: Readable): Promise<string> {
  for await (const line of createInterface(log)) {
    const address = line.match(/Web UI available at (\S+)/);
    if (address) {
      log.resume();
      return address[1];
    }
  }
  throw new Error("VS Code has ended");
}

async function run(page: Page, command: string): Promise<void> {
  await page.keyboard.press("F1");
  await page.locator(".quick-input-box input").fill(`>${command}`);
  await page.locator(".quick-input-list .monaco-list-row", { hasText: command }).first().click();
}

async function use(page: Page): Promise<void> {
  await page.locator(".notification-toast", { hasText: "cargo install" }).waitFor();
  console.log("ok: where the server is missing, a message says how to install it");

  writeFileSync(WORKSPACE_SETTINGS, JSON.stringify(SETTINGS));
  const status = page.locator(".statusbar");
  await status.getByText("FOG undefined").waitFor({ timeout: FIRST_BUILD_MS });
  await page.locator(".squiggly-error").first().waitFor({ state: "detached" });
  console.log("ok: with the setting mended, the status bar shows the build's first permutation, which has no error");

  await run(page, "HLSL: Choose Permutation");
  await page.locator(".quick-input-list").getByText("FOG=1").click();
  await status.getByText("FOG=1").waitFor();
  await page.locator(".squiggly-error").first().waitFor();
  console.log("ok: another permutation can be chosen and shows its error");

  await run(page, "Notifications: Clear All Notifications");
  await page.keyboard.press("Control+B");
  await page.keyboard.press("Control+Alt+B");
  await page.setViewportSize({ width: 800, height: 480 });
  await page.locator(".view-line", { hasText: "lerp" }).getByText("fog_colour").hover();
  await page.locator(".monaco-hover").getByText("What distant things fade to.").waitFor();
  console.log("ok: hover shows a member's comment");
  if (picture) {
    await page.screenshot({ path: picture });
  }
}

async function main(): Promise<void> {
  const home = mkdtempSync(join(tmpdir(), "hlsl-vscode-"));
  mkdirSync(dirname(WORKSPACE_SETTINGS));
  writeFileSync(WORKSPACE_SETTINGS, JSON.stringify({ ...SETTINGS, "hlsl.serverPath": "no-such-program" }));
  // Without `VSCODE_CLI` it takes `PATH` from a login shell.
  const env = { ...process.env, XDG_DATA_HOME: home, EXTENSIONS_GALLERY: "{}", VSCODE_CLI: "1" };
  const vscode = [program, `--server-data-dir=${home}`, "--telemetry-level=off"];
  execFileSync("node", [...vscode, "--install-extension", resolve("hlsl-lsp.vsix")], { env, stdio: "inherit" });

  const browser = await chromium.launch({
    executablePath: execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
    args: ["--disable-gpu", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
  });
  const flags = ["--host=127.0.0.1", "--port=0", `--connection-token=${randomUUID()}`, "--disable-workspace-trust"];
  const server = spawn("node", [...vscode, ...flags], { env, stdio: ["ignore", "pipe", "inherit"] });
  const serverEnd = once(server, "exit");
  const page = await browser.newPage({ viewport: { width: 800, height: 800 } });
  page.setDefaultTimeout(ANSWER_MS);
  try {
    const address = new URL(await addressOf(server.stdout));
    address.hostname = "127.0.0.1";
    address.searchParams.set("folder", workspace);
    const shader = `vscode-remote://${address.host}${workspace}/shaders/lit.hlsl`;
    address.searchParams.set("payload", JSON.stringify([["openFile", shader]]));
    await page.goto(address.href);
    await use(page);
  } catch (error) {
    await page.screenshot({ path: join(workspace, "failure.png") });
    throw error;
  } finally {
    await browser.close();
    server.kill();
    await serverEnd;
    rmSync(home, { recursive: true, maxRetries: 5 });
  }
}

void main();
