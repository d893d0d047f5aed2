// usage: screenshot.mjs FILE.alg OUT.png. Shows the hover on the last line, and the preview.
import { readFileSync } from "node:fs";
import { Workbench } from "./workbench.mjs";

const [source, path] = process.argv.slice(2);
const text = readFileSync(source, "utf8");
const code = new Workbench();
try {
  await code.start(
    { "algs.alg": text },
    {
      viewport: { width: 1200, height: 580 },
      scale: 1.5,
      settings: {
        "algls.player.autoplay": false,
        "breadcrumbs.enabled": false,
        "editor.hover.above": false,
        "editor.lightbulb.enabled": "off",
        "workbench.activityBar.location": "hidden",
      },
    },
  );
  await code.open("algs.alg");
  await code.goTo(text.trimEnd().split("\n").length);
  await code.command("Alg: Open Preview");
  await code.command("View: Toggle Primary Side Bar Visibility");
  await code.preview.locator("twisty-player").waitFor();
  await code.page.waitForTimeout(2000);
  await code.page.mouse.move(600, 400);
  await code.page.mouse.down();
  await code.page.mouse.move(790, 400, { steps: 5 });
  await code.page.mouse.up();
  await code.page.mouse.move(0, 300);
  await code.command("View: Focus First Editor Group");
  // The player draws its first frame some time after it joins the page.
  await code.page.waitForTimeout(5000);
  await code.hover();
  await code.page.waitForTimeout(1000);
  await code.page.screenshot({ path });
} finally {
  await code.stop();
}
