"""What a game may ask for. Games come from strangers, so every unbounded thing has a budget."""

from ppgen.model.problems import BadValue

PIECES = 100_000
PLAYERS = 1_000
DATA_BYTES = 50_000_000
ASSET_BYTES = 200_000_000
IMAGE_PIXELS = 100_000_000
NESTING = 50
LENGTH_MM = 5_000
YAML_VALUES = 500_000  # in one file, with aliases expanded
BOXES = 20_000  # in one face, with loops and `use` expanded
EXPRESSION_STEPS = 100_000  # of all the expressions of one face, value or rules file
# A whole game's budget counts only what each face needs beyond the work of an ordinary one.
ORDINARY_BOXES = 500  # a grid of 20 × 20, with its rows and labels
GAME_BOXES = 300_000
STEPS_TO_A_BOX = 100  # which take about as long
EXPRESSION_SIZE = 100_000  # characters or items in one result
TEXT_LENGTH = 20_000  # characters in one box or paragraph
RULES_BYTES = 1_000_000


def exceeded(what: str, limit: int, unit: str) -> BadValue:
    """The refusal, which always names the limit."""
    return BadValue(
        f"{what} is over the limit of {limit:,} {unit}",
        "make it smaller, or split it up",
        "limit-exceeded",
    )
