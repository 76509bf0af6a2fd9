"""game.yaml, as a Game."""

import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from ppgen.expr.expression import CHANCE, Scope, seeded, structure, template, value_now
from ppgen.expr.values import Cell
from ppgen.game import keys
from ppgen.game.components import read_component
from ppgen.game.data import read_tables
from ppgen.game.facts import Facts, Survey, may_run_on
from ppgen.game.game_keys import GAME, NETS, WAIVER
from ppgen.game.library import FileOpener, Library
from ppgen.game.markup import read_markup
from ppgen.game.model import Component, Game, LaidOutDeck, Waiver
from ppgen.game.outer_size import warn_of_outer_sizes
from ppgen.game.pages import DeckReader, with_pages
from ppgen.game.styles import read_styles
from ppgen.game.translation import Translator, scalars
from ppgen.model import limits
from ppgen.model.paint import Color, parse_color
from ppgen.model.problems import BadValue, InputError, Place, Problems, error, quoted, suggest
from ppgen.model.tree import Map, Tree, place_of, scalar
from ppgen.model.units import pixels_at
from ppgen.read import bundled
from ppgen.read.folder import Folder
from ppgen.read.yaml import read_yaml

FORMAT = 1


def find_game(game: str | os.PathLike[str]) -> Path:
    """The YAML file of a folder, a file or a bundled game's name. Raises InputError."""
    path, names = Path(game), bundled.bundled_games()
    for candidate in (path, path / "game.yaml", path / "game.yml"):
        if os.path.isfile(candidate):
            if candidate.suffix.lower() not in (".yaml", ".yml"):
                hint = f"to make a game of a spreadsheet: ppgen new mygame --from {candidate}"
                raise error("unknown-game", f"{candidate} is not a game's YAML file", None, hint)
            return candidate
    if (name := str(game).lower().replace(" ", "-")) in names:
        return bundled.CONTENT / name / "game.yaml"
    if os.path.isdir(path):
        hint = "start one with ppgen new DIR"
        raise error("unknown-game", f"{path} holds no game.yaml", None, hint)
    nearby = [str(file.parent) for file in Path().glob("*/game.yaml")]
    hint = suggest(str(game), names + nearby, f"give a game's folder, or one of {', '.join(names)}")
    raise error("unknown-game", f"there is no game {quoted(game, 100)}", None, hint)


def load_game(
    game: str | os.PathLike[str],
    problems: Problems,
    players: int | None = None,
    lang: str | None = None,
    root: str | os.PathLike[str] | None = None,
    reader: FileOpener | None = None,
    edition: Mapping[str, object] = {},
    read_deck: DeckReader | None = None,
    survey: Survey | None = None,
) -> Game:
    """Reports every fault to `problems`, and leaves out the components that have one.

    `edition` may hold a `game_version` and a `date`, which win over the game's own.
    Without `read_deck`, a component of `pages` has no pieces. Without `survey`, `game.counts`
    counts only rows, and `game.credits` has every set.
    Raises InputError, holding all the problems so far, only when there is no game to go on with.
    """
    file, reader = find_game(game), reader or FileOpener()
    with problems.collecting(Place(file.name)):
        folder = reader.folder(file.parent, Path(root) if root else None)
        spec = read_yaml(folder.find(file.name), file.name, problems)
        _check_format(spec, problems)
        spec = keys.mapping(spec, "a game", GAME, problems)
        _state_edition(spec, edition)
        if isinstance(sources := spec.get("sources"), Map):
            folder.to_pull = set(map(str, sources))
        with pixels_at(dpi := keys.reader(spec, GAME, problems)("dpi")):
            loaded = _read_game(
                spec, folder, players, Translator(lang, spec, problems), reader, read_deck, survey
            )
        loaded.library.dpi = dpi
        warn_of_outer_sizes(loaded, problems)
        return loaded
    raise InputError(*problems)


def game_of_decks(
    path: Path,
    decks: Sequence[LaidOutDeck],
    problems: Problems,
    lang: str | None,
    edition: Mapping[str, object],
) -> Game:
    """A game whose components, `cards`, `cards-2` and so on, are the decks found at `path`."""
    place, file = Place(str(path)), path.resolve()
    name = file.name if file.is_dir() else file.stem
    named = {f"cards-{n}" if n > 1 else "cards": deck for n, deck in enumerate(decks, 1)}

    def tree(value: Mapping[str, object] | object) -> Tree:
        if not isinstance(value, Mapping):
            return scalar(str(value), place)
        made = Map({scalar(key, place): tree(item) for key, item in value.items()})
        made.place = place
        return made

    stated = {"title": name, "language": lang or "en"}
    spec = tree(stated | {"components": {key: {"pages": file.name} for key in named}})
    assert isinstance(spec, Map)
    _state_edition(spec, edition)
    folder, translator = Folder(file.parent), Translator(None, spec, problems)
    game = _read_game(spec, folder, None, translator, FileOpener(), lambda w, _: named[w.component])
    return replace(game, name=name, file=file)


def _state_edition(spec: Map, edition: Mapping[str, object]) -> None:
    for key, option in (("version", "game_version"), ("date", "date")):
        if edition.get(option):
            spec[scalar(key, spec.place)] = scalar(str(edition[option]), spec.place)


def _check_format(spec: Tree, problems: Problems) -> None:
    if not isinstance(spec, Map) or keys.is_in_format(spec, FORMAT, "game"):
        return
    if (stated := spec.get("format")) is not None:
        message = f"{quoted(stated)} is not a format"
        problems.error("bad-value", message, stated.place, "write format: 1")
    elif keys.lacks(spec, "format", GAME):
        problems.error("missing-key", "the game states no format", spec.place, "add format: 1")


def _read_game(
    spec: Map,
    folder: Folder,
    players: int | None,
    translator: Translator,
    reader: FileOpener,
    read_deck: DeckReader | None,
    survey: Survey | None = None,
) -> Game:
    lang, problems = translator.lang, translator.problems
    player_range = keys.reader(spec, GAME, problems)("players")
    allowed = player_range or range(1, limits.PLAYERS + 1)
    if players is not None and players not in allowed:
        message = f"the game is for {player_span(allowed)} players, not {players}"
        place = spec.get("players", spec).place
        nearest = min(max(players, allowed[0]), allowed[-1])
        raise error("bad-players", message, place, f"use --players {nearest}, or leave it out")
    players = players or (player_range[-1] if player_range else 1)
    player_range = player_range or range(players, players + 1)

    def stated(key: str, default: str) -> str:
        tree = translator.top_level(spec, key)
        return default if tree is None else str(keys.single(tree, key))

    age, minutes = (keys.reader(spec, GAME, problems)(key, "") for key in ("age", "minutes"))
    facts = Facts(
        {
            "title": stated("title", folder.base.name.replace("-", " ").title()),
            "description": stated("description", ""),
            "players": players,
            "min_players": player_range[0],
            "max_players": player_range[-1],
            "lang": lang or "",
            "age": age,
            "minutes": minutes,
        }
    )
    facts |= {key: Cell(stated(key, "")) for key in ("version", "date") if key in spec}
    values = translator.values(_section(spec, "values", problems))
    scope = _shared_scope(values, facts, stated("seed", ""), problems)
    library = _library(spec, folder, translator, reader)
    library.markup = read_markup(spec, scope, library.span_look, translator.phrase, problems)
    facts["credits"] = library.icons.credits
    if survey and library.icons.credits:
        facts.pending["credits"] = partial(survey, "credits")
    library.rtl = keys.reader(spec, GAME, problems)("direction") == "rtl"
    texts = [values, *(spec[key] for key in ("title", "description", "version") if key in spec)]
    library.written = {str(text): text.place for tree in texts for text in scalars(tree)}
    read_tables(_section(spec, "tables", problems), scope, library, translator)
    components = _components(spec, scope, library, translator, read_deck, survey)
    bring = []
    for item in keys.several(translator.top_level(spec, "bring")):
        with problems.collecting():
            bring.append(value_now(template(keys.single(item, "bring")), scope))
    words = []
    for item in keys.several(spec.get("words")):
        with problems.collecting():
            words.append(str(keys.single(item, "each of words")))
    banner = library.compiler.reference(spec["banner"]) if "banner" in spec else None
    translator.report(spec.place)
    return Game(
        name=folder.base.name or "game",
        file=folder.base / spec.place.file,
        title=facts["title"],
        description=facts["description"],
        players=players,
        player_range=player_range,
        lang=lang,
        bring=tuple(bring),
        banner=banner,
        components=components,
        waivers=_waivers(spec, problems),
        scope=scope,
        library=library,
        age=age or None,
        minutes=minutes,
        words=tuple(words),
    )


def player_span(players: range) -> str:
    return f"{players[0]}–{players[-1]}" if len(players) > 1 else str(players[0])


def _section(spec: Map, key: str, problems: Problems) -> Map:
    nothing = scalar("", spec.place)
    with problems.collecting():
        return keys.mapping(spec.get(key, nothing), key, None, problems)
    return keys.mapping(nothing, key, None, problems)


def _shared_scope(values: Map, facts: Scope, seed: str, problems: Problems) -> Scope:
    """A value may be worked out from `players` and from the values above it."""
    facts["values"] = {}
    scope: Scope = {"game": facts, "players": facts["players"], CHANCE: seed}
    for name, tree in values.items():
        if name in ("game", "players", "row", "piece") or not _is_name(name):
            hint = "use letters, digits and _, and none of game, players, row and piece"
            message = f"a value cannot be named {quoted(name)}"
            problems.error("bad-name", message, place_of(name), hint)
            continue
        scope[str(name)] = ""
        with problems.collecting():
            scope[str(name)] = facts["values"][str(name)] = value_now(
                structure(tree), seeded(scope, name), problems
            )
    return scope


def _is_name(text: str) -> bool:
    """The vowel signs of Hindi or Thai are no letters to a regular expression."""
    return bool(re.fullmatch(r"[^\W\d_]\w*", text)) or (text.isidentifier() and text[0] != "_")


def _library(spec: Map, folder: Folder, translator: Translator, reader: FileOpener) -> Library:
    problems = translator.problems
    palette: dict[str, Color] = {}
    for name, tree in _section(spec, "colors", problems).items():
        color = Color(0, 0, 0)
        with problems.collecting(tree.place):
            color = parse_color(keys.single(tree, "a color"), palette)
        palette[name.lower()] = color
    styles = read_styles(_section(spec, "styles", problems), palette, problems)
    library = Library(folder, palette, styles, translator.phrase, problems, reader)
    library.fonts.declare(_section(spec, "fonts", problems), folder, problems)
    library.icons.declare(_section(spec, "icons", problems))
    return library


def _components(
    spec: Map,
    scope: Scope,
    library: Library,
    translator: Translator,
    read_deck: DeckReader | None,
    survey: Survey | None,
) -> dict[str, Component]:
    problems = library.problems
    stated = _section(spec, "components", problems)
    if not stated and ("components" in spec or keys.lacks(spec, "components", GAME)):
        hint = "add one under components, with a size and a front"
        problems.error("missing-key", "the game has no components", spec.place, hint)
    components: dict[str, Component] = {}
    for name, tree in stated.items():
        if name.casefold() in map(str.casefold, components):
            message = f"{quoted(name)} differs from another component only in its capitals"
            problems.error("bad-name", message, place_of(name), "rename it: it names a file")
        with problems.collecting(place_of(name)):
            component = read_component(name, tree, scope, library, translator)
            if isinstance(tree, Map) and "pages" in tree and not component.rules:
                component = with_pages(component, tree, library, read_deck)
            components[str(name)] = component
        if sum(component.count for component in components.values()) > limits.PIECES:
            too_many = limits.exceeded("the game", limits.PIECES, "pieces")
            raise InputError(too_many.at(place_of(name)))
    # A faulty component stands empty, so that what reads it is not reported as well.
    scope["game"]["counts"] = dict.fromkeys(map(str, stated), 0) | {
        name: component.count for name, component in components.items()
    }
    if survey:
        scope["game"].pending["counts"] = lambda: (
            survey("counts") if may_run_on(components.values(), library) else None
        )
    scope["game"]["data"] = {str(name): [] for name in stated} | {
        name: [{**row.values, "count": row.copies} for row in component.rows]
        for name, component in components.items()
    }
    for name, component in list(components.items()):
        entry = stated[name]
        with problems.collecting(component.place):
            if component.rules and isinstance(entry, Map):
                from ppgen.game.rules.reader import read_rules

                file = keys.single(entry["rules"], "rules")
                book = read_rules(file, component, scope, library, translator)
                components[name] = replace(component, rules=book)
            if component.holds:
                _check_holds(components, component, set(stated))
    return components


def _check_holds(components: dict[str, Component], box: Component, declared: set[str]) -> None:
    assert box.holds
    decks = [n for n, c in components.items() if not c.rules and c.shape not in NETS]
    if box.shape == "box":
        decks = [n for n, c in components.items() if not (c.holds or c.panels)]
    for name in (name for name in box.holds.components if name not in decks):
        components.pop(box.name, None)
        if name == box.name or (name in components and components[name].holds):
            raise BadValue(f"a box cannot hold the box {quoted(name)}", "list only what goes in it")
        if name in components or name not in declared:  # else its own fault is reported already
            message = f"there is no deck {quoted(name)} for the box to hold"
            raise BadValue(message, suggest(name, decks), "unknown-component")


def _waivers(spec: Map, problems: Problems) -> tuple[Waiver, ...]:
    waivers = []
    for tree in keys.several(spec.get("waive")):
        with problems.collecting(tree.place):
            stated = keys.mapping(tree, "a waiver", WAIVER, problems)
            read = keys.reader(stated, WAIVER, problems)
            code, reason, component, piece = (read(key, "") for key in WAIVER)
            if not code or not reason:
                hint = "write {code: small-text, reason: the legal line is meant to be small}"
                raise BadValue("a waiver needs a code and a reason", hint, "missing-key")
            waivers.append(Waiver(code, reason, component, piece, tree.place))
    return tuple(waivers)
