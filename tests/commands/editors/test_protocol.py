"""The server's life, malformed messages, and what it costs."""

import os
import random
import re
from pathlib import Path

import pytest

from .client import Client, Failure, position_of
from .styles import SHIPPED

VILLAGER = (SHIPPED[0].parent / "villager.yaml").read_text(encoding="utf-8")
DAMAGE = [*"{}[]:,'\"#&*|>-?!.(\\\n\t\0😀", "", "&a ", "*a", "<<: ", "---\n"]
ASKED = ["completion", "hover", "definition", "references", "prepareRename", "rename", "codeAction",
         "documentSymbol"]


def code_of(editor, method, params=None):
    with pytest.raises(Failure) as failure:
        editor.request(method, params)
    return failure.value.code


def test_the_order_of_its_life(etho):
    editor = Client(etho.path, etho.folder)
    editor.write("a.yaml", "dropped: before initialize")
    assert code_of(editor, "shutdown") == -32002
    editor.start()
    assert editor.messages("a.yaml") == []
    assert code_of(editor, "initialize", {}) == -32600
    assert code_of(editor, "textDocument/moniker") == -32601
    editor.notify("$/cancelRequest", {"id": 1})
    assert editor.request("shutdown") is None
    assert code_of(editor, "textDocument/hover") == -32600
    editor.notify("exit", None)
    assert editor.end() == 0


@pytest.mark.parametrize("last", [b"", b"Content-Length: 99\r\n\r\n{",
                                  b'Content-Length: 17\r\n\r\n{"method":"exit"}'])
def test_it_fails_if_it_ends_without_shutdown(etho, last):
    editor = Client(etho.path, etho.folder).start()
    editor.send_bytes(last)
    assert editor.end() == 1


@pytest.mark.parametrize("body, code", [
    (b"", -32700), (b"{", -32700), (b'{"a": "\xff"}', -32700), (b"[" * 100000, -32700),
    (b"[]", -32600), (b"7", -32600), (b'{"id": 1}', -32600), (b'{"id": 1, "method": 2}', -32600),
    (b'{"id": {}, "method": "shutdown"}', -32600),
    (b'{"id": "x", "method": "textDocument/hover", "params": 3}', -32602),
], ids=lambda value: str(value)[:30])
def test_a_malformed_message_gets_an_error(editor, body, code):
    editor.send(body)
    assert editor.response()["error"]["code"] == code


@pytest.mark.parametrize("data", [
    b"Content-Type: x\r\n\r\n", b"Content-Length: -1\r\n\r\n{}", b"Content-Length: many\r\n\r\n{}",
    b"Content-Length: 99999999999999999999\r\n\r\n", b"Content-Length: 1\r\n\r\n{" + b"x" * 999])
def test_it_finds_the_message_after_a_malformed_header(editor, data):
    editor.send_bytes(data)
    assert editor.response()["error"]["code"] == -32700
    assert editor.labels("$")


def test_wrong_parameters(editor):
    where = editor.write("a.yaml", "enter: go")
    for position in None, {"line": -1, "character": 0}, {"line": "0", "character": 0}:
        assert code_of(editor, "textDocument/hover", {**where, "position": position}) == -32602
    unknown = {**where, "textDocument": editor.document("b")}
    assert code_of(editor, "textDocument/hover", unknown) == -32602
    assert code_of(editor, "textDocument/rename", where) == -32602
    assert code_of(editor, "textDocument/codeAction", where) == -32602
    editor.notify("textDocument/didChange", {**where, "contentChanges": [{"text": 1}]})
    editor.notify("textDocument/didOpen", {})
    far = {**where, "position": {"line": 0, "character": 2**31 - 1}}
    assert "action go" in editor.request("textDocument/hover", far)["contents"]["value"]
    assert len(editor.logged) == 2


@pytest.mark.parametrize("path", SHIPPED[::1 if os.environ.get("ETHO_LONG") else 4],
                         ids=lambda p: p.name)
def test_any_request_on_damaged_text_is_answered(etho, path):
    editor = Client(etho.path, SHIPPED[0].parent).start()
    name, draws = path.relative_to(editor.folder).as_posix(), random.Random(path.name)
    whole = editor.text(name)
    for _ in range(100 if os.environ.get("ETHO_LONG") else 60):
        text, start = whole, 0
        for _ in range(draws.randint(1, 3)):
            start = draws.randrange(len(text))
            text = text[:start] + draws.choice(DAMAGE) + text[start + draws.choice([0, 1, 5, 80]):]
        editor.write(name, text)
        where = editor.at(name, start)
        span = {"start": position_of(text, 0), "end": where["position"]}
        for method in ASKED:
            try:
                editor.request(f"textDocument/{method}", {**where, "newName": "x", "range": span})
            except Failure as failure:
                assert (method, failure.code) == ("rename", -32803)
    editor.request("shutdown")
    assert editor.end() == 0


@pytest.mark.skipif(not Path("/proc/self/maps").exists(), reason="it reads Linux's figures")
def test_its_memory_does_not_grow(editor):
    def kilobytes():
        return int(re.search(r"VmRSS:\s*(\d+)", (process / "status").read_text())[1])

    process = Path(f"/proc/{editor.process.pid}")
    where = editor.write("a.yaml", VILLAGER.replace("when: ", "when: $", 1))
    editor.messages("a.yaml")
    if "asan" in (process / "maps").read_text():
        pytest.skip("the sanitizer holds freed memory back, and finds leaks itself")
    sizes = []
    for count in range(10000 if os.environ.get("ETHO_LONG") else 1000):
        end = {**where["position"], "character": where["position"]["character"] + count % 2}
        change = {"range": {"start": where["position"], "end": end},
                  "text": "" if count % 2 else "x{ "[count % 3]}
        editor.notify("textDocument/didChange", {**where, "contentChanges": [change]})
        editor.request(f"textDocument/{ASKED[count % 5]}", where)
        sizes.append(kilobytes())
    assert max(sizes[-300:]) <= max(sizes[:300]) + 512
