"""Definitions in which «these» mark the token that a message must point at."""


def assert_marked(get_messages, marked, code, advice):
    before, token, after = marked.replace("»", "«").split("«")
    messages = get_messages(before + token + after)
    assert [message["code"] for message in messages] == [code], messages
    message, lines = messages[0], before.split("\n")
    column = len(lines[-1]) + 1
    assert (message["line"], message["column"], message["end_column"]) == (
        len(lines), column, column + len(token)), message
    notes = [note["message"] for note in message["notes"]]
    assert advice in "\n".join([message["message"], message["help"] or "", *notes]), message
