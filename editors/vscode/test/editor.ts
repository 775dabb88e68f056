// Installs the package in code-server and uses it from Chromium. tests/platforms/vscode runs this.

import { execFileSync, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import { chromium, type Page } from "playwright-core";

const [workspace, picture] = process.argv.slice(2);
/** Long enough for Cargo to build the compiler. */
const FIRST_BUILD_MS = 150 * 1000;
const ANSWER_MS = 2 * 60 * 1000;
const WORKSPACE_SETTINGS = join(workspace, ".vscode/settings.json");
const SETTINGS = {
  "workbench.startupEditor": "none",
  "workbench.colorTheme": "Dark Modern",
  "workbench.activityBar.location": "hidden",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "chat.disableAIFeatures": true,
  "editor.minimap.enabled": false,
  "breadcrumbs.enabled": false,
  "git.enabled": false,
};

async function addressOf(log: Readable): Promise<string> {
  for await (const line of createInterface(log)) {
    const address = line.match(/HTTP server listening on (\S+)/);
    if (address) {
      log.resume();
      return address[1];
    }
  }
  throw new Error("code-server has ended");
}

async function run(page: Page, command: string): Promise<void> {
  await page.keyboard.press("F1");
  await page.locator(".quick-input-box input").fill(`>${command}`);
  await page.locator(".quick-input-list .monaco-list-row", { hasText: command }).first().click();
}

async function use(page: Page): Promise<void> {
  await page.locator(".notification-toast", { hasText: "cargo install" }).waitFor();
  console.log("ok: where the server is missing, a message says how to install it");

  writeFileSync(WORKSPACE_SETTINGS, "{}");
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
  mkdirSync(join(home, "code-server/User"), { recursive: true });
  writeFileSync(join(home, "code-server/User/settings.json"), JSON.stringify(SETTINGS));
  mkdirSync(dirname(WORKSPACE_SETTINGS));
  writeFileSync(WORKSPACE_SETTINGS, JSON.stringify({ "hlsl.serverPath": "no-such-program" }));
  const password = randomUUID();
  const env = {
    ...process.env,
    XDG_DATA_HOME: home,
    XDG_CONFIG_HOME: home,
    PASSWORD: password,
    EXTENSIONS_GALLERY: "{}",
    // Otherwise it takes `PATH` from a login shell.
    VSCODE_CLI: "1",
  };
  execFileSync("code-server", ["--install-extension", "hlsl-lsp.vsix"], { env, stdio: "inherit" });

  const browser = await chromium.launch({
    executablePath: execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
    args: ["--disable-gpu", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
  });
  const flags = ["--bind-addr=127.0.0.1:0", "--disable-telemetry", "--disable-update-check", "--disable-workspace-trust"];
  const server = spawn("code-server", flags, { env, stdio: ["ignore", "pipe", "inherit"] });
  const serverEnd = once(server, "exit");
  const page = await browser.newPage({ viewport: { width: 800, height: 800 } });
  page.setDefaultTimeout(ANSWER_MS);
  try {
    const address = new URL(await addressOf(server.stdout));
    await page.request.post(`${address}login`, { form: { password } });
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
