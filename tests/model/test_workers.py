"""Each test runs in a Python of its own, since the test runner's threads rule out a fork."""

import os
import subprocess
import sys

import pytest

from ppgen.model import workers

TASKS = """
import os, sys, time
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

def slow_in_a_worker(n):
    # A worker's first task ends only when the parent has done three others.
    done = os.path.join(os.path.dirname(__file__), "done")
    if os.getpid() == PARENT and n == 4:
        open(done, "w").close()
    while os.getpid() != PARENT and not os.path.exists(done):
        time.sleep(0.01)
    return n, os.getpid() == PARENT

def large(data):
    return data * 2

KEPT = []

def seen_before(read):
    KEPT.append(read)
    return read(), os.getpid() != PARENT and KEPT.count(read)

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
    code += "(a, there), (b, here) = workers.in_order(spooling, tasks, 2)\n"
    assert run(code + "print(a[0](), a[1](), b[0](), here == there)") == "b'aa' b'aa' b'bb' False"


def test_spooled_bytes_cross_only_once(run):
    code = "from ppgen.model.spool import spooled\ntasks = [spooled(b'a')] * 2\n"
    assert run(code + "print(*workers.in_order(seen_before, tasks, 2, 2))") == "(b'a', 1) (b'a', 2)"


def test_a_slow_worker_does_not_hold_up_this_process(run):
    code = "print([n for n, here in workers.in_order(slow_in_a_worker, range(5), 2, 2) if here])"
    assert run(code) == "[2, 3, 4]"


def test_tasks_and_results_larger_than_a_pipe_block_nobody(run):
    code = "print({*map(len, workers.in_order(large, [bytes(300_000)] * 9, 2, 2))})"
    assert run(code) == "{600000}"


def test_other_work_is_done_once_before_the_first_result(run):
    code = "done = []\nfor n in workers.in_order(abs, range(3), 2, 2, lambda: done.append('x')):\n"
    assert run(code + " done.append(n)\nprint(*done)") == "x 0 1 2"


def test_an_exception_is_raised_in_its_turn(run):
    code = "done = []\ntry:\n for n in workers.in_order(refusing, range(9), 3): done.append(n)\n"
    assert run(code + "except ZeroDivisionError:\n print(len(done))") == "4"


@pytest.mark.skipif(os.name == "nt", reason="waits for any child")
def test_no_worker_outlives_a_job_that_is_abandoned(run):
    code = "next(workers.in_order(square, range(9), 3))\ntry:\n os.wait()\n"
    assert run(code + "except ChildProcessError:\n print('none')") == "none"


def test_a_small_job_gets_no_workers_and_a_large_one_every_core(monkeypatch):
    monkeypatch.setattr(workers, "cores", lambda: 4)
    assert [workers.processes_for(seconds) for seconds in (0, 0.02, 60)] == [1, 1, 4]
