"""Speaks to a language server as an editor does."""

import json
import queue
import re
import subprocess
import tempfile
import threading
from pathlib import Path
from typing import Any
from urllib.parse import urlparse
from urllib.request import url2pathname

Json = Any

PATIENCE_SECONDS = 300
INTERNAL_ERROR = -32603
LINE_BREAK = re.compile(r"\r\n|\r|\n")


class Failure(Exception):
    """The server has panicked, hung or ended."""


class Refusal(Exception):
    """The server has answered with an ordinary error."""


def position(text: str, offset: int) -> Json:
    """The protocol's position of `text[offset]`."""
    lines = LINE_BREAK.split(text[:offset])
    return {"line": len(lines) - 1, "character": len(lines[-1].encode("utf-16-le")) // 2}


def offset(text: str, place: Json) -> int:
    """The inverse of `position`."""
    start = ([0] + [line_break.end() for line_break in LINE_BREAK.finditer(text)])[place["line"]]
    units = text[start : start + place["character"]].encode("utf-16-le")[: 2 * place["character"]]
    return start + len(units.decode("utf-16-le"))


def path_of(uri: str) -> Path:
    return Path(url2pathname(urlparse(uri).path))


def document(path: Path) -> Json:
    return {"textDocument": {"uri": path.as_uri()}}


class Client:
    """A server whose workspace is the folder `root`. `options` are its settings."""

    def __init__(self, program: str, root: Path, **options: Json) -> None:
        self.texts: dict[Path, str] = {}
        self.count = 0
        self.answers: queue.SimpleQueue[Json] = queue.SimpleQueue()
        self.published: dict[Path, Json] = {}
        self.news = threading.Condition()
        self.versions: dict[Path, int] = {}
        self.log = tempfile.NamedTemporaryFile()
        self.process = subprocess.Popen([program], stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=self.log)
        threading.Thread(target=self._read, daemon=True).start()
        self.request("initialize", {"rootUri": root.as_uri(), "capabilities": {}, "initializationOptions": options})
        self.notify("initialized", {})

    def _read(self) -> None:
        output = self.process.stdout
        while header := output.readline():
            output.readline()
            message = json.loads(output.read(int(header.split(b":")[1])))
            if "method" not in message:
                self.answers.put(message)
            elif message["method"] == "textDocument/publishDiagnostics":
                with self.news:
                    self.published[path_of(message["params"]["uri"])] = message["params"]
                    self.news.notify()
        self.answers.put(None)

    def notify(self, method: str, params: Json, **more: Json) -> None:
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
        try:
            self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
            self.process.stdin.flush()
        except BrokenPipeError:
            raise Failure(f"the server has ended: {self._log()}") from None

    def request(self, method: str, params: Json) -> Json:
        self.count += 1
        self.notify(method, params, id=self.count)
        try:
            answer = self.answers.get(timeout=PATIENCE_SECONDS)
        except queue.Empty:
            raise Failure(f"{method} hangs") from None
        error = answer and answer.get("error")
        if answer is None or "panicked" in self._log() or (error and error["code"] == INTERNAL_ERROR):
            raise Failure(f"{method} {json.dumps(params)}: {error} {self._log()}")
        if error:
            raise Refusal(error["message"])
        return answer.get("result")

    def _log(self) -> str:
        return Path(self.log.name).read_text(errors="replace")

    def _next_version(self, path: Path) -> int:
        self.versions[path] = self.versions.get(path, 0) + 1
        return self.versions[path]

    def diagnostics(self, path: Path) -> list[Json]:
        """Waits for those of the file's present text."""

        def have_come() -> bool:
            return self.published.get(path, {}).get("version") == self.versions[path]

        with self.news:
            if not self.news.wait_for(have_come, PATIENCE_SECONDS):
                raise Failure(f"no diagnostics come: {self._log()}")
            found = self.published[path]["diagnostics"]
        for diagnostic in found:
            if diagnostic["code"] == "internal":
                raise Failure(diagnostic["message"])
        return found

    def open(self, path: Path, text: str) -> None:
        self.texts[path] = text
        opened = {"uri": path.as_uri(), "languageId": "hlsl", "version": self._next_version(path), "text": text}
        self.notify("textDocument/didOpen", {"textDocument": opened})

    def close(self, path: Path) -> None:
        del self.texts[path]
        self.notify("textDocument/didClose", document(path))

    def edit(self, path: Path, start: int, end: int, new: str) -> None:
        text = self.texts[path]
        self.texts[path] = text[:start] + new + text[end:]
        change = {"range": {"start": position(text, start), "end": position(text, end)}, "text": new}
        versioned = {"uri": path.as_uri(), "version": self._next_version(path)}
        self.notify("textDocument/didChange", {"textDocument": versioned, "contentChanges": [change]})

    def ask(self, method: str, path: Path, at: int | None = None, **more: Json) -> Json:
        """Sends `textDocument/METHOD` for an open file, and for the offset `at` in it."""
        place = {} if at is None else {"position": position(self.texts[path], at)}
        return self.request(f"textDocument/{method}", {**document(path), **place, **more})

    def memory(self, field: str) -> float:
        """A field of Linux's status of the process, such as `VmRSS`, in MiB."""
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.split(f"{field}:")[1].split()[0]) / 1024

    def stop(self) -> None:
        self.process.kill()
        self.process.wait()
