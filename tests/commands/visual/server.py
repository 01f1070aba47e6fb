"""`etho edit` on a port of its own."""

import http.client
import json
import os
import signal
import subprocess
from urllib.parse import urlparse


class Server:
    def __init__(self, etho, name, *arguments, env=None):
        self.path = etho.folder / name
        self.temporary = etho.folder / ".temporary"
        self.temporary.mkdir(exist_ok=True)
        self.process = subprocess.Popen(
            [etho.path, "edit", name, *arguments, *["--no-open"] * (env is None)], cwd=etho.folder,
            stdout=subprocess.PIPE, text=True,
            env={**os.environ, "TMPDIR": str(self.temporary), **(env or {})})
        self.address = self.process.stdout.readline().strip()
        self.url = urlparse(self.address)
        assert self.url.hostname == "127.0.0.1"
        self.version = 0

    def request(self, method, path, body=None, **headers):
        connection = http.client.HTTPConnection("127.0.0.1", self.url.port, timeout=120)
        try:
            connection.request(method, path, body,
                               {name.replace("_", "-"): text for name, text in headers.items()})
            response = connection.getresponse()
            return response.status, response.read()
        finally:
            connection.close()

    def ask(self, verb, **body):
        status, text = self.request("POST", self.url.path + verb,
                                    json.dumps({"version": self.version, **body}))
        assert status == 200
        answer = json.loads(text)
        self.version = answer.get("view", {}).get("version", self.version)
        return answer

    def text(self):
        return self.path.read_bytes().decode()

    def end(self):
        if self.process.poll() is None:
            self.process.terminate()
        self.process.communicate(timeout=60)
        assert self.process.returncode == -signal.SIGTERM
