"""Loopback proxies between a browser and the example server."""

import contextlib
import re
import select
import shutil
import socket
import socketserver
import subprocess
import threading
import time

from support import ROOT

NGINX_PATH = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")


class TcpRelay(socketserver.ThreadingTCPServer):
    """A TCP proxy to `target_port` that can drop traffic, to simulate half-open connections."""

    daemon_threads = True

    def __init__(self, target_port):
        super().__init__(("127.0.0.1", 0), None)
        self.target_port = target_port
        self.port = self.server_address[1]
        self.is_dropping = threading.Event()
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def __exit__(self, *exc_info):
        self.shutdown()
        super().__exit__(*exc_info)

    def drop_traffic(self):
        self.is_dropping.set()

    def accept_new_connections(self):
        """Relay new connections again. Existing connections continue to drop traffic."""
        self.is_dropping = threading.Event()

    def finish_request(self, client_socket, _):
        is_dropping = self.is_dropping
        if is_dropping.is_set():
            return
        with (
            contextlib.suppress(OSError),
            socket.create_connection(("127.0.0.1", self.target_port)) as upstream_socket,
        ):
            while True:
                for source in select.select([client_socket, upstream_socket], [], [])[0]:
                    if not (data := source.recv(65536)):
                        return
                    if not is_dropping.is_set():
                        destination = upstream_socket if source is client_socket else client_socket
                        destination.sendall(data)


@contextlib.contextmanager
def run_reverse_proxy(upstream_url, prefix_directory):
    """Run nginx with the manual's configuration, and yield the proxied URL of `upstream_url`."""
    manual = (ROOT / "docs/how-to/browser.md").read_text("utf-8")
    location = re.search(r"```nginx\n(.*?)```", manual, re.DOTALL)[1]
    with socket.create_server(("127.0.0.1", 0)) as port_probe:
        port = port_probe.getsockname()[1]
    temp_path_types = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
    (prefix_directory / "nginx.conf").write_text(f"""
        daemon off; master_process off; pid nginx.pid;
        events {{}}
        http {{
            access_log access.log;
            {" ".join(f"{path_type}_temp_path {path_type};" for path_type in temp_path_types)}
            server {{
                listen 127.0.0.1:{port};
                {location.replace("http://127.0.0.1:8765/", upstream_url)}
            }}
        }}""")
    with subprocess.Popen(
        [NGINX_PATH, "-p", prefix_directory, "-c", "nginx.conf", "-e", "stderr"]
    ) as process:
        try:
            while not (prefix_directory / "nginx.pid").exists():  # Written after binding.
                assert process.poll() is None
                time.sleep(0.02)
            yield f"http://127.0.0.1:{port}/whist/"
        finally:
            process.kill()
