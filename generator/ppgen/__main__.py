"""The `ppgen` program: the command line, in a process that does nothing else."""

import atexit
import os
import sys

from ppgen.model.garbage import collect_seldom
from ppgen.model.lazy import make_patterns_lazy


def run() -> None:
    status: list[object] = []
    atexit.register(_leave, status)  # the first to be registered is the last to run
    collect_seldom()
    # NumPy's threads would do nothing for ppgen, and would keep it from forking workers.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # These would compile patterns that ppgen never uses, in 8% of a small deck's instructions.
    make_patterns_lazy(
        *sys.stdlib_module_names, "click", "jinja2", "markdown_it", "reportlab", "yaml"
    )
    from ppgen.cli import main

    try:
        main(prog_name="ppgen")
    except SystemExit as end:
        status.append(end.code or 0)
        raise


def _leave(status: list[object]) -> None:
    """Python would now take each module and object apart, in 4% of a small build's time."""
    try:
        for stream in filter(None, (sys.stdout, sys.stderr)):
            stream.flush()
    except (OSError, ValueError):
        return
    if status and isinstance(status[0], int):
        os._exit(status[0])


if __name__ == "__main__":
    run()
