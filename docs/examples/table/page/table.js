// Displays a queue of scenes. A scene, built by messages.py, is a frame with all of its display
// text, so this module tracks no game state and implements no rule.

import { recoverLostFocus, renderControls, updateControls } from "./controls.js";
import {
  createButton,
  createCard,
  createElement,
  createList,
  createSuitSymbol,
  findElement,
  openDialog,
} from "./dom.js";
import { renderRanking, renderSeats } from "./seats.js";

// How long a scene is displayed, by event type. ?pace=0.5 in the URL halves each delay.
const SCENE_DELAYS_MS = {
  no_event: 400,
  card_played: 650,
  round_dealt: 1000,
  card_cut: 1100,
  trick_won: 1400,
  default: 1800,
};
const DELAY_MULTIPLIER = Number(new URLSearchParams(location.search).get("pace") ?? 1);
const MAX_SPECTATOR_LAG_MS = 10_000;
const NOT_YOUR_TURN_MESSAGE = "Please wait for your turn.";

const TABLE_HTML = `
  <section class="felt">
    <header><span class="round"></span><span class="trumps"></span></header>
    <div class="seats"></div>
    <div class="status">
      <p class="headline" role="status"></p>
      <p class="detail" role="status"></p>
    </div>
    <div class="controls" role="group" aria-label="Your hand" tabindex="-1">
      <div class="choices"><button id="skip">Skip to the end</button></div>
      <div class="choices game-over"><button id="again" class="primary"></button></div>
      <div class="choices actions"></div>
      <div class="hand"></div>
      <p class="keys">← → to choose, Enter to confirm</p>
    </div>
  </section>
  <aside>
    <h2>So far</h2>
    <div class="log" role="log" aria-label="So far" tabindex="0"></div>
  </aside>`;

const hasWinner = (scene) => scene.frame.winner !== null;

export class Table {
  #sendRequest;
  #gameId;
  #setting; // The card names and the rules text, which are constant during a game.
  #scene = null;
  #sceneQueue = [];
  #sceneTimer = null;
  #backlogStartTime = 0; // When scenes last arrived at an empty queue.
  #pendingRequest = null; // The latest request, until its reply arrives.
  #notice = null; // The reason that a tap or request was rejected.
  #hint = null;
  #newGameNotice = null; // Displayed with the ranking once the next game has begun.
  #connectionError = null;
  #resignDialog = null;

  /** `sendRequest(request)` must submit the player's request, and resolve to its reply. */
  constructor(sendRequest) {
    this.#sendRequest = sendRequest;
    findElement("#table").innerHTML = TABLE_HTML;
    findElement("#rules").onclick = () =>
      openDialog("How to play", [createList(this.#setting.rules)], "Close");
    findElement("#skip").onclick = () => this.#skipToScene(hasWinner);
    findElement("#again").onclick = () => {
      if (!this.#pendingRequest) this.#submitRequest({ again: true });
    };
    findElement("#resign").onclick = () => this.#confirmResignation();
  }

  /** Resets the table if the message has a `setting`, and otherwise queues its `scenes`. */
  handleMessage({ game, setting, scenes, note }) {
    if (setting) {
      if (game !== this.#gameId) {
        this.#resignDialog?.close();
        this.#pendingRequest = this.#newGameNotice = null;
      }
      this.#gameId = game;
      this.#setting = setting;
      this.#sceneQueue = scenes;
      this.#connectionError = null;
      findElement("#loading").hidden = true;
      findElement("#table").hidden = false;
      findElement("#rules").disabled = false;
      findElement(".log").replaceChildren();
      this.#showNextScene();
    } else if (scenes) {
      // The game waits for its players, but not for a spectator or a player who is out.
      const isLagging = Date.now() - this.#backlogStartTime > MAX_SPECTATOR_LAG_MS;
      if (isLagging && !this.#scene.playing) this.#skipToScene(() => false);
      if (!this.#sceneQueue.length) this.#backlogStartTime = Date.now();
      // In a solo game, a resignation replaces any bot moves that are still queued.
      const firstMoveNumber = scenes[0].frame.move_number;
      const earlierScenes = this.#sceneQueue.filter(
        ({ frame }) => frame.move_number < firstMoveNumber,
      );
      this.#sceneQueue = [...earlierScenes, ...scenes];
      if (this.#sceneTimer === null) this.#advanceQueue();
    } else if (note) {
      this.#newGameNotice = note;
      this.#updateInPlace();
    }
  }

  /** Displays `text` until the next scene, and highlights `action` if it is given. */
  showHint(text, action) {
    this.#hint = { text, action };
    this.#showNotice(null);
  }

  #showNotice(text) {
    this.#notice = text;
    this.#updateInPlace();
  }

  showNotYourTurn() {
    if (this.#scene?.playing && !this.#pendingRequest) this.#showNotice(NOT_YOUR_TURN_MESSAGE);
  }

  /** Replaces the table with `message` and a reload button, until the table is reset. */
  showFatalError(message) {
    findElement("#table").hidden = true;
    findElement("#loading").hidden = false;
    this.showConnectionError(message);
  }

  /** Displays `message` until the table is reset. Requests can still be queued. */
  showConnectionError(message) {
    this.#connectionError = message;
    findElement("#loading .progress").textContent = message;
    findElement("#loading").className = "failed";
    this.#updateInPlace();
  }

  /** The displayed scene if the player can move in it now, or else null. */
  get sceneAwaitingMove() {
    const isLatest = !this.#sceneQueue.length && !this.#pendingRequest;
    return isLatest && this.#scene?.frame.legal_actions.length ? this.#scene : null;
  }

  #confirmResignation() {
    const confirmButton = createButton("", "Yes, resign", () => {
      this.#resignDialog.close();
      this.#submitRequest({ resign: true });
    });
    const warningText = "You will be out, and your tricks will count for nobody.";
    const warning = createElement("p", "", warningText);
    this.#resignDialog = openDialog("Give up this game?", [warning], "Keep playing", confirmButton);
  }

  /** Sends `request`, blocks moves until its reply arrives, and displays any error. */
  async #submitRequest(request) {
    this.#pendingRequest = request;
    this.#hint = null;
    this.#showNotice(null);
    const { error, rejoin } = await this.#sendWithPosition(request);
    if (rejoin) return; // The request stays pending until the next game arrives.
    if (this.#pendingRequest === request) this.#pendingRequest = null;
    if (request.resign || error) this.#skipToScene((scene) => !scene.playing);
    this.#showNotice(error ?? this.#notice);
  }

  async #sendWithPosition(request) {
    const position = { game: this.#gameId, move: this.#scene.frame.move_number };
    return (await this.#sendRequest({ ...position, ...request })) ?? {};
  }

  /** Submits `action` if `isLegal`, or else displays why it is illegal, without blocking input. */
  async #handleAction(action, isLegal) {
    const scene = this.sceneAwaitingMove;
    if (!scene) return this.showNotYourTurn();
    if (isLegal) return this.#submitRequest({ action });
    const { error } = await this.#sendWithPosition({ action });
    if (scene === this.sceneAwaitingMove) this.#showNotice(error);
  }

  /** Shows the next scene, unless a resignation is pending, which pauses the queue. */
  #advanceQueue() {
    this.#sceneTimer = null;
    if (!this.#pendingRequest?.resign) this.#showNextScene();
  }

  #showNextScene() {
    if (!this.#sceneQueue.length) return;
    this.#scene = this.#sceneQueue.shift();
    const { frame, log } = this.#scene;
    // A scene that clears a trick logs nothing, and an initial scene logs the whole history.
    const eventType = log.length === 1 ? frame.event.type : "no_event";
    const isPlayerTurn = frame.legal_actions.length > 0 && !this.#sceneQueue.length;
    // A card's scene is too short to read NOT_YOUR_TURN_MESSAGE in, so that notice persists.
    const shouldKeepNotice =
      this.#notice === NOT_YOUR_TURN_MESSAGE && eventType === "card_played" && !isPlayerTurn;
    if (!shouldKeepNotice) this.#notice = null;
    this.#hint = null;
    appendToLog(log);
    this.#renderScene(this.#scene);
    clearTimeout(this.#sceneTimer);
    const delayMs = (SCENE_DELAYS_MS[eventType] ?? SCENE_DELAYS_MS.default) * DELAY_MULTIPLIER;
    this.#sceneTimer = isPlayerTurn ? null : setTimeout(() => this.#advanceQueue(), delayMs);
  }

  /** Shows the first queued scene that satisfies `predicate`, or the last if none does. */
  #skipToScene(predicate) {
    const index = this.#sceneQueue.findIndex(predicate);
    const skipCount = index < 0 ? this.#sceneQueue.length - 1 : index;
    const skippedScenes = this.#sceneQueue.splice(0, skipCount);
    appendToLog(skippedScenes.flatMap((scene) => scene.log));
    this.#showNextScene();
  }

  #renderScene(scene) {
    const { frame } = scene;
    const { cards: cardNames } = this.#setting;
    findElement("#table").dataset.phase = frame.phase;
    findElement(".round").textContent = scene.round;
    const trumpIndicator = frame.turn_up
      ? createCard(frame.turn_up, cardNames)
      : frame.trump && createSuitSymbol(frame.trump);
    findElement(".trumps").replaceChildren(scene.trumps, trumpIndicator ?? "");
    if (hasWinner(scene)) renderRanking(findElement(".seats"), scene);
    else renderSeats(findElement(".seats"), scene, cardNames);
    renderControls(scene, cardNames, (action, isLegal) => this.#handleAction(action, isLegal));
    if (!scene.playing) this.#resignDialog?.close();
    this.#updateInPlace();
  }

  /** Updates the current scene without replacing any button, so none loses focus or a tap. */
  #updateInPlace() {
    if (!this.#scene) return;
    const { frame, playing } = this.#scene;
    const isSpectator = frame.seat === null;
    this.#renderStatus();
    updateControls(this.sceneAwaitingMove ? frame.legal_actions : [], {
      selectedAction: this.#pendingRequest?.action,
      hintedAction: this.#hint?.action,
    });
    findElement("#skip").hidden = playing || !this.#sceneQueue.some(hasWinner);
    findElement(".game-over").hidden =
      !hasWinner(this.#scene) || (isSpectator && !this.#newGameNotice);
    setText("#again", this.#newGameNotice ? "Join the new game" : "Play again");
    findElement("#resign").disabled =
      !playing || findElement("#table").hidden || Boolean(this.#pendingRequest?.resign);
    findElement("#hint")?.toggleAttribute("disabled", !this.sceneAwaitingMove);
    if (!isSpectator) recoverLostFocus(); // A spectator has no hand to focus.
  }

  #renderStatus() {
    const { headline, detail } = this.#scene;
    const { resign, again } = this.#pendingRequest ?? {};
    const noticeText = [this.#notice, this.#hint?.text].filter(Boolean).join(" ") || null;
    let urgentText = resign ? "Resigning…" : noticeText;
    if (this.#connectionError && this.#pendingRequest) {
      const requestName = resign ? "resignation" : again ? "request" : "move";
      urgentText = `Your ${requestName} will be sent when the connection is back.`;
    } else if (hasWinner(this.#scene) && this.#newGameNotice) {
      urgentText = `${urgentText ?? detail} ${this.#newGameNotice}`;
    }
    setText(".headline", this.#connectionError ?? headline);
    setText(".detail", urgentText ?? (this.#connectionError ? "" : detail));
    findElement(".status").classList.toggle("urgent", Boolean(urgentText));
  }
}

// A screen reader announces a live region on every assignment, even of identical text.
function setText(selector, text) {
  const element = findElement(selector);
  if (element.textContent !== text) element.textContent = text;
}

/** Appends `entries` to the log, and scrolls only if the log was already at the bottom. */
function appendToLog(entries) {
  const log = findElement(".log");
  const wasAtBottom = log.scrollHeight - log.scrollTop - log.clientHeight < 8;
  log.append(...entries.map(({ type, said }) => createElement("p", type, said)));
  if (wasAtBottom) log.scrollTop = log.scrollHeight;
}
