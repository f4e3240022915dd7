// The review dialog for a finished solo game.

import { createCard, createElement, createList, openDialog } from "./dom.js";
import { PythonWorker } from "./python.js";

/** Opens a dialog that lists the player's mistakes in `savedGame`. */
export async function showReview(savedGame) {
  const summary = createElement("p", "", "Thinking about your moves. This can take a minute…");
  summary.append(createElement("progress", ""));
  summary.role = "status";
  const dialog = openDialog("Your game", [summary], "Close");
  // A separate worker can be terminated, so the review never blocks the next game.
  const worker = new PythonWorker();
  dialog.addEventListener("close", () => worker.terminate());
  try {
    const review = await worker.sendRequest({ review: true, saved: savedGame });
    summary.textContent = review.summary;
    summary.after(...review.mistakes.map((mistake) => createMistakeSection(mistake, review.cards)));
  } catch {
    summary.textContent = "The review could not be loaded. Check your connection, and try again.";
  }
  worker.terminate();
}

/** Returns the section for `mistake`, which is an entry from review.py. */
function createMistakeSection(mistake, cardNames) {
  const { title, trick, hand, facts, action, better, verdict, reason } = mistake;

  function createCardRow(label, cards) {
    if (!cards.length) return null;
    const slots = cards.map((card) => {
      const badgeText = { [action.card]: "yours", [better.card]: "better" }[card];
      const badge = badgeText && createElement("span", `badge ${badgeText}`, badgeText);
      return createElement("div", "slot", createCard(card, cardNames), badge);
    });
    return createElement("div", "cards", createElement("small", "", label), ...slots);
  }

  return createElement(
    "section",
    "mistake",
    createElement("h3", "", title),
    createCardRow("On the table", trick),
    createCardRow("Your hand", hand),
    createList(facts),
    createElement("p", "", createElement("b", "", verdict), ` ${reason}`),
  );
}
