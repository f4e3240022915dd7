// The page for a seat at server.py's table. A heartbeat detects a dead WebSocket. The page then
// reconnects, and resends every request that has had no reply.

import { StoredText } from "./storage.js";
import { Table } from "./table.js";

const NO_GAME_CLOSE_CODE = 4001;
const RECONNECT_DELAY_MS = 1000;
const NO_GAME_RECONNECT_DELAY_MS = 5000;
const HEARTBEAT_INTERVAL_MS = 5000;

const token = location.hash.slice(1); // A URL fragment never appears in an access log.
const lastGameId = new StoredText(`knockout-whist-${token.slice(0, 8)}`);
const table = new Table(sendRequest);
const pendingRequests = []; // A FIFO queue, as the server replies in request order.
let socket;
let heartbeatTimer;
let hasReceivedSincePing;
let isAuthenticated;
let pageVersion; // From the first connection, which is to the server that sent this page.

function openSocket() {
  // The URL is relative, so the table works under any path prefix of a reverse proxy.
  const url = new URL(`ws?game=${lastGameId.text ?? ""}`, location.href.replace(/^http/, "ws"));
  socket = new WebSocket(url);
  socket.onopen = () => socket.send(token);
  socket.onmessage = ({ data }) => handleMessage(JSON.parse(data));
  socket.onclose = ({ code, reason }) => {
    // The host may yet restart the server with the right database.
    if (code === NO_GAME_CLOSE_CODE) scheduleReconnect(reason, NO_GAME_RECONNECT_DELAY_MS);
    else scheduleReconnect();
  };
  hasReceivedSincePing = true;
  heartbeatTimer = setInterval(sendHeartbeat, HEARTBEAT_INTERVAL_MS);
}

// A half-open connection fires no event, and browsers do not expose WebSocket ping frames.
function sendHeartbeat() {
  if (!hasReceivedSincePing) return scheduleReconnect();
  hasReceivedSincePing = false;
  sendIfAuthenticated({ ping: true });
}

function closeSocket() {
  clearInterval(heartbeatTimer);
  isAuthenticated = false;
  socket.onopen = socket.onmessage = socket.onclose = null;
  socket.close();
}

function scheduleReconnect(reason = "No connection. Trying again…", delayMs = RECONNECT_DELAY_MS) {
  closeSocket();
  table.showConnectionError(reason);
  setTimeout(openSocket, delayMs);
}

function handleMessage(message) {
  if (message.game && message.version !== (pageVersion ??= message.version)) {
    closeSocket();
    return table.showFatalError("The game has been updated. Please reload this page.");
  }
  hasReceivedSincePing = true;
  table.handleMessage(message);
  if (message.accepted || message.error || message.rejoin) pendingRequests.shift().resolve(message);
  if (message.game) {
    isAuthenticated = true;
    // A tab that returns to its finished game must not overwrite the ID that another tab saved.
    if (String(message.game) !== lastGameId.text) lastGameId.save(String(message.game));
    pendingRequests.forEach(({ request }) => sendIfAuthenticated(request));
  } else if (message.rejoin) {
    lastGameId.save("");
    closeSocket();
    openSocket();
  }
}

function sendIfAuthenticated(request) {
  if (isAuthenticated) socket.send(JSON.stringify(request));
}

/** Sends `request`, again after each reconnection if necessary, and resolves to its reply. */
function sendRequest(request) {
  sendIfAuthenticated(request);
  return new Promise((resolve) => pendingRequests.push({ request, resolve }));
}

openSocket();
addEventListener("hashchange", () => location.reload());
