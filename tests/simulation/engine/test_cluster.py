import os
import shutil
import signal
import socket
import subprocess
import sys
from dataclasses import replace

import cloudpickle
import dask
import pytest
from distributed import Client, LocalCluster

from baccarat import BaccaratError
from baccarat.simulation import ClusterError, count, run_system, simulate
from baccarat.simulation.engine import cluster as module
from tests.simulation.trips.test_systems import EXAMPLE


def local_cluster(workers, **options):
    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    return LocalCluster(n_workers=workers, threads_per_worker=1, **loopback, **options)


def figures(result):
    return replace(result, seconds=0)


@pytest.mark.slow
def test_a_cluster_that_loses_a_worker_gives_the_local_result():
    shoes = 8_000_000
    local = simulate(shoes, seed=1)
    with local_cluster(2) as cluster, Client(cluster) as client:
        victims, killed_at = list(client.run(os.getpid).values())[:1], []

        def kill_one(done, total):
            if victims and done > total // 10:
                os.kill(victims.pop(), signal.SIGKILL)
                killed_at.append(done)

        there = {"seed": 1, "scheduler": cluster.scheduler_address}
        assert figures(simulate(shoes, progress=kill_one, **there)) == figures(local)
        assert killed_at[0] < shoes // 2

        for run in (
            lambda **where: run_system(EXAMPLE, trips=9000, **where),
            lambda **where: run_system("big-eye-boy", trips=9000, stop_loss=99, **where),
            lambda **where: run_system(lambda trip, memory: 2 * trip.unit, trips=9000, **where),
            lambda **where: count("tie", 3000, perfect=True, **where),
        ):
            assert figures(run(workers=1, **there)) == figures(run(seed=1))


def test_a_scheduler_that_does_not_answer(monkeypatch):
    monkeypatch.setattr(module, "CONNECT_TIMEOUT", 0.5)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        port = silent.getsockname()[1]
        for address in (f"tcp://127.0.0.1:{port}", f"http://127.0.0.1:{port}", ""):
            with pytest.raises(BaccaratError, match="No Dask scheduler answers"):
                simulate(1, scheduler=address)


@pytest.mark.parametrize("certificate", ["not set", "missing", "not a certificate"])
def test_a_tls_address_needs_usable_tls_settings(tmp_path, certificate):
    file = tmp_path / "cluster.pem"
    if certificate == "not a certificate":
        file.write_text("hello")
    path = None if certificate == "not set" else str(file)
    settings = {"distributed.comm.tls.ca-file": path, "distributed.comm.tls.client.cert": path}
    with socket.socket() as silent, dask.config.set(settings):
        silent.bind(("127.0.0.1", 0))
        with pytest.raises(BaccaratError, match="needs TLS certificates"):
            simulate(1, scheduler=f"tls://127.0.0.1:{silent.getsockname()[1]}")


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl to make a certificate")
def test_a_cluster_with_tls_gives_the_local_result(tmp_path):
    cert, key = str(tmp_path / "cert.pem"), str(tmp_path / "key.pem")
    self_signed = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=test"]
    subprocess.run([*self_signed, "-out", cert, "-keyout", key], check=True, capture_output=True)
    settings = {"distributed.comm.tls.ca-file": cert}
    for role in ("client", "scheduler", "worker"):
        settings[f"distributed.comm.tls.{role}"] = {"cert": cert, "key": key}
    with dask.config.set(settings), local_cluster(1, protocol="tls") as cluster:
        assert cluster.scheduler_address.startswith("tls://127.0.0.1:")
        result = simulate(100, seed=1, scheduler=cluster.scheduler_address)
    assert figures(result) == figures(simulate(100, seed=1))


def test_a_scheduler_without_workers(monkeypatch):
    monkeypatch.setattr(module, "CONNECT_TIMEOUT", 2)
    with local_cluster(0) as cluster, pytest.raises(BaccaratError, match="no workers"):
        simulate(1, scheduler=cluster.scheduler_address)


def test_a_worker_with_other_code_is_refused(monkeypatch):
    monkeypatch.setattr(module, "source_checksum", lambda: "another")
    with local_cluster(1) as cluster, pytest.raises(ClusterError, match="not run the same code"):
        simulate(100, scheduler=cluster.scheduler_address)


def test_a_scheduler_needs_no_baccarat():
    script = "import pickle, sys; sys.modules['baccarat'] = None; "
    script += "print(pickle.load(sys.stdin.buffer)('', b''))"
    errand = cloudpickle.dumps(module._remote_task())
    assert subprocess.check_output([sys.executable, "-c", script], input=errand).strip() == b"None"


@pytest.mark.parametrize("cause", ["no worker left", "scheduler stopped"])
def test_a_cluster_that_goes_gives_the_cause_and_the_result_so_far(monkeypatch, cause):
    monkeypatch.setattr(module, "NO_WORKER_TIMEOUT", 1)
    with local_cluster(1) as cluster:
        ends = [cluster.close if "scheduler" in cause else lambda: cluster.scale(0)]
        with pytest.raises(ClusterError, match=cause) as failed:
            simulate(
                10**10,
                seed=1,
                scheduler=cluster.scheduler_address,
                progress=lambda *_: ends and ends.pop()(),
            )
    so_far = failed.value.result
    assert so_far.partial
    assert so_far.outcomes == simulate(so_far.shoes, seed=1).outcomes
