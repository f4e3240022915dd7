// The hand, the action buttons and keyboard focus. Two rules prevent an accidental move:
// - A card receives focus only when the player moves focus to it. Otherwise the controls container
//   has focus, and Enter does nothing there.
// - The second tap of a double tap is ignored, as a different button may now be at that position.

import { createButton, createCard, createSuitSymbol, findElement } from "./dom.js";

const DOUBLE_TAP_MS = 400;
// Hint, and an illegal card on the player's turn. A tap on these cannot replace any button.
const LAYOUT_PRESERVING_BUTTONS =
  '#hint, .controls:has([aria-disabled="false"]) [aria-disabled="true"]';

const getActionKey = (action) => action && (action.card ?? action.suit ?? action.type);

/** Returns the button that submits `action`, or null. */
export function findActionButton(action) {
  return findElement(`[data-action="${getActionKey(action)}"]`);
}

/**
 * Renders the scene's hand and action buttons. Every press calls `onAction(action, isLegal)`, even
 * on an illegal card, so that the library's error can explain why it is illegal.
 */
export function renderControls({ frame, hand }, cardNames, onAction) {
  function bindAction(button, action) {
    button.dataset.action = getActionKey(action);
    button.onclick = () => {
      focusControls();
      onAction(action, button.ariaDisabled === "false");
    };
    return button;
  }

  const cardButtons = hand.map((card) =>
    bindAction(createCard(card, cardNames, "button"), { type: "play", card }),
  );
  const choiceButtons = frame.legal_actions
    .filter((action) => !action.card)
    .map((action) => {
      const button = createButton("choice", action.suit && createSuitSymbol(action.suit));
      button.append(action.suit ?? "Pass");
      return bindAction(button, action);
    });
  findElement(".hand").replaceChildren(...cardButtons);
  findElement(".hand").style.setProperty("--cards-per-row", frame.hand_size === 8 ? 8 : 7);
  findElement(".actions").replaceChildren(...choiceButtons);
}

/** Enables the buttons for `legalActions`, and highlights `selectedAction` and `hintedAction`. */
export function updateControls(legalActions, { selectedAction, hintedAction }) {
  const legalKeys = legalActions.map(getActionKey);
  for (const button of document.querySelectorAll("[data-action]")) {
    const key = button.dataset.action;
    button.ariaDisabled = String(!legalKeys.includes(key));
    button.classList.toggle("selected", key === getActionKey(selectedAction));
    button.classList.toggle("hinted", key === getActionKey(hintedAction));
  }
}

/** Moves focus to the controls container, where Enter does nothing. */
export function focusControls() {
  findElement(".controls").focus({ preventScroll: true });
}

const isRendered = (element) => element.getClientRects().length > 0;

/** Focuses the controls container if the focused element was removed, disabled or hidden. */
export function recoverLostFocus() {
  const { activeElement } = document;
  if (activeElement === document.body || activeElement.disabled || !isRendered(activeElement)) {
    focusControls();
  }
}

/** Calls `handler` when `key` is pressed without a modifier, unless a dialog is open. */
export function addKeyboardShortcut(key, handler) {
  addEventListener("keydown", (event) => {
    const hasModifier = event.ctrlKey || event.metaKey || event.altKey;
    if (event.key.toLowerCase() !== key.toLowerCase() || hasModifier) return;
    if (findElement("dialog[open]")) return;
    event.preventDefault();
    handler();
  });
}

/** Moves focus by `offset` through the enabled buttons, wrapping at either end. */
function moveFocus(offset) {
  const enabledButtons = document.querySelectorAll('.controls button:not([aria-disabled="true"])');
  const buttons = [...enabledButtons].filter(isRendered);
  const index = buttons.indexOf(document.activeElement);
  if (index >= 0) buttons.at((index + offset) % buttons.length).focus();
  else (findElement(".hinted") ?? buttons.at(offset > 0 ? 0 : -1))?.focus();
}

addKeyboardShortcut("ArrowLeft", () => moveFocus(-1));
addKeyboardShortcut("ArrowRight", () => moveFocus(1));
// With no button focused, Space would scroll the table out of the viewport.
addEventListener("keydown", (event) => {
  if (event.key === " " && event.target.matches("body, .controls")) event.preventDefault();
});

let lastTapTime = 0;
addEventListener(
  "click",
  (event) => {
    if (event.detail === 0) return; // The click came from the keyboard or a screen reader.
    // Throttle, not debounce: if an ignored tap reset the time, rapid taps would all be ignored.
    const button = event.target.closest("button");
    if (!button) return;
    if (Math.abs(Date.now() - lastTapTime) < DOUBLE_TAP_MS) event.stopPropagation();
    else if (!button.matches(LAYOUT_PRESERVING_BUTTONS)) lastTapTime = Date.now();
  },
  { capture: true },
);
