"""The benchmarks of several jobs with one MPI_COMM_WORLD."""

from __future__ import annotations

import time
from collections.abc import Iterator, Sequence

from links import Site, Trips, job, middle
from measuring import PREFIX, TIME_LIMIT, Bench, Failure, Figure, launcher
from runner import coupling, testbed

BROADCAST_BYTES = 8 << 20
BROADCASTS = 8
YIELDING = {"OMPI_MCA_mpi_yield_when_idle": "1"}


def world(*jobs: Sequence[str]) -> list[str]:
    return ["isthmus", "run", *[word for words in jobs for word in (":", *words[2:])][1:]]


def within_a_job(bench: Bench) -> Iterator[Figure]:
    site = Site(bench, "ping")
    ping = ("./ping", "world", site.seconds)
    command = world(job(2, *ping), job(1, *ping))
    return site.compare(lambda: Trips(*site.numbers((command, {}))), site.plain, 1.3, 0.77)


def bytes_between_namespaces(bench: Bench, near: list[str]) -> int:
    far = [*near[:2], "--site", "b", *near[2:]]
    with testbed.Testbed(bench.folder, PREFIX) as bed:
        bed.build()
        bed.write_sites({"b": {"host": "b.test"}})
        with bed.start("gate-a", *world(near, far, near, far), folder=bench.folder) as running:
            done = running.wait(TIME_LIMIT)
        if done.status != 0:
            raise Failure(f"isthmus run {done.ending()}\n{done.stderr}")
        count = bed.bytes_between_sites()
    return count


def broadcast(bench: Bench) -> Iterator[Figure]:
    site, crowd = Site(bench, "crowd"), job(2, "./crowd", str(BROADCASTS))
    if testbed.obstacle():
        with coupling.router(site.box, site.settings) as router:
            site.numbers((world(crowd, crowd), {**router.settings, **YIELDING}))
            count, place = router.relayed_bytes(), "through a router, between two jobs"
    else:
        count = bytes_between_namespaces(bench, crowd)
        place = "on the wire between two sites of two jobs each, with ssh's and TCP's own"
    yield Figure("copies", count / BROADCASTS / BROADCAST_BYTES, "x", 1.05,
                 f"{count} bytes {place}")


def start_up(bench: Bench) -> Iterator[Figure]:
    site = Site(bench, "crowd")

    def seconds(command: list[str]) -> float:
        start = time.monotonic()
        if site.numbers((command, YIELDING)) != [32]:
            raise Failure("the world does not have 32 ranks")
        return time.monotonic() - start

    ours, plain = middle([(seconds(world(*[job(8, "./crowd", "0")] * 4)),
                           seconds([*launcher(32), "./crowd", "0"]))
                          for _ in range(bench.rounds)])
    yield Figure("32 ranks", ours, "s", None,
                 f"in 4 jobs, from start to end; one mpirun takes {plain:.2f} s")
