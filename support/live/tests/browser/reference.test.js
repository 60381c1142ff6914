// Drives the reference's book, opened from disk as `cargo book build` wrote it.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach, test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { LiveFigure, PHONE, bookCommand, launch, pageOf, repository } from "./book.js";

const out = mkdtempSync(join(tmpdir(), "book-"));
execFileSync(bookCommand, ["build", "--out", out], { cwd: repository, stdio: "inherit" });
const browser = await launch();
/** @type {string[]} */
const complaints = [];

afterEach(async () => {
  await Promise.all(browser.contexts().map((context) => context.close()));
  assert.deepEqual(complaints.splice(0), []);
});
after(async () => {
  await browser.close();
  rmSync(out, { recursive: true });
});

/** @param {import("playwright-core").BrowserContextOptions} options */
async function newPage(options = {}) {
  const page = await browser.newPage({ offline: true, ...options });
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("request", (request) => /^http/.test(request.url()) && complaints.push(request.url()));
  return page;
}

/**
 * @param {string} name
 * @param {import("playwright-core").BrowserContextOptions} options
 */
async function open(name, options = {}, state = "ready") {
  const page = await newPage(options);
  await page.goto(pathToFileURL(join(out, pageOf(name))).href);
  return new LiveFigure(page, name).settle(state);
}

for (const name of ["perceptron", "margin", "smo", "kernels", "mlp", "multiclass", "compare"]) {
  test(`${name} draws each of its data sets`, async () => {
    const figure = await open(name);
    assert.equal(await figure.element.locator(".live-note").isVisible(), false);
    const notice =
      name === "perceptron" ? "Pass 6 makes no update, so training has converged." : "";
    assert.equal(await figure.message.textContent(), notice);
    for (const set of await figure.element
      .locator('[name="data"] :not([hidden])')
      .allTextContents()) {
      await figure.choose("data", set);
      await figure.settle();
      assert.doesNotMatch(`${await figure.message.textContent()}`, /Cannot/, set);
      assert.ok((await figure.plot.locator('path[d^="M"]').count()) > 0, set);
    }
  });
}

test("the opening example ends at w = (3, −1), b = −5", async () => {
  const figure = await open("perceptron");
  await figure.press("Reset");
  assert.equal((await figure.facts()).w, "(0, 0)");
  await figure.press("Step");
  assert.equal((await figure.facts()).w, "(3, 3)");
  assert.doesNotMatch(`${await figure.message.textContent()}`, /converged/);
  await figure.press("Play");
  await figure.settle("ready", "13 of 13");
  const { w, b } = await figure.facts();
  assert.deepEqual([w, b], ["(3, −1)", "−5"]);
});

test("a support vector moves the margin, and a distant point does not", async () => {
  const figure = await open("margin");
  await figure.choose("data", "opening example");
  await figure.choose("margin", "hard");
  const plane = async () => {
    const { w, b, width } = await figure.facts();
    return [w, b, width];
  };
  assert.deepEqual(await plane(), ["(0.8, 0.4)", "−2.6", "2.236"]);
  const [start, lines] = [await figure.centreOf(1), figure.plot.locator(".dashed").first()];
  const drawn = await lines.boundingBox();
  await figure.drag(1, 25, 10);
  assert.ok((await figure.centreOf(1)).x > start.x + 20);
  assert.deepEqual(await plane(), ["(0.8, 0.4)", "−2.6", "2.236"]);
  await figure.drag(0, -25, 10);
  assert.ok(Number((await plane())[2]) < 2);
  assert.notDeepEqual(await lines.boundingBox(), drawn);
});

test("the keyboard adds, moves and removes a point, and does not turn the page", async () => {
  const figure = await open("perceptron");
  const [address, start] = [figure.page.url(), await figure.centreOf(0)];
  const type = async (/** @type {string[]} */ ...keys) => {
    for (const key of keys) await figure.plot.press(key);
  };
  await type("ArrowLeft", "Enter");
  assert.equal(await figure.points.count(), 5);
  await type("p", "Delete", "n", "Shift+ArrowRight");
  assert.equal(await figure.points.count(), 4);
  assert.ok((await figure.centreOf(0)).x > start.x + 20);
  await figure.element.locator('[name="rate"]').press("ArrowRight");
  await figure.settle("ready", "η = 2");
  assert.equal(figure.page.url(), address);
});

test("a finger adds, drags and removes a point", async () => {
  const figure = await open("perceptron", PHONE);
  await figure.plot.tap({ position: { x: 40, y: 40 } });
  assert.equal(await figure.points.count(), 5);
  const { x, y } = await figure.centreOf(4);
  const screen = await figure.page.context().newCDPSession(figure.page);
  await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x, y }] });
  for (const down of [30, 60]) {
    const touchPoints = [{ x, y: y + down }];
    await screen.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints });
  }
  await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await figure.settle();
  assert.ok(Math.abs((await figure.centreOf(4)).y - y - 60) < 3);
  await figure.element.getByLabel("Remove", { exact: true }).tap();
  await figure.points.nth(4).tap();
  assert.equal(await figure.points.count(), 4);
});

test("a link brings back the points, the settings and the step", async () => {
  const figure = await open("perceptron");
  await figure.drag(0, 30, 0);
  await figure.choose("order", "reversed");
  await figure.settle();
  await figure.element.locator('[name="step"]').fill("3");
  const facts = await figure.facts();
  await figure.press("Share");
  const link = await figure.element.getByLabel("Link").inputValue();

  const other = new LiveFigure(await newPage(), "perceptron");
  await other.page.goto(link);
  assert.deepEqual(await other.facts(), facts);
  await other.page.goto(link.slice(0, -20));
  await other.settle("ready", "The link is damaged");
  assert.equal((await other.facts()).w, "(3, −1)");
});

test("a CSV is loaded, its text stays text, and a bad one loses nothing", async () => {
  const figure = await open("perceptron");
  await figure.upload("\ufeffu,v,label\r\n3,3,<b>yes\r\n4,3,<b>yes\r\n1,1,<b>no\r\n");
  await figure.settle("ready", "<b>yes");
  const { w, b } = await figure.facts();
  assert.deepEqual([w, b], ["(1, 1)", "−3"]);
  await figure.upload("u,v,label\n1,2,a\n3,oops,b\n5,6,a\n");
  await figure.settle("error", "mine.csv");
  assert.equal(await figure.points.count(), 3);
});

test("without scripts the picture stays, with a line on how to get the live one", async () => {
  const figure = await open("margin", { javaScriptEnabled: false }, "static");
  assert.ok(await figure.element.locator("img").isVisible());
  assert.ok(await figure.element.getByText("rustup target add").isVisible());
});

test("no page is wider than a phone", async () => {
  const page = await newPage(PHONE);
  await page.goto(pathToFileURL(join(out, "print.html")).href);
  const spill = await page.locator(".content").evaluate((it) => it.scrollWidth - it.clientWidth);
  assert.equal(spill, 0);
});

test("each module is under 500 KB compressed", (t) => {
  for (const name of ["figures", "tables"]) {
    const size = gzipSync(readFileSync(join(out, `live/${name}.js`))).length;
    t.diagnostic(`${name}: ${Math.round(size / 1000)} KB`);
    assert.ok(size < 500_000);
  }
});

// The time is reported and not asserted, as it depends on the machine.
test("an RBF figure of 200 points is fitted again at each move", async (t) => {
  const figure = await open("kernels");
  assert.equal(await figure.points.count(), 200);
  assert.equal(await figure.element.locator('[name="kernel"]').inputValue(), "RBF");
  await figure.plot.press("n");
  const times = await figure.plot.evaluate(async (plot) => {
    const element = plot.closest("figure");
    const times = [];
    for (let move = 0; move < 41; move++) {
      await new Promise(requestAnimationFrame);
      const start = performance.now();
      plot.dispatchEvent(new KeyboardEvent("keydown", { key: move % 2 ? "ArrowUp" : "ArrowDown" }));
      await new Promise((drawn) =>
        new MutationObserver(() => element?.ariaBusy === "false" && drawn(0)).observe(
          element ?? plot,
          { attributes: true },
        ),
      );
      // A task queued from an animation frame runs once that frame is painted.
      await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
      times.push(performance.now() - start);
    }
    return times.sort((a, b) => a - b);
  });
  t.diagnostic(
    `key to paint: median ${times[20]?.toFixed(0)} ms, slowest ${times[40]?.toFixed(0)} ms`,
  );
});
