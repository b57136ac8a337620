"""The serve loop, on streams in memory."""

import io
import tracemalloc

import pytest

from gamedp.errors import InputError
from gamedp.registry import MAX_INPUT_BYTES
from gamedp.serve import serve

GREETING = b"conform 1\n"
REQUEST, REPLY = b"predict-diff 4\n1 -7", b"0 3 0\n-7\n"


class Client(io.RawIOBase):
    """Sends a piece for each read, and notes what had been flushed to it by then."""

    def __init__(self, *pieces):
        self.pieces = list(pieces)
        self.received = io.BytesIO()
        self.replies = io.BufferedWriter(self.received)
        self.flushed_before_read = []

    def readinto(self, buffer):
        self.flushed_before_read.append(self.received.getvalue())
        piece = self.pieces.pop(0) if self.pieces else b""
        buffer[: len(piece)] = piece
        return len(piece)

    def run_server(self):
        serve(self, self.replies)
        return self.received.getvalue()


def error_reply(message):
    return b"2 0 %d\n%s" % (len(message), message)


def test_no_requests():
    assert Client().run_server() == GREETING


def test_replies_come_in_order_and_errors_do_not_end_the_loop():
    assert Client(REQUEST + b"n\xffpe 2\n1\n" + b"coins-line-1 0\n" + REQUEST).run_server() == (
        GREETING
        + REPLY
        + error_reply(b'error: task: expected a known task, found "n\\xffpe"\n')
        + error_reply(b"error: n: expected an integer, found end of input\n")
        + REPLY
    )


@pytest.mark.parametrize("cut", range(1, len(REQUEST)))
def test_replies_are_flushed_before_every_read(cut):
    client = Client(REQUEST + REQUEST[:cut], REQUEST[cut:])
    client.run_server()
    assert client.flushed_before_read == [GREETING, GREETING + REPLY, GREETING + REPLY * 2]


def test_an_oversized_input_is_discarded_without_being_held():
    block = b" " * 4096
    header = b"predict-diff %d\n" % (MAX_INPUT_BYTES + 1)
    client = Client(header, *[block] * (MAX_INPUT_BYTES // len(block)), b" " + REQUEST)
    tracemalloc.start()
    replies = client.run_server()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    message = b"error: input: expected at most 67108864 bytes, found more\n"
    assert replies == GREETING + error_reply(message) + REPLY
    assert peak < MAX_INPUT_BYTES // 8


@pytest.mark.parametrize(
    "broken",
    [
        b"\n",
        b"predict-diff\n",
        b"predict-diff \n",
        b"predict-diff 00",
        b"predict-diff -1\n",
        b"predict-diff 1_0\n",
        b"predict-diff 0\r\n",
        b"predict-diff 5\n1 1",
        b"predict-diff 99999999999999999999999\n1 1",
        pytest.param(b"x " + b"9" * 5000 + b"\n", id="endless-header"),
    ],
)
def test_a_broken_request_ends_the_loop(broken):
    with pytest.raises(InputError, match=r"^error: request: "):
        Client(REQUEST + broken).run_server()
