// The seats and their cards, or the ranking once the game is over.

import { createCard, createElement } from "./dom.js";

/** Replaces the children of `container` with the seats of `scene`. */
export function renderSeats(container, scene, cardNames) {
  const { frame } = scene;
  const { players } = frame;
  const rowCount = Math.floor(players / 2) + 1;
  container.style.setProperty("--row-count", rowCount);
  container.replaceChildren(
    ...scene.seats.map((_, offset) => {
      // Clockwise from the viewer at the bottom: up the left column and down the right.
      const element = createSeat(((frame.seat ?? 0) + offset) % players, scene, cardNames);
      element.style.gridRow = rowCount - Math.min(offset, players - offset);
      const isAloneInRow = offset === 0 || offset * 2 === players;
      const side = offset * 2 < players ? "left" : "right";
      element.classList.add(isAloneInRow ? "middle" : side);
      return element;
    }),
  );
}

/** Returns the element for `seat`: its nameplate, and its card in the trick or the cut. */
function createSeat(seat, { frame, seats }, cardNames) {
  const { name, standing, tags, passed } = seats[seat];
  const isCutting = frame.cut.length > 0;
  const play = (isCutting ? frame.cut : frame.trick).findLast((entry) => entry.seat === seat);
  const card = play && createCard(play.card, cardNames);
  if (card && frame.statuses[seat] === "out") card.ariaLabel += ", which can't win";
  const slot = createElement("div", "slot", card);
  if (passed) slot.append(createElement("span", "badge", "pass"));
  if (play && play === frame.trick[0]) slot.append(createElement("span", "badge", "led"));

  const standingLabel = createElement("span", "standing", standing);
  const tagLabels = tags.map((tag) => createElement("span", "tag", tag));
  const details = createElement("div", "seat-details", standingLabel, ...tagLabels);
  const nameplate = createElement("div", "nameplate", createElement("div", "name", name), details);
  nameplate.style.setProperty("--line-length", estimateLineLength(name));
  const element = createElement("div", `seat ${frame.statuses[seat]}`, nameplate, slot);
  const hasWonCut =
    isCutting && frame.event.type === "chooser_decided" && seat === frame.event.seat;
  element.classList.toggle("winning", hasWonCut || seat === frame.winning_seat);
  element.classList.toggle("active", seat === frame.to_act);
  element.classList.toggle("viewer", seat === frame.seat);
  return element;
}

/** Returns the characters per line that fit `name` on two lines without breaking a word. */
function estimateLineLength(name) {
  return Math.max(name.length * 0.7, ...name.split(" ").map((word) => word.length));
}

/** Replaces the children of `container` with the scene's seats, sorted by finishing place. */
export function renderRanking(container, { frame, seats }) {
  const rankedSeats = [...seats.keys()].sort((a, b) => frame.places[a] - frame.places[b]);
  const rows = rankedSeats.map((seat) =>
    createElement(
      "li",
      seat === frame.seat ? "viewer" : "",
      createElement("span", "standing", seats[seat].standing),
      createElement("span", "name", seats[seat].name),
      seats[seat].tags.includes("resigned") && createElement("small", "", "resigned"),
    ),
  );
  container.replaceChildren(createElement("ol", "ranking", ...rows));
}
