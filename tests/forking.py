"""Starts ppgen as a fork of a Python that has imported it, which saves most of a start.

Run as a script, this file is that Python.
"""

import gc
import json
import os
import select
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager
from importlib import import_module

SUPPORTED = sys.platform == "linux"


class Fork:
    """As much of a `Popen` as it takes to read a process and to end it."""

    def __init__(self, process, outputs):
        self.pid, self.stdout, self.stderr = process, *map(os.fdopen, outputs)

    def terminate(self):
        os.kill(self.pid, signal.SIGTERM)

    def kill(self):
        os.kill(self.pid, signal.SIGKILL)

    def communicate(self, timeout):
        ending = select.poll()
        ending.register(self.stdout, select.POLLHUP)
        assert ending.poll(timeout * 1000), "the process does not end"
        with self.stdout, self.stderr:
            return self.stdout.read(), self.stderr.read()


@contextmanager
def forks(*modules):
    """Yields a function that runs ppgen as a `Fork`, in the present folder and environment."""
    ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)

    def start(*args):
        outputs, inputs = zip(os.pipe(), os.pipe(), strict=True)
        socket.send_fds(ours, [json.dumps([args, os.getcwd(), dict(os.environ)]).encode()], inputs)
        for end in inputs:
            os.close(end)
        return Fork(int(ours.recv(20)), outputs)

    # Python sets up its streams for their kind of file, so these are pipes as the forks' will be.
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    command = [sys.executable, "-P", __file__, *modules]
    with subprocess.Popen(command, stdin=theirs, **pipes) as parent, ours:
        theirs.close()
        assert ours.recv(20), parent.stderr.read()
        yield start


def serve():
    """Returns only in a fork. Those are reaped last, so that no other process gets their ids."""
    started = []
    with socket.socket(fileno=os.dup(0)) as requests:
        requests.send(b"ready")
        while (request := socket.recv_fds(requests, 1 << 20, 2))[0]:
            if not (process := os.fork()):
                return *json.loads(request[0]), request[1]
            started.append(process)
            for end in request[1]:
                os.close(end)
            requests.send(b"%d" % process)
    for process in started:
        os.kill(process, signal.SIGKILL)
        os.waitpid(process, 0)
    sys.exit()


if __name__ == "__main__":
    from ppgen.__main__ import run

    for module in sys.argv[1:]:
        import_module(module)
    gc.freeze()
    sys.argv[1:], folder, environment, ends = serve()
    for number, end in enumerate([os.open(os.devnull, os.O_RDONLY), *ends]):
        os.dup2(end, number)
        os.close(end)
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    run()
