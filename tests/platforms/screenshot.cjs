// Usage: node screenshot.cjs CHROMIUM FOLDER OUT.png
// Serves the folder on localhost, and saves its page's canvas as Chromium shows it. Any warning or error of the page fails.

const assert = require("node:assert/strict");
const { once } = require("node:events");
const { readFile } = require("node:fs/promises");
const { createServer } = require("node:http");
const { extname, join } = require("node:path");
const { chromium } = require("playwright-core");

const [executablePath, folder, out] = process.argv.slice(2);
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm" };
const FLAGS = [
  "--enable-unsafe-webgpu",
  "--use-webgpu-adapter=swiftshader",
  // The compositor, which shows the canvas, runs on the same software device.
  "--enable-features=Vulkan",
  "--use-vulkan=swiftshader",
  "--use-angle=swiftshader",
  "--disable-gpu-watchdog",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];

/** @type {import("node:http").RequestListener} */
async function serve(request, response) {
  const { pathname } = new URL(request.url, "http://127.0.0.1");
  try {
    const body = await readFile(join(folder, pathname));
    response.writeHead(200, { "Content-Type": TYPES[extname(pathname)] }).end(body);
  } catch {
    response.writeHead(404).end();
  }
}

async function main() {
  const server = createServer(serve).listen(0, "127.0.0.1").unref();
  await once(server, "listening");
  const browser = await chromium.launch({ executablePath, args: FLAGS });
  try {
    const page = await browser.newPage();
    page.setDefaultTimeout(300_000);
    /** @type {string[]} */
    const complaints = [];
    page.on("pageerror", (error) => complaints.push(error.message));
    page.on("console", (message) => {
      if (["warning", "error"].includes(message.type())) complaints.push(message.text());
    });
    await page.goto(`http://127.0.0.1:${server.address().port}/index.html?still`);
    await page.getByRole("status").filter({ hasNotText: "Loading" }).waitFor();
    await page.locator("canvas").screenshot({ path: out });
    assert.deepEqual(complaints, []);
  } finally {
    await browser.close();
  }
}

main();
