"""Runs a command and prints its seconds, and the peak MiB of all its processes together.

On Linux the processes are looked at every 20 ms. While there are several, their proportional set
sizes are summed, so that pages which a fork shares count once. The figure is the greatest such sum,
or the kernel's exact peak of the largest single process if that is more. Elsewhere it is only that
peak. A look at a lone process reads one short file, and the end is awaited apart from the looks.

It is a process of its own because a child inherits its parent's peak memory as a floor.
"""

import os
import sys
import threading
import time

PAUSE = 0.02
LOOKING = 0.03  # the most of its time that this process works, as large processes are slow to read


def read(path):
    try:
        with open(path, "rb") as file:
            return file.read()
    except OSError:  # the process has ended, or this is not Linux
        return b""


def family(process):
    children = read(f"/proc/{process}/task/{process}/children").split()
    return [process, *(each for child in children for each in family(int(child)))]


def kibibytes(process):
    lines = read(f"/proc/{process}/smaps_rollup").splitlines()
    return sum(int(line.split()[1]) for line in lines if line.startswith(b"Pss:"))


def watch(process, sums):
    while True:
        before = time.thread_time()
        if len(processes := family(process)) > 1:
            sums.append(sum(map(kibibytes, processes)))
        time.sleep(max(PAUSE, (time.thread_time() - before) / LOOKING))


start, sums = time.perf_counter(), []
quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
child = os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ, file_actions=quiet)
threading.Thread(target=watch, args=(child, sums), daemon=True).start()
_, status, usage = os.wait4(child, 0)
seconds, largest = time.perf_counter() - start, usage.ru_maxrss
print(seconds, max([largest / 1024 if sys.platform == "darwin" else largest, *sums]) / 1024)
sys.exit(os.waitstatus_to_exitcode(status))
