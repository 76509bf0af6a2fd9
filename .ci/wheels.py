"""Fails unless `pip install` finds a wheel of every dependency and of `[cjk]`, on each system.

pip takes the newest version even where it must compile it. So the versions that have wheels for
a system must be those that pip would choose anyway.
"""

import json
import subprocess
import sys
import tempfile
import tomllib
from functools import cache
from pathlib import Path

from packaging.requirements import Requirement

LINUX = [f"manylinux{glibc}_x86_64" for glibc in ("2014", *(f"_2_{n}" for n in range(17, 29)))]
SYSTEMS = {
    "Windows": ("win32", "AMD64", ["win_amd64"]),
    "Intel Mac": ("darwin", "x86_64", ["macosx_13_0_x86_64"]),
    "Apple silicon Mac": ("darwin", "arm64", ["macosx_13_0_arm64"]),
    "Linux": ("linux", "x86_64", LINUX),
}


@cache
def resolved(*arguments: str) -> dict[str, str]:
    pip = [sys.executable, "-m", "pip", "install", "--dry-run", "--ignore-installed", "-qq"]
    with tempfile.TemporaryDirectory() as unused:
        command = [*pip, "--report", "-", "--target", unused, *arguments]
        report = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
    return {item["metadata"]["name"]: item["metadata"]["version"] for item in report["install"]}


def wanted(system: str, machine: str) -> list[str]:
    """pip reads markers for the machine that it runs on, so they are settled here."""
    text = (Path(__file__).parents[1] / "pyproject.toml").read_text("utf-8")
    project = tomllib.loads(text)["project"]
    there = {"sys_platform": system, "platform_machine": machine}
    return [
        line.partition(";")[0]
        for line in (*project["dependencies"], *project["optional-dependencies"]["cjk"])
        if not (marker := Requirement(line).marker) or marker.evaluate(there)
    ]


def main() -> bool:
    failed = False
    for name, (system, machine, tags) in SYSTEMS.items():
        needs = wanted(system, machine)
        wheels = resolved("--only-binary=:all:", *(f"--platform={tag}" for tag in tags), *needs)
        lacking = [f"{n} {v}" for n, v in resolved(*needs).items() if wheels.get(n, v) != v]
        print(f"{name}: no wheel of {', '.join(lacking)}" if lacking else f"{name}: wheels alone")
        failed |= bool(lacking)
    return failed


if __name__ == "__main__":
    sys.exit(main())
