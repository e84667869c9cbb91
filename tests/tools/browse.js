// Drives Chromium for `browse`. A step is `NAME=ARGUMENT`.
"use strict";

const { pathToFileURL } = require("node:url");
const { launch } = require("puppeteer-core");

/** @typedef {import("puppeteer-core").Page} Page */

/** @type {Record<string, (page: Page, argument: string) => Promise<unknown>>} */
const STEPS = {
  key: (page, key) => page.keyboard.press(/** @type {import("puppeteer-core").KeyInput} */ (key)),
  type: (page, text) => page.keyboard.type(text),
  click: (page, selector) => page.click(selector),
  scheme: (page, value) => page.emulateMediaFeatures([{ name: "prefers-color-scheme", value }]),
  size: (page, size) => {
    const [width, height, deviceScaleFactor] = size.split("x").map(Number);
    return page.setViewport({ width, height, deviceScaleFactor });
  },
  picture: (page, path) => page.screenshot({ path: /** @type {`${string}.png`} */ (path) }),
  // These two each print a line of JSON.
  text: async (page, selector) =>
    console.log(
      JSON.stringify(await page.$$eval(selector, (all) => all.map((it) => it.textContent))),
    ),
  evaluate: async (page, code) => console.log(JSON.stringify(await page.evaluate(code))),
};

/** @param {string[]} words */
async function main([file, ...steps]) {
  // Chromium has no sandbox for root, which is who CI runs as.
  const args = process.getuid?.() === 0 ? ["--no-sandbox"] : [];
  const executablePath = process.env.CHROMIUM;
  const browser = await launch({ executablePath, headless: "shell", pipe: true, args, timeout: 0 });
  const fail = (/** @type {unknown} */ cause) => {
    console.error(cause);
    process.exitCode = 1;
  };
  try {
    const [page, address] = [await browser.newPage(), pathToFileURL(file).href];
    page.on("pageerror", fail);
    page.on("console", (message) => message.type() === "error" && fail(message.text()));
    page.on(
      "request",
      (request) => request.url() !== address && fail(`asked for ${request.url()}`),
    );
    page.on("dialog", (dialog) => {
      fail(`opened a dialog: ${dialog.message()}`);
      return dialog.dismiss();
    });
    await STEPS.size(page, "1100x850x1");
    await page.goto(address, { timeout: 0 });
    for (const step of steps) {
      const [name, ...argument] = step.split("=");
      await STEPS[name](page, argument.join("="));
      // Lets the events that the step caused be handled.
      await page.evaluate(
        "new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)))",
      );
    }
  } finally {
    await browser.close();
  }
}

main(process.argv.slice(2));
