"""Who may ask, what is written, and what is not."""

import json
import os
import re
import time
from pathlib import Path

import pytest

TEXT = "states:\n  a: {}\n"
ADD = [{"verb": "set", "at": [0, "states"], "key": "b", "value": {}}]


def test_it_answers_only_its_owner(serve):
    server = serve(TEXT)
    server.ask("look")
    secret, host = server.url.path, server.url.netloc
    assert re.fullmatch("/[0-9a-f]{32}/", secret) and secret != serve(TEXT).url.path
    body = json.dumps({"version": server.version, "steps": ADD})
    wrong = secret[:-2] + ("0" if secret[-2] != "0" else "1") + "/"
    for path, headers in [("/", {}), ("/edit", {}), (secret[:-1], {}), (wrong + "edit", {}),
                          (secret + "edit", {"Host": f"example.test:{server.url.port}"}),
                          (secret + "edit", {"Origin": "http://example.test"}),
                          (secret + "edit", {"Origin": f"http://{host}.example.test"}),
                          (secret + "edit", {"Origin": "null"})]:
        assert [server.request(method, path, body, **headers)[0]
                for method in ("GET", "POST")] == [403, 403]
    assert server.text() == TEXT
    assert server.request("POST", secret + "edit", body, Origin=f"http://{host}")[0] == 200
    assert server.text() == TEXT + "  b: {}\n"


@pytest.mark.skipif(not Path("/proc/net/tcp").exists(), reason="it reads Linux's list of sockets")
def test_it_listens_only_on_the_loopback_address(serve):
    server = serve(TEXT)
    own = {os.readlink(link) for link in Path(f"/proc/{server.process.pid}/fd").iterdir()}
    rows = [line.split() for table in Path("/proc/net").glob("tcp*")
            for line in table.read_text().splitlines()[1:]]
    assert [row[1] for row in rows if f"socket:[{row[9]}]" in own] == [
        f"0100007F:{server.url.port:04X}"]


def test_bad_requests(etho, serve):
    server = serve(TEXT)
    other = etho.write("other.js", "secret")
    secret = server.url.path
    for name in "a.yaml", "other.js", "../other.js", str(other), "c/agent.c.j2":
        assert server.request("GET", secret + name)[0] == 404
    for verb, body in ("edit", "{"), ("edit", "[]"), ("edit", b"\xff"), ("nothing", "{}"):
        assert server.request("POST", secret + verb, body)[0] == 400
    assert server.request("POST", secret + "edit", Content_Length=str(5 << 20))[0] == 413
    with pytest.raises(OSError):
        server.request("POST", secret + "edit", iter([b" " * (1 << 20)] * 64))
    server.ask("look")
    odd = [None, -1, 7, "", "other.js", [], [7], [0, 9], [0, "states", "a", "b"], [0, None], {}]
    for verb in "add", "set", "move", "wrap", "rename", "remove", "fix", 3:
        for value in odd:
            step = {"verb": verb, "at": value, "source": value, "message": value}
            assert "refusal" in server.ask("edit", steps=[step])
    for verb in "complete", "preview", "scenario", "follow", "undo", "redo", "stop":
        for value in odd:
            server.ask(verb, steps=value, at=value, length=value)
    assert server.text() == TEXT
    assert sorted(os.listdir(etho.folder)) == [".temporary", "a.yaml", "other.js"]


def test_scenarios_without_a_title_are_numbered(etho, serve):
    server = serve(TEXT)
    server.ask("look")
    for _ in range(2):
        assert "refusal" not in server.ask("scenario", title="", steps=[{"run": "1s"}])
    assert "ok   a.test.yaml: as played 2" in etho.output("test", "a.test.yaml")


def test_an_edit_against_older_text_is_not_written(etho, serve):
    server = serve(TEXT)
    server.ask("look")
    etho.write("a.yaml", TEXT + "# newer\n")
    assert "changed on disk" in server.ask("edit", steps=ADD)["refusal"]
    assert server.text() == TEXT + "# newer\n"


def test_a_gesture_is_whole_or_absent(serve):
    server = serve(TEXT)
    server.ask("look")
    assert "refusal" in server.ask("edit", steps=[*ADD, {"verb": "remove", "at": [0, "x"]}])
    assert server.text() == TEXT


def test_a_file_keeps_its_form_its_link_and_its_permissions(etho, serve):
    real = etho.write("real/a.yaml", "\ufeff" + TEXT.replace("\n", "\r\n"))
    real.chmod(0o640)
    (etho.folder / "a.yaml").symlink_to(real)
    server = serve(None)
    server.ask("look")
    server.ask("edit", steps=ADD)
    assert real.read_bytes().decode() == "\ufeffstates:\r\n  a: {}\r\n  b: {}\r\n"
    assert real.stat().st_mode & 0o777 == 0o640 and server.path.is_symlink()


def test_utf16_is_shown_but_not_rewritten(serve):
    server = serve(TEXT.encode("utf-16"))
    assert server.ask("look")["view"]["diagram"]
    assert "UTF-8" in server.ask("edit", steps=ADD)["refusal"]
    assert server.path.read_bytes() == TEXT.encode("utf-16")


def test_undo_goes_all_the_way_back(serve):
    server = serve("tree: {wait: 0s}\n")
    server.ask("look")
    for seconds in range(1, 301):
        step = {"verb": "set", "at": [0, "tree", "wait"], "value": f"{seconds}s"}
        server.ask("edit", steps=[step])
    for seconds in reversed(range(300)):
        server.ask("undo")
        assert server.text() == f"tree: {{wait: {seconds}s}}\n"


def test_a_file_that_goes_and_comes_back(etho, serve):
    server = serve(TEXT)
    diagram = server.ask("look")["view"]["diagram"]
    server.path.unlink()
    view = server.ask("look")["view"]
    assert view["diagram"] == diagram and "cannot read" in view["messages"][0]["text"]
    etho.write("a.yaml", TEXT)
    assert server.ask("look")["view"]["messages"] == []


def test_the_browser_gets_the_address_in_a_private_file_and_nothing_is_left(etho, serve):
    opener = etho.write("opener", '#!/bin/sh\necho "$1" > part && mv part argument\n')
    opener.chmod(0o755)
    server = serve(TEXT, env={"BROWSER": str(opener)})
    deadline = time.monotonic() + 60
    while not (etho.folder / "argument").exists() and time.monotonic() < deadline:
        time.sleep(0.02)
    door = Path((etho.folder / "argument").read_text().strip())
    assert server.address in door.read_text() and door.parent.stat().st_mode & 0o077 == 0
    server.process.terminate()
    server.process.wait()
    assert list(server.temporary.iterdir()) == []
