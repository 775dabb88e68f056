"""Sends every request, at random places, for truncated and mutated files. None may panic or hang."""

import json
import random
import re
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import workspace
from client import Client, Failure, Json, Refusal, position

INSERTED = [*"(){}[]<>,;.:#\"'\\=?", "::", "/*", "//", "\r", "\0", "é", "😀", "\ufeff", "struct ", "template<", "namespace ",
            "operator", "\n#if ", "\n#else\n", "\n#endif\n", "\n#define ", "\n#include \"", "\n#line 9000\n", "##", "this."]
INCLUDED = re.compile(r'#\s*include\s*["<](?:.*/)?([^">]+)')
# Each server gets this many files, and knows only a few shaders: a mutated header has all its includers read again.
BATCH = 10
SHADERS_OF_BATCH = 2
AT_A_PLACE = ["definition", "hover", "documentHighlight", "completion", "signatureHelp", "prepareRename"]
OF_THE_FILE = ["documentSymbol", "semanticTokens/full"]


def mutated(text: str, rng: random.Random) -> tuple[str, int]:
    """`text` after a few changes, and where the last of them is."""
    at = 0
    for _ in range(rng.randint(1, 4)):
        words = workspace.names(text)
        if not words:
            break
        word = rng.choice(words)
        at = rng.choice([word.start(), word.end(), rng.randrange(len(text))])
        end = at + rng.randint(1, 60)
        text = rng.choice([
            text[:at],
            text[:at] + text[end:],
            text[:end] + text[at:],
            text[:at] + rng.choice(INSERTED) + text[at:],
            text[: word.start()] + rng.choice(words)[0] + text[word.end() :],
        ])
    return text, min(at, len(text))


def requests(text: str, changed: int, rng: random.Random) -> Iterator[tuple[str, int | None, Json]]:
    """Each request's name, place and other parameters."""
    words = workspace.names(text)

    def place() -> int:
        in_a_name = rng.randint(*rng.choice(words).span()) if words else 0
        return rng.choice([changed, in_a_name, in_a_name, rng.randint(0, len(text))])

    def span() -> Json:
        start, end = sorted([place(), place()])
        return {"start": position(text, start), "end": position(text, end)}

    for method in OF_THE_FILE:
        yield method, None, {}
    for method in AT_A_PLACE:
        yield method, place(), {}
    yield "semanticTokens/range", None, {"range": span()}
    yield "inlayHint", None, {"range": span()}
    yield "codeAction", None, {"range": span(), "context": {"diagnostics": []}}
    yield "references", place(), {"context": {"includeDeclaration": True}}
    yield "rename", place(), {"newName": "renamed"}


def try_file(client: Client, path: Path, text: str, changed: int, rng: random.Random) -> list[float]:
    """How long each answer took."""
    client.open(path, text)
    client.diagnostics(path)
    times = []
    for method, at, more in requests(text, changed, rng):
        start = time.monotonic()
        try:
            client.ask(method, path, at, **more)
        except Refusal:
            if "rename" not in method.lower():
                raise
        times.append(time.monotonic() - start)
    start = time.monotonic()
    client.request("workspace/symbol", {"query": text[changed : changed + 4]})
    times.append(time.monotonic() - start)
    client.close(path)
    return times


def run(server: str, roots: list[Path], count: int, seed: int, kept: Path) -> bool:
    """A file that fails is saved in the folder `kept`, and ends its batch."""
    commands = {root: workspace.commands(root) for root in roots}
    sources = {root: workspace.sources(root) for root in roots}
    listing = tempfile.NamedTemporaryFile(suffix=".json")
    times: list[float] = []
    files = failures = 0
    for batch, first in enumerate(range(0, count, BATCH)):
        rng = random.Random(f"{seed} {batch}")
        root = roots[batch % len(roots)]
        chosen = rng.choices(commands[root], k=SHADERS_OF_BATCH)
        Path(listing.name).write_text(json.dumps([command.to_json() for command in chosen]))
        shaders = [command.file for command in chosen]
        included = {name for shader in shaders for name in INCLUDED.findall(workspace.read(shader))}
        headers = [path for path in sources[root] if path.name in included]
        client = Client(server, root, compileCommands=listing.name)
        for trial in range(first, min(first + BATCH, count)):
            path = rng.choice(headers if headers and rng.random() < 0.3 else shaders)
            text, changed = mutated(workspace.read(path), rng)
            files += 1
            try:
                times += try_file(client, path, text, changed, rng)
            except (Failure, Refusal) as failure:
                failures += 1
                copy = kept / f"{trial}-{path.name}"
                kept.mkdir(parents=True, exist_ok=True)
                copy.write_bytes(text.encode())
                print(f"{copy}, as {path}: {failure}", flush=True)
                break
        client.stop()
    print(f"{files} files, {len(times)} requests, {failures} failures; the slowest answer took {max(times, default=0):.1f} s")
    return failures == 0
