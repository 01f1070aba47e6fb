"""A small editor that talks to `etho lsp`. In a text, `$` marks the cursor."""

import json
import re
import subprocess
from pathlib import Path
from urllib.parse import unquote, urlparse

CAPABILITIES = {"textDocument": {"documentSymbol": {"hierarchicalDocumentSymbolSupport": True},
                                 "rename": {"prepareSupport": True}}}


class Failure(Exception):
    def __init__(self, error):
        super().__init__(error["message"])
        self.code = error["code"]


def lines_of(text):
    return re.findall(r"[^\r\n]*(?:\r\n|\r|\n|$)", text)


def position_of(text, offset):
    lines = re.split(r"\r\n|\r|\n", text[:offset].removeprefix("\ufeff"))
    return {"line": len(lines) - 1, "character": len(lines[-1].encode("utf-16-le")) // 2}


def offset_of(text, position):
    lines = lines_of(text.removeprefix("\ufeff"))
    start = lines[position["line"]].encode("utf-16-le")[:2 * position["character"]]
    before = "".join(lines[:position["line"]]) + start.decode("utf-16-le")
    return text.startswith("\ufeff") + len(before)


def covered(text, span):
    return text[offset_of(text, span["start"]):offset_of(text, span["end"])]


def applied(text, edits):
    spans = [(offset_of(text, edit["range"]["start"]), offset_of(text, edit["range"]["end"]), edit)
             for edit in edits]
    assert all(one[1] <= other[0] for one, other in zip(spans, spans[1:]))
    for start, end, edit in reversed(spans):
        text = text[:start] + edit["newText"] + text[end:]
    return text


class Client:
    def __init__(self, program, folder, *arguments):
        self.folder = folder
        self.process = subprocess.Popen([program, "lsp", *arguments], stdin=subprocess.PIPE,
                                        stdout=subprocess.PIPE)
        self.texts, self.published, self.logged, self.count = {}, {}, [], 0

    def send_bytes(self, data):
        self.process.stdin.write(data)
        self.process.stdin.flush()

    def send(self, message):
        body = message if isinstance(message, bytes) else json.dumps(message).encode()
        self.send_bytes(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))

    def receive(self):
        header = re.fullmatch(rb"Content-Length: (\d+)\r\n", self.process.stdout.readline())
        assert header and self.process.stdout.readline() == b"\r\n"
        message = json.loads(self.process.stdout.read(int(header[1])))
        assert message["jsonrpc"] == "2.0"
        if message.get("method") == "textDocument/publishDiagnostics":
            self.published[self.name_of(message["params"]["uri"])] = message["params"]
        elif "method" in message:
            self.logged.append(message["params"]["message"])
        return message

    def response(self):
        while "method" in (message := self.receive()):
            pass
        return message

    def notify(self, method, params):
        self.send({"jsonrpc": "2.0", "method": method, "params": params})

    def request(self, method, params=None):
        self.count += 1
        self.send({"jsonrpc": "2.0", "id": self.count, "method": method, "params": params})
        response = self.response()
        assert response["id"] == self.count and ("error" in response) != ("result" in response)
        if "error" in response:
            raise Failure(response["error"])
        return response["result"]

    def start(self, capabilities=CAPABILITIES):
        self.server = self.request("initialize", {"rootUri": self.folder.as_uri(),
                                                  "capabilities": capabilities})
        self.notify("initialized", {})
        return self

    def end(self):
        self.process.communicate(timeout=60)
        return self.process.returncode

    # ---- Documents ----

    def document(self, name):
        return {"uri": (self.folder / name).as_uri()}

    def name_of(self, uri):
        return Path(unquote(urlparse(uri).path)).relative_to(self.folder).as_posix()

    def text(self, name):
        if name in self.texts:
            return self.texts[name]
        return (self.folder / name).read_bytes().decode()

    def write(self, name, text):
        """Opens or changes a buffer, and gives the parameters for asking about its cursor."""
        offset, text = max(text.find("$"), 0), text.replace("$", "", 1)
        self.count += 1
        document = {**self.document(name), "version": self.count}
        if name in self.texts:
            self.notify("textDocument/didChange",
                        {"textDocument": document, "contentChanges": [{"text": text}]})
        else:
            self.notify("textDocument/didOpen",
                        {"textDocument": {**document, "languageId": "yaml", "text": text}})
        self.texts[name] = text
        return self.at(name, offset)

    def at(self, name, offset):
        return {"textDocument": self.document(name),
                "position": position_of(self.text(name), offset)}

    def close(self, name):
        self.notify("textDocument/didClose", {"textDocument": self.document(name)})
        del self.texts[name]

    def messages(self, name):
        """They are sent at the latest two requests after a change."""
        for _ in range(3):
            self.send({"jsonrpc": "2.0", "id": 0, "method": "$/nothing"})
            self.response()
        return self.published.get(name, {"diagnostics": []})["diagnostics"]

    def ask(self, method, text, name="a.yaml", **more):
        return self.request(f"textDocument/{method}", {**self.write(name, text), **more})

    def labels(self, text, name="a.yaml"):
        return [item["label"] for item in self.ask("completion", text, name)["items"]]

    def places(self, locations):
        """Each as `file:line:text`."""
        spans = [(self.name_of(place["uri"]), place["range"]) for place in locations]
        return [f"{name}:{span['start']['line'] + 1}:{covered(self.text(name), span)}"
                for name, span in spans]

    def edited(self, edit):
        return {self.name_of(uri): applied(self.text(self.name_of(uri)), edits)
                for uri, edits in edit["changes"].items()}

    def rename(self, text, new_name, name="a.yaml"):
        return self.edited(self.ask("rename", text, name, newName=new_name))
