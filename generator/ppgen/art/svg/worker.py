"""Runs resvg, as a program of its own: `python worker.py OUTPUT.png`.

Standard input is a line of JSON and then the SVG. The line has resvg's options, and the width,
height and seconds of a trial drawing, or null. A filter or a pattern can ask for any amount of time
and memory, and only a separate process can be stopped.
"""

import faulthandler
import json
import signal
import sys

MEGABYTES = 1_000


def _stop_after(seconds: float) -> None:
    """Ends the process after so much of its own time, which a busy machine does not use up.

    Windows can count only the clock's time, so it allows more. Zero cancels.
    """
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_PROF, seconds)
    elif seconds:
        faulthandler.dump_traceback_later(3 * seconds, exit=True)
    else:
        faulthandler.cancel_dump_traceback_later()


def ran_out_of_time(status: int, log: str) -> bool:
    if sys.platform == "win32":
        return bool(status) and "Timeout (" in log
    return status == -signal.SIGPROF


def main() -> None:
    import resvg_py

    if sys.platform == "linux":
        import resource

        ceiling = resource.getrlimit(resource.RLIMIT_DATA)[1]
        if ceiling == resource.RLIM_INFINITY or ceiling > MEGABYTES << 20:
            resource.setrlimit(resource.RLIMIT_DATA, (MEGABYTES << 20, ceiling))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    options, trial = json.loads(sys.stdin.buffer.readline())
    svg = sys.stdin.buffer.read().decode()
    if trial:
        width, height, seconds = trial
        _stop_after(seconds)
        resvg_py.svg_to_bytes(svg_string=svg, width=width, height=height, **options)
        _stop_after(0)
    png = resvg_py.svg_to_bytes(svg_string=svg, **options)
    with open(sys.argv[1], "wb") as file:
        file.write(png)


if __name__ == "__main__":
    main()
