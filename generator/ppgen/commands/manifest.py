"""manifest.json: what a build made, with a content hash for each piece."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path
from typing import Any

from ppgen.commands.ledger import MANIFEST, OF_GAME, Ledger, Listing, keeping
from ppgen.commands.owner import Owner, owner_of, refuse_other_pieces, refuse_stranger
from ppgen.commands.piece_details import details
from ppgen.game.model import Component
from ppgen.model.face import Piece
from ppgen.model.fingerprint import Fingerprints
from ppgen.model.problems import BadValue, InputError, Place
from ppgen.pipeline.job import Job
from ppgen.pipeline.plan import Section
from ppgen.read.folder import read_bytes

FORMAT = 1
NAME = "manifest.json"
Manifest = dict[str, Any]


def read_manifest(path: Path) -> Manifest:
    """Raises BadValue for anything but a manifest that this version understands."""
    try:
        manifest = json.loads(read_bytes(path))
        if manifest["format"] > FORMAT:
            message = f"{path.name} was written by a newer ppgen"
            raise BadValue(message, "upgrade ppgen", "newer-format")
        _expect(manifest, files=dict)
        for component in manifest["components"]:
            _expect(component, name=str, files=dict)
            _expect(component["settings"], players=int, paper=list, bleed=float)
            for piece in component["contents"]:
                _expect(piece, name=str, hash=str, copies=int, number=int)
    except (ValueError, KeyError, TypeError, RecursionError):
        hint = "give the manifest.json that ppgen build wrote"
        raise BadValue(f"{path.name} is not a ppgen manifest", hint, "bad-manifest") from None
    return dict(manifest)


@contextmanager
def game_folder(job: Job) -> Iterator[tuple[Ledger, Manifest | None]]:
    """The ledger and the manifest of the game's folder, which may have only the manifest."""
    with keeping(job, job.folder) as ledger:
        if earlier := _in_folder(job):
            if ledger.adopt(listing(earlier)) or not ledger.earlier.get(MANIFEST):
                digest = sha256((job.folder / NAME).read_bytes()).hexdigest()
                ledger.adopt({MANIFEST: {NAME: digest}})
            _refuse_other_game(job, earlier, ledger.owner)
        yield ledger, earlier


def refuse_other_games_folder(job: Job) -> None:
    """For an export, where only a manifest says whose the game's folder is. Raises InputError."""
    if not (job.folder / OF_GAME).exists() and (earlier := _in_folder(job)):
        _refuse_other_game(job, earlier, None)


def _in_folder(job: Job) -> Manifest | None:
    path = job.folder / NAME
    try:
        return read_manifest(path) if path.is_file() else None
    except BadValue as fault:
        if fault.code == "newer-format":
            raise InputError(fault.at(Place(str(path)))) from None
        return None


def _refuse_other_game(job: Job, earlier: Manifest, owner: Owner | None) -> None:
    """`owner` is the ledger's, whose title and components have been judged already."""
    title, entries = owner.title if owner else str(earlier.get("title")), earlier["components"]
    if not owner:
        refuse_stranger(job, job.folder, Owner("", title, [entry["name"] for entry in entries]))
    if not owner or owner.file != owner_of(job, job.folder).file:
        pieces = [(p["name"], p["hash"]) for entry in entries for p in entry["contents"]]
        refuse_other_pieces(job, title, pieces)


def _expect(entry: Mapping[str, object], **kinds: type) -> None:
    if not all(isinstance(entry[key], kind) for key, kind in kinds.items()):
        raise TypeError


def new_manifest(
    job: Job, sections: Sequence[Section], files: Listing, earlier: Manifest | None
) -> Manifest:
    """`files` are those just written. A partial build merges."""
    fingerprints = Fingerprints()
    imposed = {section.component: section for section in sections}
    partial = earlier if job.options.get("only") and earlier else {"components": [], "files": {}}
    entries = {entry["name"]: entry for entry in partial["components"]}
    for component in job.pieces:
        section = imposed.get(component)
        entries[component.name] = {
            "name": component.name,
            "pieces": section.total if section else 0,
            "sheets": len(section.imposition.sheets) if section else 0,
            # With these the same faces can be laid out again, to see what has changed.
            "settings": {
                "players": job.game.players,
                "paper": list(job.settings.paper),
                "margin": job.settings.margin,
                "bleed": job.settings.bleed,
            },
            "files": files.get(component.name, {}),
            "contents": _contents(component, job.pieces[component], fingerprints),
        }
    order = [*job.game.components, *entries]
    return {
        "format": FORMAT,
        "game": job.game.name,
        "title": job.game.title,
        "lang": job.game.lang,
        "files": files.get("", partial["files"]),
        "components": sorted(entries.values(), key=lambda entry: order.index(entry["name"])),
    }


def _contents(
    component: Component, pieces: Sequence[Piece], fingerprints: Fingerprints
) -> list[dict[str, object]]:
    hashes = list(map(fingerprints.piece, pieces))
    contents: list[dict[str, object]] = [
        {"name": piece.name, "number": piece.number, "copies": piece.copies, "hash": digest}
        for piece, digest in zip(pieces, hashes, strict=True)
    ]
    for index, detail in details(component, pieces, hashes):
        contents[index]["detail"] = detail
    return contents


def manifest_bytes(manifest: Manifest) -> bytes:
    """A line to each piece, so that two manifests compare well."""
    text = json.dumps(manifest).replace(' {"name"', '{"name"').replace('{"name"', '\n{"name"')
    return f"{text}\n".encode()


def listing(manifest: Manifest) -> Listing:
    """The PDFs beside the manifest that it names."""
    entries = {"": manifest} | {entry["name"]: entry for entry in manifest["components"]}
    return {
        owner: {n: h for n, h in entry["files"].items() if n.endswith(".pdf") and Path(n).name == n}
        for owner, entry in entries.items()
    }
