"""A folder of shaders with a `compile_commands.json`."""

import codecs
import json
import os
import re
import shlex
from dataclasses import dataclass
from pathlib import Path

HEADERS = {".hlsli", ".fxh", ".h", ".hlsl"}
NAME = re.compile(r"\b[A-Za-z_]\w*", re.ASCII)
COMMENT = re.compile(r"//[^\r\n]*|/\*.*?\*/", re.DOTALL)


@dataclass(frozen=True)
class Command:
    directory: Path
    file: Path
    flags: tuple[str, ...]
    """All but the program's name."""

    def to_json(self) -> dict[str, object]:
        return {"directory": str(self.directory), "file": str(self.file), "arguments": ["dxc", *self.flags]}


def commands(root: Path) -> list[Command]:
    found = []
    for entry in json.loads((root / "compile_commands.json").read_text()):
        directory = root / entry["directory"]
        words = entry.get("arguments") or shlex.split(entry["command"])
        found.append(Command(directory, Path(os.path.normpath(directory / entry["file"])), tuple(words[1:])))
    return found


def sources(root: Path) -> list[Path]:
    """The files that are compiled, and the headers beside them."""
    shaders = {command.file for command in commands(root)}
    neighbours = {path for folder in {shader.parent for shader in shaders} for path in folder.iterdir()}
    return sorted(shaders | {path for path in neighbours if path.suffix.lower() in HEADERS})


def encoding(data: bytes) -> str:
    """The one that an editor would open the file with."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    try:
        data.decode()
    except UnicodeDecodeError:
        return "latin-1"
    return "utf-8-sig" if data.startswith(codecs.BOM_UTF8) else "utf-8"


def read(path: Path) -> str:
    data = path.read_bytes()
    return data.decode(encoding(data))


def names(text: str) -> list[re.Match[str]]:
    """The words outside comments."""
    return list(NAME.finditer(COMMENT.sub(lambda comment: " " * len(comment[0]), text)))
