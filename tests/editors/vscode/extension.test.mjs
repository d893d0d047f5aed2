// ALGLS=PATH node tests/editors/vscode/extension.test.mjs
import assert from "node:assert/strict";
import { after, before, beforeEach, test } from "node:test";
import { eventually, Workbench } from "./workbench.mjs";

const markup = "<img src=x> <b>bold</b> **strong**";
const files = {
  "typing.alg": "R U\n",
  "hover.alg": `"${markup}": R U F\n`,
  "hints.alg": "R U M\n@puzzle 4x4\n@notation snyder\nR U\n",
  "action.alg": "\nF  M2U D\n",
  "picker.alg": "M2 U // one\nU M2\n",
  "triggers.alg": "sexy = R U R' U'\n",
  "rename.alg": '@import "triggers.alg"\nF sexy F\'\n',
  "preview.alg": `sexy = R U R' U'\n"${markup}": snyder{Ro2o} sexy\n@puzzle 9x9\nBig: R U\n@puzzle clock\nUR3+ y2 ALL2-\n`,
  "notes.md": "```alg\n@puzzle 4x4 // big\n```\n",
};

const code = new Workbench();
before(() => code.start(files));
after(() => code.stop());
beforeEach(() => code.page?.keyboard.press("Escape"));

const press = (keys) => code.page.keyboard.press(keys);
const expectFile = (name, text) => eventually(() => assert.equal(code.read(name), text));
const expectText = (locator, pattern) =>
  eventually(async () => assert.match((await locator.innerText()).replaceAll("\u00a0", " "), pattern));

/** Replaces the remote settings, which are the only place where code-server reads algls.server.path. */
async function writeSettings(settings) {
  await code.command("Preferences: Open Remote Settings (JSON)");
  await code.focused("settings.json");
  await press("Control+a");
  await code.page.keyboard.insertText(JSON.stringify(settings));
  await press("Control+s");
}

test("a squiggle appears and clears while typing", async () => {
  await code.open("typing.alg");
  await code.goTo(2);
  await code.page.keyboard.type("R 7Rw");
  await code.editor.locator(".squiggly-error").waitFor();
  await press("Shift+Home");
  await press("Delete");
  await code.editor.locator(".squiggly-error").waitFor({ state: "detached" });
});

test("a hover has a picture, and a label in it stays text", async () => {
  await code.open("hover.alg");
  await code.goTo(1, 3);
  const hover = await code.hover();
  await eventually(async () =>
    assert.ok(
      await hover
        .locator("img")
        .first()
        .evaluate((img) => img.naturalWidth > 50),
    ),
  );
  assert.equal(await hover.locator('img:not([src^="data:image/svg+xml"])').count(), 0);
  assert.ok((await hover.innerText()).replaceAll("\u00a0", " ").includes(markup));
});

test("a hint counts the moves, and the status item follows the cursor", async () => {
  await code.open("hints.alg");
  await expectText(code.editor.locator(".view-lines"), /R U M\W*4 htm/);
  await expectText(code.status, /3x3 · wca · htm/);
  await code.goTo(4);
  await expectText(code.status, /4x4 · snyder · snyder/);
});

test("a code action converts a selection", async () => {
  await code.open("action.alg");
  // After the cursor moves, VS Code asks for actions by itself, which cancels a menu that is still opening.
  // It does not ask on a blank line or between spaces, so the first light bulb is its answer about the selection.
  await code.goTo(2, 3);
  await press("Control+Shift+ArrowRight");
  await code.editor.locator('.lightBulbWidget:visible, [class*="gutter-lightbulb"]').first().waitFor();
  await press("Control+.");
  await code.choose(code.page.locator(".action-widget"), "snyder");
  await expectFile("action.alg", "\nF  snyder{Ro2o U} D\n");
});

test("the picker converts an entry and a file", async () => {
  await code.open("picker.alg");
  await code.goTo(2);
  await code.command("Alg: Convert to...");
  await code.page.getByPlaceholder("Convert the entry to").waitFor();
  await code.pick("snyder");
  await eventually(() => assert.match(code.read("picker.alg"), /^M2 U \/\/ one\n@notation snyder\nU Ro2o\n/));
  await code.command("Alg: Convert File to...");
  await code.page.getByPlaceholder("Convert the file to").waitFor();
  await code.pick("snyder");
  await expectFile("picker.alg", "@notation snyder\nRo2o U // one\nU Ro2o\n");
});

test("a rename reaches the imported file", async () => {
  await code.open("rename.alg");
  await code.goTo(2, 4);
  await press("F2");
  await code.page.locator(".rename-box input:focus").fill("trigger");
  await press("Enter");
  await expectFile("rename.alg", '@import "triggers.alg"\nF trigger F\'\n');
  await expectFile("triggers.alg", "trigger = R U R' U'\n");
});

test("an alg fence in Markdown is highlighted", async () => {
  await code.open("notes.md");
  const tokens = code.editor.locator(".view-line", { hasText: "@puzzle" }).locator("span > span");
  await eventually(async () => assert.ok((await tokens.allInnerTexts()).includes("@puzzle")));
});

test("a setting applies at once", async () => {
  await code.open("hints.alg");
  await code.goTo(1);
  await writeSettings({ "algls.metric": "stm" });
  await code.open("hints.alg");
  await expectText(code.editor.locator(".view-lines"), /R U M\W*3 stm/);
});

/** What the player holds, and how far through it has played, from 0 to 1. */
function playerState() {
  return code.preview.locator("twisty-player").evaluate(async ({ experimentalModel: model }) => {
    const { timestamp, timeRange } = await model.detailedTimelineInfo.get();
    const alg = (await model.puzzleAlg.get()).alg.expand().toString();
    return { puzzle: await model.puzzleID.get(), alg, progress: timestamp / timeRange.end };
  });
}

test("the preview plays the entry at the cursor", async () => {
  await code.open("preview.alg");
  await code.goTo(2);
  await code.command("Alg: Open Preview");
  await eventually(async () => assert.equal(await code.preview.locator("#label").textContent(), markup));
  assert.equal(await code.preview.locator("#label *, #text *").count(), 0);
  await eventually(async () => {
    const { puzzle, alg, progress } = await playerState();
    assert.deepEqual({ puzzle, progress }, { puzzle: "3x3x3", progress: 1 });
    assert.match(alg, /^M2'? R U R' U'$/);
  });

  await code.goTo(4);
  await eventually(async () => assert.ok(await code.preview.locator("#stage img").evaluate((img) => img.naturalWidth)));

  await code.goTo(6);
  await eventually(async () =>
    assert.deepEqual(await playerState(), { puzzle: "clock", alg: "UR3+ y2 ALL2-", progress: 1 }),
  );
});

test("a server that is not there is explained", async () => {
  await writeSettings({ "algls.server.path": "no-such-algls" });
  await code.page.locator(".notification-toast", { hasText: /"no-such-algls", which is not a program/ }).waitFor();
});
