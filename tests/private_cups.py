"""A real cupsd that listens on one socket in a temporary folder, and prints to files there."""

import os
import re
import shutil
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import pytest

SERVER = """\
Listen {0}/socket
Browsing No
BrowseLocalProtocols none
DefaultShared No
WebInterface No
DefaultAuthType None
PreserveJobFiles Yes
<Policy default>
<Limit All>
Order deny,allow
</Limit>
</Policy>
"""
FILES = """\
FileDevice Yes
ServerRoot {0}
StateDir {0}/state
CacheDir {0}/cache
RequestRoot {0}/spool
TempDir {0}/spool/tmp
AccessLog {0}/access.log
ErrorLog {0}/error.log
PageLog {0}/page.log
Printcap {0}/printcap
"""
DRIVER = "drv:///sample.drv/generic.ppd"


class Job(NamedTuple):
    """`control` is the job's attributes, as IPP encodes them."""

    pdf: bytes
    control: bytes

    def option(self, name):
        found = re.search(re.escape(len(name).to_bytes(2) + name.encode()), self.control)
        start = found.end() + 2
        return self.control[start : start + int.from_bytes(self.control[found.end() : start])]


class Cups:
    """Its queues are `duplex`, which is the default, and `single`, which has no duplex unit."""

    def __init__(self, folder):
        self.folder, self.seen = folder, 0
        self.environment = {
            "CUPS_SERVER": f"{folder}/socket",
            # Neither the user's nor the system's defaults count, and no printer is discovered.
            "HOME": str(folder),
            "CUPS_SERVERROOT": str(folder),
            "DBUS_SYSTEM_BUS_ADDRESS": f"unix:path={folder}/no-bus",
        }

    def start(self, *command):
        path = f"{os.environ['PATH']}:/usr/sbin"
        return subprocess.Popen(command, env={"PATH": path, **self.environment})

    def run(self, *command):
        assert self.start(*command).wait() == 0

    def new_jobs(self):
        """Those spooled since the last call."""
        files = sorted((self.folder / "spool").glob("d*-001"))[self.seen :]
        self.seen += len(files)
        controls = [file.with_name(f"c{file.name[1:6]}") for file in files]
        wait_for(lambda: all(control.exists() for control in controls))
        return [Job(d.read_bytes(), c.read_bytes()) for d, c in zip(files, controls, strict=True)]


def wait_for(condition):
    for _ in range(1500):
        if condition():
            return
        time.sleep(0.02)
    pytest.fail("cupsd did not get there")


@contextmanager
def private_cups():
    if not shutil.which("cupsd", path="/usr/sbin"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("CUPS is not installed")
    with tempfile.TemporaryDirectory(prefix="cups", ignore_cleanup_errors=True) as name:
        cups = Cups(folder := Path(name))
        folder.chmod(0o755)  # under root, filters run as another user
        for part in ("state", "cache", "spool/tmp"):
            (folder / part).mkdir(parents=True)
        (folder / "cupsd.conf").write_text(SERVER.format(folder) + "DirtyCleanInterval 0\n")
        (folder / "files.conf").write_text(FILES.format(folder))
        server = cups.start("cupsd", "-f", "-c", f"{name}/cupsd.conf", "-s", f"{name}/files.conf")
        try:
            wait_for((folder / "socket").exists)
            for queue, unit in (("duplex", True), ("single", False)):
                device = f"file://{folder}/{queue}.ps"
                add = ("lpadmin", "-p", queue, "-E", "-v", device, "-m", DRIVER)
                # Jobs are held, which spares the time that the filters would take.
                cups.run(*add, "-o", f"Option1={unit}", "-o", "job-hold-until-default=indefinite")
            cups.run("lpadmin", "-d", "duplex")
            yield cups
        finally:
            server.terminate()
            server.wait()
