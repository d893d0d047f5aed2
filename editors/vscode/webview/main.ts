// The preview panel's page. The user's text only ever reaches it through textContent.
import { type PuzzleID, TwistyPlayer } from "cubing/twisty";
import type { PlayerMoves, Preview, ShowMessage } from "../src/messages";

declare function acquireVsCodeApi(): { postMessage(message: "ready"): void };

// Without WebGL the 3D player would wait for ever.
const hasWebGl = document.createElement("canvas").getContext("webgl2") !== null;

function element(id: string): HTMLElement {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

const stage = element("stage");

// One player serves every entry, because a browser allows only a few WebGL contexts.
const player = new TwistyPlayer({ background: "none", viewerLink: "none", tempoScale: 1.5 });

function showText(preview: Preview): void {
  element("label").textContent = preview.label;
  element("text").textContent = preview.text;
  const facts = [preview.puzzle, preview.notation, preview.count, preview.case];
  element("facts").textContent = facts.filter(Boolean).join(" · ");
  element("error").textContent = preview.error;
}

function showPicture(svg: string | null): void {
  player.pause();
  if (!svg) {
    stage.replaceChildren();
    return;
  }
  const image = new Image();
  image.alt = "The puzzle after this alg";
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  stage.replaceChildren(image);
}

/** Loads the moves into the player, and returns whether it can play them. */
async function load(moves: PlayerMoves, view: ShowMessage["view"]): Promise<boolean> {
  player.pause();
  player.colorScheme = document.body.matches(".vscode-light, .vscode-high-contrast-light") ? "light" : "dark";
  player.visualization = view === "3D" && hasWebGl ? "auto" : "2D";
  player.puzzle = moves.puzzle as PuzzleID;
  player.experimentalSetupAlg = moves.setup;
  player.experimentalSetupAnchor = moves.anchor;
  player.alg = moves.alg;
  const model = player.experimentalModel;
  const algs = await Promise.all([model.puzzleAlg.get(), model.puzzleSetupAlg.get()]);
  return algs.every(({ issues }) => issues.errors.length === 0);
}

let onStage = "";

async function show({ preview, view, autoplay }: ShowMessage): Promise<void> {
  showText(preview);
  // Moving along one entry must not restart it.
  const wanted = JSON.stringify([preview.player, preview.svg, view, document.body.className]);
  if (wanted === onStage) return;
  onStage = wanted;

  const playable = preview.player && (await load(preview.player, view).catch(() => false));
  if (wanted !== onStage) return;
  if (!playable) {
    showPicture(preview.svg);
    return;
  }
  if (!player.isConnected) stage.replaceChildren(player);
  player.jumpToStart({ flash: false });
  if (autoplay) player.play();
}

window.addEventListener("message", (event: MessageEvent<ShowMessage>) => void show(event.data));
acquireVsCodeApi().postMessage("ready");
