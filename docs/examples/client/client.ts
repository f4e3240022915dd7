// A client for ../service, which Node.js 26 can import directly.
// `npm install && npm run build` generates whist.d.ts, and compiles this for browsers.

import type { Card, Event, Frame, Move, Phase, Rules, Status } from "./whist.js";

export class Client {
  /** The last frame received, which is the only game state that a client needs. */
  frame?: Frame;
  readonly gameUrl: string;
  readonly token?: string;

  /** A client without a `token` is a spectator. */
  constructor(gameUrl: string, token?: string) {
    this.gameUrl = gameUrl;
    this.token = token;
  }

  /** Create a game at `serviceUrl`, and return a client for each seat. */
  static async createGame(
    serviceUrl: string,
    players: number,
    rules: Rules = {},
  ): Promise<Client[]> {
    type CreatedGame = { game: string; tokens: string[] };
    const url = `${serviceUrl}/games`;
    const { game, tokens } = await fetchJson<CreatedGame>(url, { players, rules });
    return tokens.map((token) => new Client(`${serviceUrl}/games/${game}`, token));
  }

  /** Return the frames that this client has not yet received. */
  fetchNewFrames(): Promise<Frame[]> {
    return this.requestFrames(this.frame ? `frames?since=${this.frame.move_number}` : "frames");
  }

  /** Submit `action`, and return the new frames. If `frame` is stale, only resigning is valid. */
  submitMove(action: Move): Promise<Frame[]> {
    return this.requestFrames("moves", { move_number: this.frame?.move_number, action });
  }

  private async requestFrames(path: string, body?: object): Promise<Frame[]> {
    const frames = await fetchJson<Frame[]>(`${this.gameUrl}/${path}`, body, this.token);
    this.frame = frames.at(-1) ?? this.frame;
    return frames;
  }
}

/** POST `body` to `url`, or GET without one, and return the reply. Throws on an HTTP error. */
async function fetchJson<Reply>(url: string, body?: object, token?: string): Promise<Reply> {
  const headers = new Headers({ "Content-Type": "application/json" });
  if (token) headers.set("Authorization", `Bearer ${token}`);
  const method = body ? "POST" : "GET";
  const response = await fetch(url, { method, headers, body: JSON.stringify(body) });
  if (!response.ok) throw new Error(`${response.status}: ${await response.text()}`);
  return response.json();
}

export function listPlayableCards(frame: Frame): Card[] {
  return frame.legal_actions.flatMap((action) => (action.type === "play" ? [action.card] : []));
}

// A `Record` or a `switch` over a generated union stops compiling when the format gains a member.
const PHASE_LABELS: Record<Phase, string> = {
  choosing_trump: "naming trumps",
  playing: "playing",
  over: "game over",
};
const STATUS_SUFFIXES: Record<Status, string> = { in: "", dog: " (dog)", out: " (out)" };

export function formatScoreboard(frame: Frame): string {
  const scores = frame.statuses.map(
    (status, seat) => `${frame.tricks_won[seat]}${STATUS_SUFFIXES[status]}`,
  );
  return `Round ${frame.round_number}, ${PHASE_LABELS[frame.phase]}. Tricks: ${scores.join(", ")}`;
}

export function describeEvent(event: Event): string {
  switch (event.type) {
    case "round_dealt":
      return `Seat ${event.dealer} deals ${event.hand_size} each.`;
    case "trump_chosen":
      return `Seat ${event.seat} names ${event.suit}.`;
    case "card_played":
      return `Seat ${event.seat} plays ${event.card}.`;
    case "passed":
      return `Seat ${event.seat} passes.`;
    case "trick_won":
      return `Seat ${event.seat} takes ${event.plays.map((play) => play.card).join(" ")}.`;
    case "round_ended":
      return `Round ${event.round_number} is over.`;
    case "knocked_out":
      return `Seat ${event.seat} is out.`;
    case "resigned":
      return `Seat ${event.seat} resigns.`;
    case "spare_life_used":
      return `Seat ${event.seat} uses a spare life.`;
    case "dogs_life_granted":
      return `Seat ${event.seat} gets a dog's life.`;
    case "dog_back_in":
      return `Seat ${event.seat} is back in.`;
    case "card_cut":
      return `Seat ${event.seat} cuts ${event.card}.`;
    case "chooser_decided":
      return `Seat ${event.seat} will name trumps.`;
    case "game_won":
      return `Seat ${event.seat} wins.`;
  }
}

// @ts-expect-error A card that doesn't exist is a compile error.
"1H" satisfies Card;
