"""Renames random symbols in a copy of each workspace. Every shader has to compile to the code that it had."""

import collections
import json
import random
import re
import shutil
import struct
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

import workspace
from client import Client, Json, Refusal, offset, path_of, position
from workspace import Command

HEADER_WORDS = 5
# OpSource, OpName, OpMemberName and OpString.
DEBUG_OPCODES = {3, 5, 6, 7}
ATTEMPTS_PER_RENAME = 50


@dataclass
class Rename:
    description: str
    edits: int
    before: dict[Path, bytes]


def code(hlslc: str, command: Command) -> list[int] | str:
    """The module's words without its names, or the compiler's messages."""
    run = subprocess.run([hlslc, *command.flags, "-Fo", "-"], cwd=command.directory, capture_output=True)
    if run.returncode:
        return run.stderr.decode(errors="replace")
    words = struct.unpack(f"<{len(run.stdout) // 4}I", run.stdout)
    kept: list[int] = []
    at = HEADER_WORDS
    while at < len(words):
        length, opcode = divmod(words[at], 1 << 16)
        if opcode not in DEBUG_OPCODES:
            kept += words[at : at + length]
        at += length
    return kept


def save(client: Client, changes: Json) -> dict[Path, bytes]:
    """Makes the edits on disk, and gives what the files held before."""
    before = {}
    for uri, edits in changes.items():
        path = path_of(uri)
        before[path] = path.read_bytes()
        text = workspace.read(path)
        spans = [(offset(text, edit["range"]["start"]), offset(text, edit["range"]["end"]), edit["newText"]) for edit in edits]
        for start, end, new in sorted(spans, reverse=True):
            text = text[:start] + new + text[end:]
        path.write_bytes(text.encode(workspace.encoding(before[path])))
    client.notify("workspace/didChangeWatchedFiles", {"changes": [{"uri": uri, "type": 2} for uri in changes]})
    return before


def rename_many(server: str, root: Path, count: int, rng: random.Random, refusals: collections.Counter[str]) -> list[Rename]:
    client = Client(server, root)
    sources = workspace.sources(root)
    renames: list[Rename] = []
    for _ in range(count * ATTEMPTS_PER_RENAME):
        if len(renames) == count:
            break
        path = rng.choice(sources)
        text = workspace.read(path)
        # Each distinct name is as likely as another, or most would be a function's locals.
        places = {word[0]: word.start() for word in sorted(workspace.names(text), key=lambda _: rng.random())}
        if not places:
            continue
        name = rng.choice(sorted(places))
        client.open(path, text)
        try:
            edit = client.ask("rename", path, places[name], newName=f"{name}_renamed{len(renames)}")
        except Refusal as refusal:
            refusals[re.sub(r"`[^`]*`|\(.*\)$", "…", str(refusal))] += 1
            edit = None
        client.close(path)
        if edit:
            where = f"{path.relative_to(root)}:{position(text, places[name])['line'] + 1}"
            edits = sum(map(len, edit["changes"].values()))
            renames.append(Rename(f"`{name}` at {where}", edits, save(client, edit["changes"])))
    client.stop()
    return renames


def blame(hlslc: str, renames: list[Rename], broken: dict[Command, list[int] | str]) -> None:
    """Undoes the renames, last first, to print which of them changed the shaders. `broken` has their first code."""
    for rename in reversed(renames):
        example = next(iter(broken), None)
        if example is None:
            return
        wrong = code(hlslc, example)
        for path, data in rename.before.items():
            path.write_bytes(data)
        if code(hlslc, example) == broken[example]:
            print(f"{rename.description} changes {example.file.name}: {wrong if isinstance(wrong, str) else 'other code'}")
            broken = {command: first for command, first in broken.items() if code(hlslc, command) != first}
    for command in broken:
        print(f"{command.file} has changed, and undoing the renames does not restore it")


def run(server: str, hlslc: str, roots: list[Path], count: int, seed: int) -> bool:
    refusals: collections.Counter[str] = collections.Counter()
    totals: collections.Counter[str] = collections.Counter()
    for index, original in enumerate(roots):
        with tempfile.TemporaryDirectory() as scratch:
            root = Path(shutil.copytree(original, Path(scratch) / original.name))
            listing = root / "compile_commands.json"
            listing.write_text(listing.read_text().replace(json.dumps(str(original))[1:-1], str(root)))
            compiled = {command: code(hlslc, command) for command in workspace.commands(root)}
            compiled = {command: words for command, words in compiled.items() if isinstance(words, list)}
            share = len(range(index, count, len(roots)))
            renames = rename_many(server, root, share, random.Random(f"{seed} {original.name}"), refusals)
            broken = {command: words for command, words in compiled.items() if code(hlslc, command) != words}
            blame(hlslc, renames, broken)
            totals.update(renames=len(renames), edits=sum(each.edits for each in renames))
            totals.update(shaders=len(compiled), changed=len(broken))
    for reason, times in refusals.most_common():
        print(f"{times:5} refused: {reason}")
    print(f"{totals['renames']} renames, {totals['edits']} edits; {totals['changed']} of {totals['shaders']} shaders changed")
    return totals["changed"] == 0 and totals["renames"] == count
