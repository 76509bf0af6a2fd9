"""CUPS, through its own commands: which queues there are, what each can do, and sending a job."""

import os
import re
import shutil
import subprocess
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ppgen.commands.printing.runs import Run
from ppgen.model.problems import BadValue, quoted, suggest
from ppgen.model.units import PAPERS, Size, paper_name

_PATIENCE = 120  # seconds
_CAN_DUPLEX = 0x10  # a bit of printer-type
_STOPPED = "5"  # a printer-state
# Each flip by its name in IPP, and in a driver.
_SIDES = {
    "simplex": ("one-sided", "None"),
    "long": ("two-sided-long-edge", "DuplexNoTumble"),
    "short": ("two-sided-short-edge", "DuplexTumble"),
}
# Stated in every job, because a queue's defaults may say otherwise.
_AS_IT_IS = ("print-scaling=none", "fit-to-page=false", "number-up=1", "job-sheets=none")


class Queue(NamedTuple):
    """`choices` are those of each of its driver's options. A queue with no driver has none."""

    name: str
    has_duplex: bool
    choices: Mapping[str, Sequence[str]]


def queue_names() -> list[str]:
    """Empty where CUPS is not installed, is not running, or knows no printer."""
    if not all(map(shutil.which, ("lp", "lpstat", "lpoptions"))):
        return []
    return _call("lpstat", "-e", may_fail=True).split()


def find_queue(name: str | None, names: Sequence[str]) -> Queue:
    """The named one, or else the default or the only one. Raises BadValue."""
    if not name:
        default = _call("lpstat", "-d", may_fail=True).rpartition(" ")[2].strip()
        if default not in names and len(names) > 1:
            hint = f"add --queue with one of {', '.join(names)}"
            raise BadValue("CUPS has several queues, and no default", hint, "unknown-queue")
        name = default if default in names else names[0]
    if not (found := [known for known in names if known.casefold() == name.casefold()]):
        hint = suggest(name, names) or "CUPS is not running here, or has no printer"
        raise BadValue(f"there is no queue {quoted(name)}", hint, "unknown-queue")
    name = found[0]
    facts = dict(re.findall(r"(printer-[\w-]+)=(\S+)", _call("lpoptions", "-p", name)))
    if facts.get("printer-state") == _STOPPED or facts.get("printer-is-accepting-jobs") == "false":
        # Its jobs would wait, and then all print at once on whatever is in the tray.
        hint = "resume it in the system's printer settings, or with cupsenable and cupsaccept"
        raise BadValue(f"{name} is paused", hint, "cannot-print")
    listed = _call("lpoptions", "-p", name, "-l", may_fail=True)
    options = re.findall(r"(?m)^([^/\n]+)/(.*): (.*)$", listed)
    # A driver offers duplex even where the unit that does it is not fitted.
    lacks_unit = any(
        re.search(r"duplexer|duplex(ing)? ?unit|optionduplex", f"{key} {label}", re.IGNORECASE)
        and re.search(r"\*(False|NotInstalled)\b", values)
        for key, label, values in options
    )
    has_duplex = bool(int(facts.get("printer-type", 0)) & _CAN_DUPLEX) and not lacks_unit
    choices = {key: values.replace("*", "").split() for key, _, values in options}
    return Queue(name, has_duplex, choices)


def job_options(run: Run, queue: Queue) -> list[str]:
    """Raises BadValue if the queue cannot print the run as it is."""
    if run.flip != "simplex" and not queue.has_duplex:
        hint = (
            "add --duplex manual to reload the sheets by hand; "
            "if it does have a duplex unit, turn that on in the system's printer settings"
        )
        raise BadValue(f"{queue.name} cannot print on both sides", hint, "no-duplex")
    sides, duplex = _SIDES[run.flip]
    media = _media(run.paper, queue)
    options = [f"media={media}", f"sides={sides}", *_AS_IT_IS]
    # A default under the driver's own name would win over `media` or `sides`.
    own = {"PageSize": media, "Duplex": duplex}
    return options + [f"{key}={value}" for key, value in own.items() if key in queue.choices]


def send(run: Run, queue: Queue, title: str) -> str:
    """Returns the job's name, which `cancel` takes. Raises BadValue."""
    options = [word for option in job_options(run, queue) for word in ("-o", option)]
    said = _call("lp", "-d", queue.name, "-n", "1", "-t", title, *options, data=run.pdf())
    return job[0] if (job := re.search(r"\S+-\d+", said)) else queue.name


def _media(paper: Size, queue: Queue) -> str:
    names = [name.capitalize() for name, size in PAPERS.items() if size == paper]
    names += ["11x17"] * ("Tabloid" in names)
    custom = f"Custom.{round(paper.width, 1):g}x{round(paper.height, 1):g}mm"
    if not (offered := queue.choices.get("PageSize")):
        return names[0] if names else custom
    if fitting := [name for name in names if name in offered]:
        return fitting[0]
    if not names and any(name.startswith("Custom.") for name in offered):
        return custom
    hint = "choose another --paper for a game, or put a PDF on other paper with ppgen impose"
    raise BadValue(f"{queue.name} takes no {paper_name(paper)} paper", hint, "wrong-paper")


def _call(*command: str, data: bytes = b"", may_fail: bool = False) -> str:
    english = {**os.environ, "LC_ALL": "C"}
    hint = "look at the queue in the system's printer settings before you try again"
    try:
        done = subprocess.run(
            command, input=data, capture_output=True, env=english, timeout=_PATIENCE, check=False
        )
    except subprocess.TimeoutExpired:
        raise BadValue("CUPS does not answer", hint, "cannot-print") from None
    if done.returncode and not may_fail:
        reason = done.stderr.decode(errors="replace").strip()
        raise BadValue(f"CUPS refused: {reason}", hint, "cannot-print")
    return done.stdout.decode(errors="replace")
