// usage: screenshot.mjs FILE.alg OUT.png. Shows the hover on the third line, and the preview.
import { readFileSync } from "node:fs";
import { Workbench } from "./workbench.mjs";

const [source, path] = process.argv.slice(2);
const code = new Workbench();
try {
  await code.start(
    { "algs.alg": readFileSync(source, "utf8") },
    {
      viewport: { width: 1200, height: 620 },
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
  await code.goTo(3, 3);
  await code.command("Alg: Open Preview");
  await code.command("View: Toggle Primary Side Bar Visibility");
  await code.page.mouse.move(600, 400);
  await code.page.mouse.down();
  await code.page.mouse.move(790, 400, { steps: 5 });
  await code.page.mouse.up();
  await code.preview.locator("twisty-player").waitFor();
  // The player draws its first frame some time after it joins the page.
  await code.page.waitForTimeout(5000);
  await code.hover();
  await code.page.waitForTimeout(1000);
  await code.page.screenshot({ path });
} finally {
  await code.stop();
}
