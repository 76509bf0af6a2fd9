"""Runs resvg, as a program of its own: `python worker.py OUTPUT.png`.

Standard input is a line of JSON options and then the SVG. A filter or a pattern can ask for any
amount of time and memory, and only a separate process can be stopped.
"""

import json
import sys

MEGABYTES = 1_000


def main() -> None:
    import resvg_py

    if sys.platform == "linux":
        import resource

        ceiling = resource.getrlimit(resource.RLIMIT_DATA)[1]
        if ceiling == resource.RLIM_INFINITY or ceiling > MEGABYTES << 20:
            resource.setrlimit(resource.RLIMIT_DATA, (MEGABYTES << 20, ceiling))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    options = json.loads(sys.stdin.buffer.readline())
    png = resvg_py.svg_to_bytes(svg_string=sys.stdin.buffer.read().decode(), **options)
    with open(sys.argv[1], "wb") as file:
        file.write(png)


if __name__ == "__main__":
    main()
