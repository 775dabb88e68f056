"""Types into twenty open files, and prints the server's memory as it goes. It reads Linux's `/proc`."""

import random
from pathlib import Path

import workspace
from client import Client

OPEN_FILES = 20
REPORTS = 10
# Typing goes on in one file for this many edits. It pauses for diagnostics halfway, and at the end.
BURST = 20


def run(server: str, root: Path, count: int, seed: int) -> None:
    rng = random.Random(seed)
    client = Client(server, root)
    shaders = sorted({command.file for command in workspace.commands(root)})
    paths = rng.sample(shaders, min(OPEN_FILES, len(shaders)))
    for path in paths:
        client.open(path, workspace.read(path))
        client.diagnostics(path)
    print(f"| edits | resident MiB | peak MiB |\n|---|---|---|\n{row(client, 0)}")
    for done in range(0, count, BURST):
        path = rng.choice(paths)
        at = rng.choice(workspace.names(client.texts[path])).end()
        # Letters are typed and deleted again, so that the file keeps its size.
        for typed in range(BURST // 2):
            client.edit(path, at + typed, at + typed, rng.choice("abcdefgh.(;"))
        client.diagnostics(path)
        client.ask("completion", path, at)
        for typed in reversed(range(BURST // 2)):
            client.edit(path, at + typed, at + typed + 1, "")
        client.diagnostics(path)
        client.ask("hover", path, at - 1)
        client.ask("semanticTokens/full", path)
        if (done + BURST) % max(count // REPORTS, BURST) < BURST:
            print(row(client, done + BURST), flush=True)
    client.stop()


def row(client: Client, edits: int) -> str:
    return f"| {edits:,} | {client.memory('VmRSS'):.0f} | {client.memory('VmHWM'):.0f} |"
