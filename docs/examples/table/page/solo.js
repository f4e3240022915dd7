// The page for a game against bots.

import { addKeyboardShortcut, findActionButton, focusControls } from "./controls.js";
import { createButton, createElement, findElement } from "./dom.js";
import { showForm } from "./form.js";
import { PythonWorker } from "./python.js";
import { showReview } from "./review.js";
import { StoredText } from "./storage.js";
import { Table } from "./table.js";

const worker = new PythonWorker();
const savedGame = new StoredText("knockout-whist-game");
const table = new Table(sendRequest);
let lastTask = Promise.resolve();
let pendingHintScene = null; // The scene for which a hint is being computed.

const callPython = (request) => worker.sendRequest({ ...request, saved: savedGame.text });

/** Runs `task` after all earlier tasks, so that it starts from the game that they saved. */
function enqueueTask(task) {
  lastTask = lastTask.then(task).catch((error) => {
    console.error(error);
    table.showFatalError("The game could not be loaded. Check your connection, and try again.");
  });
  return lastTask;
}

/** Sends `request` to Python, saves and displays the resulting game, and resolves to the reply. */
function sendRequest(request) {
  return enqueueTask(async () => {
    const reply = await callPython(request);
    // If another tab has saved in the meantime, the reply is based on a stale game.
    if (savedGame.reloadIfChanged() && !request.start) {
      await resumeGame();
      return { error: "This game went on in another tab, so nothing was done here." };
    }
    if (reply.saved) {
      const isPersisted = savedGame.save(reply.saved);
      findElement("#warning").textContent = isPersisted ? "" : "This browser won't save your game.";
    }
    table.handleMessage(reply);
    if (reply.setting) focusControls();
    if (reply.bot_is_next) sendRequest({ bot: true });
    return reply;
  });
}

async function showSavedGame() {
  const reply = await callPython({ resume: true });
  if (!reply.error) table.handleMessage(reply);
  else table.showFatalError("The saved game can't be opened. Reload, or start a new game.");
}

async function resumeGame() {
  await showSavedGame();
  sendRequest({ bot: true });
}

/** Computes and displays a hint. If `shouldFocus`, moves focus to the hinted action's button. */
function showHint({ shouldFocus }) {
  const scene = table.sceneAwaitingMove;
  if (!scene) return table.showNotYourTurn();
  if (shouldFocus) focusControls();
  if (scene === pendingHintScene) return;
  pendingHintScene = scene;
  table.showHint("Thinking…");
  enqueueTask(async () => {
    const { hint, action } = await callPython({ hint: true });
    pendingHintScene = null;
    if (scene !== table.sceneAwaitingMove) return;
    table.showHint(hint, action);
    // A player who has focused a card in the meantime may be about to press Enter.
    if (shouldFocus && document.activeElement === findElement(".controls")) {
      findActionButton(action).focus();
    }
  });
}

function showNewGameForm() {
  enqueueTask(async () => {
    const { form } = await callPython({ form: true });
    if (findElement("dialog")) return;
    const validateOptions = async (options) => (await callPython({ check: options })).error ?? "";
    showForm(form, validateOptions, (options) => sendRequest({ start: options }));
  });
}

// The Hint button does not move focus, or pressing Enter on it twice would play the hinted card.
addKeyboardShortcut("h", () => showHint({ shouldFocus: true }));
findElement("#hint").onclick = () => showHint({ shouldFocus: false });
findElement("#new").onclick = showNewGameForm;
findElement(".keys").append(createElement("span", "in-play", ", H for a hint"));
findElement(".game-over").append(
  createButton("", "Review my game", () => showReview(savedGame.text)),
);
// The focused tab runs the bots. Other tabs only display what it saves.
addEventListener("storage", () =>
  enqueueTask(() => savedGame.reloadIfChanged() && showSavedGame()),
);
addEventListener("focus", () => savedGame.text && sendRequest({ bot: true }));

if (savedGame.text) enqueueTask(resumeGame);
else sendRequest({ start: {} });
enqueueTask(() => (findElement("#new").disabled = false));
