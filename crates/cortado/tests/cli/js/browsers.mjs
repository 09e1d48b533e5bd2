// Opens a page in headless Chromium or Firefox. Puppeteer drives a stock Firefox, through WebDriver BiDi.

import { launch } from "puppeteer-core";

/** @import { LaunchOptions, Page } from "puppeteer-core" */

const TIMEOUT = 120_000;

/** Chromium has no sandbox for root, as whom CI runs. */
const SANDBOX_FLAGS = process.getuid?.() === 0 ? ["--no-sandbox"] : [];

/** @type {Record<string, LaunchOptions>} */
const OPTIONS = {
  chromium: { browser: "chrome", args: ["--disable-gpu", "--disable-quic", ...SANDBOX_FLAGS] },
  firefox: { browser: "firefox" },
};

/**
 * Runs `action` on the page at a URL, and fails as soon as the page has an uncaught error.
 * @template T
 * @param {string} name `chromium` or `firefox`
 * @param {string} executablePath
 * @param {string} url
 * @param {(page: Page) => Promise<T>} action
 * @returns {Promise<T>}
 */
export async function withPage(name, executablePath, url, action) {
  const browser = await launch({ ...OPTIONS[name], executablePath, timeout: TIMEOUT });
  try {
    const [page] = await browser.pages();
    await page.setViewport({ width: 900, height: 460 });
    page.setDefaultTimeout(TIMEOUT);
    /** @type {Promise<never>} */
    const failed = new Promise((_, reject) => page.on("pageerror", reject));
    return await Promise.race([failed, page.goto(url).then(() => action(page))]);
  } finally {
    await browser.close();
  }
}
