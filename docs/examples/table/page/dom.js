// DOM helpers shared by every module of the page.

const SUIT_SYMBOLS = { C: "♣", D: "♦", H: "♥", S: "♠" };

export const findElement = (selector) => document.querySelector(selector);

/**
 * Returns a `tag` element that contains the truthy `children`. Strings become text nodes, so a
 * player's name cannot inject HTML.
 */
export function createElement(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children.filter(Boolean));
  return element;
}

/** Returns a button that displays `label` and calls `onclick`. */
export function createButton(className, label, onclick) {
  return Object.assign(createElement("button", className, label), { type: "button", onclick });
}

/** Returns the symbol element for `suit`, which is a letter ("H") or a name ("hearts"). */
export function createSuitSymbol(suit) {
  const letter = suit[0].toUpperCase();
  // The variation selector U+FE0E stops phones from rendering the symbol as an emoji.
  const symbol = createElement("span", `pip suit-${letter}`, `${SUIT_SYMBOLS[letter]}\ufe0e`);
  symbol.ariaHidden = "true";
  return symbol;
}

/** Returns a `tag` element for `card`, such as "QS", with its ARIA label from `cardNames`. */
export function createCard(card, cardNames, tag = "div") {
  const [rank, suit] = card;
  const rankLabel = createElement("span", `rank suit-${suit}`, rank === "T" ? "10" : rank);
  const element = createElement(tag, "card", rankLabel, createSuitSymbol(suit));
  if (tag === "div") element.role = "img";
  element.ariaLabel = cardNames[card];
  return element;
}

/** Returns an unordered list with an item for each of `lines`. */
export function createList(lines) {
  return createElement("ul", "", ...lines.map((line) => createElement("li", "", line)));
}

/**
 * Opens and returns a modal dialog, which is removed when it closes. `content` scrolls above a
 * fixed footer that contains `footerElements` and a button labelled `closeLabel`.
 */
export function openDialog(title, content, closeLabel, ...footerElements) {
  // The heading has the initial focus, so a repeated Enter does not activate a button.
  const heading = Object.assign(createElement("h2", "", title), { tabIndex: -1, autofocus: true });
  const body = createElement("div", "content", heading, ...content);
  const closeButton = createButton("", closeLabel, () => dialog.close());
  const footer = createElement("footer", "", ...footerElements, closeButton);
  const dialog = createElement("dialog", "", body, footer);
  dialog.ariaLabel = title;
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}
