"""Each test runs in a Python of its own, since the test runner's threads rule out a fork."""

import os
import subprocess
import sys

import pytest

from ppgen.model import workers

TASKS = """
import os, sys
PARENT = int(os.environ.setdefault("PARENT", str(os.getpid())))

def square(n):
    print("a library's chatter") if sys.argv == ["-c"] else None
    return n * n, os.getpid()

def dying(n):
    return os._exit(1) if n > 3 and os.getpid() != PARENT else n

def refusing(n):
    return 1 // (n - 4)

def spooling(read):
    from ppgen.model.spool import spooled
    return [spooled(read() * 2)] * 2, os.getpid()

def unsendable(n):
    return lambda: n
"""


@pytest.fixture(params=["fork", "new python"])
def run(request, tmp_path):
    if request.param == "fork" and sys.platform != "linux":
        pytest.skip("only Linux forks")
    (tmp_path / "tasks.py").write_text(TASKS)

    def run(code):
        start = "from tasks import *\nfrom ppgen.model import workers\n"
        start += (
            "assert workers.can_fork()" if request.param == "fork" else "workers.can_fork = int"
        )
        script = tmp_path / "script.py"  # with no guard for `__main__`, as users write them
        script.write_text(f"{start}\n{code}\n")
        done = subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=120)
        assert done.stderr == ""
        return done.stdout.splitlines()[-1]

    return run


def test_results_come_in_order_from_every_process(run):
    code = "squares, ids = zip(*workers.in_order(square, iter(range(8)), 3))\n"
    assert run(code + "print(*squares, len(set(ids)))") == "0 1 4 9 16 25 36 49 3"


def test_the_tasks_of_a_worker_that_dies_are_done_all_the_same(run):
    assert run("print(*workers.in_order(dying, range(9), 3))") == "0 1 2 3 4 5 6 7 8"


def test_so_are_those_whose_results_cannot_be_sent(run):
    assert run("print(*(f() for f in workers.in_order(unsendable, range(4), 2)))") == "0 1 2 3"


def test_spooled_bytes_go_with_tasks_and_results(run):
    code = "from ppgen.model.spool import spooled\ntasks = spooled(b'a'), spooled(b'b')\n"
    code += "(a, here), (b, there) = workers.in_order(spooling, tasks, 2)\n"
    assert run(code + "print(a[0](), b[0](), b[1](), here == there)") == "b'aa' b'bb' b'bb' False"


def test_an_exception_is_raised_in_its_turn(run):
    code = "done = []\ntry:\n for n in workers.in_order(refusing, range(9), 3): done.append(n)\n"
    assert run(code + "except ZeroDivisionError:\n print(len(done))") == "4"


@pytest.mark.skipif(os.name == "nt", reason="waits for any child")
def test_no_worker_outlives_a_job_that_is_abandoned(run):
    code = "next(workers.in_order(square, range(9), 3))\ntry:\n os.wait()\n"
    assert run(code + "except ChildProcessError:\n print('none')") == "none"


def test_a_small_job_gets_no_workers_and_a_large_one_every_core(monkeypatch):
    monkeypatch.setattr(workers, "cores", lambda: 4)
    assert [workers.processes_for(seconds) for seconds in (0, 0.1, 60)] == [1, 1, 4]
