"""proof --since, against a folder and against git."""

import hashlib
import os
import subprocess

import pytest
from PIL import Image

from ppgen.commands.proof import proof
from ppgen.model.bounds import Bounds
from ppgen.model.fingerprint import Fingerprints
from ppgen.preflight.difference import Edit, difference
from reading import assert_sound, read, tool

GAME = """
    title: Rock Pool
    components:
      cards:
        size: poker
        data: cards.csv
        back: {text: Reverse}
        front:
          column:
            - {text: "{{ name }}", height: 10}
            - {text: "{{ rules }}", height: 20}
            - {image: art.svg}
    """
ROWS = ["Crab,Deal 2 damage to a gull.,3", "Eel,Slip away and draw a card.,1", "Gull,Steal.,2"]
ART = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle cx="4" cy="4" r="3"/></svg>'
)


@pytest.fixture
def version(make_game):
    def make(rows=ROWS, yaml=GAME, art=ART, name="game"):
        files = {"cards.csv": "\n".join(["name,rules,count", *rows]), "art.svg": art}
        return make_game(yaml, files, name)

    return make


@pytest.fixture
def compare(version, tmp_path):
    old = version(name="old")
    return lambda *args, **keys: proof(version(*args, **keys), old, out=tmp_path / "out")


def kinds(result):
    return [(c.kind, (c.new or c.old).piece.name) for c in result.changes]


def test_reordering_is_no_change(version, cli, tmp_path):
    result = cli("proof", version(ROWS[::-1]), "--since", version(name="old"))
    assert result.exit_code == 0 and "no changes" in result.stdout
    assert not (tmp_path / "output").exists()


def test_each_kind_of_change(compare):
    result = compare(["Seal,Bark.,1", ROWS[0].replace("2", "3"), "Gull,Steal.,5"])
    expected = [("added", "Seal"), ("changed", "Crab"), ("copies", "Gull"), ("removed", "Eel")]
    assert kinds(result) == expected
    assert result.file.name == "proof-changes.pdf"
    assert_sound(result.file)
    summary, pieces, *_ = read(result.file)
    assert "Gull new count 2 → 5" in summary.text
    assert "rules: Deal [2 → 3] damage to" in pieces.text
    old, new = pieces.find("damage")[:2]
    assert old.y == pytest.approx(new.y) and old.x < new.x


def test_only_what_changed_is_marked(compare):
    (change,) = compare([ROWS[0].replace("2", "3"), *ROWS[1:]]).changes
    found = difference(change.old.piece.front, change.new.piece.front, Fingerprints(), Bounds())
    assert found.edits == [Edit("rules", "Deal", "2", "3", "damage to")]
    (area,), (word,) = found.new
    assert 13 < area.y < area.bottom < 18
    assert area.x + 6 < word.x and word.width < 3


def test_a_renamed_piece_is_the_same_piece(compare):
    assert kinds(compare([ROWS[0], ROWS[1].replace("Eel", "Moray"), ROWS[2]])) == [
        ("changed", "Moray")
    ]


def test_an_edited_image_or_layout_is_a_change(compare):
    assert len(compare(art=ART.replace('r="3"', 'r="2"')).changes) == 3
    result = compare(yaml=GAME.replace("Reverse", "Obverse"))
    assert len(result.changes) == 3
    pieces = read(result.file)[1]
    assert "Back of 3 pieces" in pieces.text and len(pieces.find("Obverse")) == 1


def test_components_come_and_go(compare):
    result = compare(yaml="components: {aid: {size: 30, front: {text: Aid}}}")
    assert [change.kind for change in result.changes] == ["added", *["removed"] * 3]


def test_a_broken_old_version_is_not_taken_for_an_empty_one(version, cli):
    old = version(yaml=GAME.replace("cards.csv", "gone.csv"), name="old")
    result = cli("proof", version(), "--since", old)
    assert result.exit_code == 1 and f"in {old}: there is no file" in result.stderr


def test_mending_an_overflow_is_a_change(version, tmp_path):
    old = version([f"Crab,{'long ' * 200},3", *ROWS[1:]], name="old")
    result = proof(version(), old, out=tmp_path)
    assert kinds(result) == [("changed", "Crab")]
    assert [problem.code for problem in result.problems] == ["old-errors"]


def git(folder, *arguments):
    who = [
        "-c",
        "user.name=Test",
        "-c",
        "user.email=test@example.com",
        "-c",
        "commit.gpgsign=false",
    ]
    env = {key: value for key, value in os.environ.items() if not key.startswith("GIT_")}
    subprocess.run(
        [tool("git"), *who, *arguments], cwd=folder, env=env, check=True, capture_output=True
    )


def commit(folder):
    git(folder, "init")
    git(folder, "add", ".")
    git(folder, "commit", "-m", "First")


def test_a_revision_keeps_its_photos(version, tmp_path):
    game = version(yaml=GAME.replace("art.svg", "art.jpg"))
    Image.new("RGB", (600, 600), "red").save(game / "art.jpg")
    old = (game / "art.jpg").read_bytes()
    commit(game)
    Image.new("RGB", (600, 600), "blue").save(game / "art.jpg")
    pdf = proof(game, "HEAD", out=tmp_path / "out").file.read_bytes()
    assert old in pdf and (game / "art.jpg").read_bytes() in pdf


def snapshot(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("name", ["repo", "repo/my gämes/[pool]"])
def test_a_revision_is_read_without_touching_the_repository(version, tmp_path, name):
    version(name=name)
    commit(tmp_path / "repo")
    git(tmp_path / "repo", "tag", "-a", "v1", "-m", "One")
    game = version([*ROWS, "Seal,Bark.,1"], name=name)
    before = snapshot(tmp_path / "repo")
    assert kinds(proof(game, "v1", out=tmp_path / "out")) == [("added", "Seal")]
    assert snapshot(tmp_path / "repo") == before


def test_shared_files_come_from_the_revision_too(version, tmp_path):
    game = version(yaml=GAME.replace("art.svg", "../shared.svg"), name="repo/game")
    (game.parent / "shared.svg").write_text(ART)
    commit(game.parent)
    (game.parent / "shared.svg").write_text(ART.replace('r="3"', 'r="2"'))
    assert len(proof(game, "HEAD", root=game.parent, out=tmp_path / "out").changes) == 3


def test_lfs_pointers_are_read_from_the_local_store(version, tmp_path):
    name = hashlib.sha256(ART.encode()).hexdigest()
    game = version(art=f"version https://git-lfs.github.com/spec/v1\noid sha256:{name}\nsize 9\n")
    commit(game)
    stored = game / ".git" / "lfs" / "objects" / name[:2] / name[2:4] / name
    stored.parent.mkdir(parents=True)
    stored.write_text(ART)
    assert not proof(version(), "HEAD", out=tmp_path / "out").changes


@pytest.mark.parametrize(
    "old", ["--output=oops", "--all", "-h", "", "nowhere", "HEAD..HEAD", "HEAD:art.svg"]
)
def test_what_is_no_revision_is_refused(version, cli, tmp_path, old):
    game = version()
    commit(game)
    before = snapshot(tmp_path)
    result = cli("proof", game, f"--since={old}")
    assert result.exit_code == 1 and "error[unknown-version]" in result.stderr
    assert snapshot(tmp_path) == before


def test_a_revision_from_before_the_game(version, cli, tmp_path):
    version(name="repo/other")
    commit(tmp_path / "repo")
    result = cli("proof", version(name="repo/game"), "--since", "HEAD")
    assert result.exit_code == 1 and 'game/game.yaml does not exist at "HEAD"' in result.stderr


@pytest.mark.parametrize("title", ["Rock Pool", "Marée"])
def test_proofs_left_from_an_earlier_run_are_named(version, tmp_path, title):
    yaml = GAME.replace("Rock Pool", title)
    old = version(yaml=yaml, name="old")

    def stale(rows, since):
        problems = proof(version(rows, yaml), since, out=tmp_path / "out").problems
        return [os.path.basename(p.place.file) for p in problems if p.code == "stale-file"]

    assert stale(ROWS[:2], old) == stale(ROWS[:2], None) == []
    assert stale(ROWS, old) == ["proof.pdf", "proof-changes.pdf"]
    assert stale(ROWS, None) == ["proof-changes.pdf"]


def test_a_new_back_or_size_is_called_so(compare):
    summary = read(compare(yaml=GAME.replace("Reverse", "Verso")).file)[0]
    assert "Crab back changed" in summary.text
    summary, pieces, *_ = read(compare(yaml=GAME.replace("poker", "60x80")).file)
    assert "Crab new size" in summary.text and "63.5 × 88.9 mm → 60 × 80 mm" in pieces.text
