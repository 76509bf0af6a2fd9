"""`python -m ppgen.schema DIR` writes the schemas there."""

import sys
from pathlib import Path

from ppgen.commands.output import writing
from ppgen.game.schema import schema_files

if __name__ == "__main__":
    with writing(Path(sys.argv[1] if len(sys.argv) > 1 else ".schemas")) as output:
        for name, text in schema_files().items():
            output.write(name, text.encode())
