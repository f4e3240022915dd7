"""The TypeScript client, run by Node.js without a build step, against the example service."""

import http.server
import runpy
import subprocess
import threading

from fastapi.testclient import TestClient
from support import ROOT

EXAMPLES_DIRECTORY = ROOT / "docs" / "examples"
PLAY_GAME_SCRIPT = """
import { Client, describeEvent } from "./client.ts";

const players = await Client.createGame(process.argv[1], 2, { first_hand_size: 2 });
const spectator = new Client(players[0].gameUrl);
while (true) {
  for (const { event } of await spectator.fetchNewFrames()) console.log(describeEvent(event));
  const player = players[spectator.frame.to_act];
  if (!player) break;
  await player.fetchNewFrames();
  await player.submitMove(player.frame.legal_actions[0]);
}
"""


def test_client_plays_a_game_without_being_compiled(tmp_path, monkeypatch):
    monkeypatch.setenv("WHIST_DATABASE", str(tmp_path / "games.sqlite"))
    app = runpy.run_path(str(EXAMPLES_DIRECTORY / "service" / "service.py"))["app"]

    class ServiceRequestHandler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            response = service.request(
                self.command, self.path, content=body, headers=dict(self.headers)
            )
            self.send_response(response.status_code)
            self.end_headers()
            self.wfile.write(response.content)

        do_POST = do_GET

    with (
        TestClient(app) as service,
        http.server.HTTPServer(("127.0.0.1", 0), ServiceRequestHandler) as server,
    ):
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        service_url = f"http://127.0.0.1:{server.server_port}"
        result = subprocess.run(
            ["node", "--input-type=module", "--eval", PLAY_GAME_SCRIPT, service_url],
            cwd=EXAMPLES_DIRECTORY / "client",
            capture_output=True,
            text=True,
            timeout=60,
        )
        server.shutdown()
    assert result.returncode == 0, result.stderr
    assert result.stdout.startswith("Seat 1 deals 2 each.\n")
    assert result.stdout.endswith(" wins.\n")
