"""The SDK's client in tabs, against workers and a database that fail. See faults/run.mjs."""

import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import nullcontext
from pathlib import Path
from uuid import uuid4

import pytest
from sqlalchemy import create_engine, make_url, text

from chat.faults.database import Outage, locks, relay
from support.oracle import node_command

FAULTS = Path(__file__).parent / "faults"
SEED = os.environ.get("FAULT_SEED", "1")
OPERATIONS = int(os.environ.get("FAULT_OPERATIONS", "288"))
# An outage comes with every 48 operations, in this order. Each must be seen to do its harm.
OUTAGES = {
    "lost answers": "lost answer to COMMIT",
    "silent connections": "silent connections",
    "restart": "restart",
    "dropped connections": "dropped connections",
    "locked row": "locked row",
    "locked database": "locked database",
}
MAY_SILENCE = ("silent connections", "lost answer", "lost answer to COMMIT")
# psycopg's own warning, once for each silent connection that the store gives up.
GAVE_UP = "query cancellation interrupted (CancelledError): closing connection\n"


@pytest.fixture
def sqlite(tmp_path):
    return f"sqlite:///{tmp_path}/chats.db"


@pytest.fixture
def postgres():
    """A database of its own, so that the two workers also race to make the tables."""
    assert "POSTGRES_URL" in os.environ, "`make test-postgres` starts a server for this test."
    engine = create_engine(os.environ["POSTGRES_URL"], isolation_level="AUTOCOMMIT")
    name = f"faults_{uuid4().hex}"
    with engine.connect() as connection:
        connection.execute(text(f"create database {name}"))
        yield engine.url.set(database=name).render_as_string(hide_password=False)
        connection.execute(text(f"drop database {name} with (force)"))
    engine.dispose()


@pytest.fixture
def pgbouncer(postgres):
    """In transaction mode, and with few connections, so that each serves many clients."""
    program = shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")
    assert program, "Install PgBouncer for this test."
    url = make_url(postgres)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "users").write_text(f'"{url.username}" "{url.password}"\n')
        Path(folder, "settings").write_text(
            f"[databases]\n* = host={url.host} port={url.port}\n[pgbouncer]\n"
            f"listen_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            "auth_type = scram-sha-256\nauth_file = users\n"
            "pool_mode = transaction\ndefault_pool_size = 10\nmax_client_conn = 500\n"
        )
        if user := "nobody" if os.geteuid() == 0 else None:  # It refuses to run as root.
            shutil.chown(folder, user)
        with subprocess.Popen([program, "--quiet", "settings"], cwd=folder, user=user) as process:
            try:
                while not is_listening(port):
                    assert process.poll() is None, "PgBouncer did not start."
                    time.sleep(0.05)
                yield url.set(port=port).render_as_string(hide_password=False)
            finally:
                process.kill()


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def run_faults(url, folder, operations, outages, *sabotage, until=()):
    outage, log = Outage(folder, SEED), folder / "workers.log"
    way = nullcontext(url) if url.startswith("sqlite") else relay(url, outage)
    with way as faulty_url, locks(url, outage), log.open("w") as errors:
        worker = [sys.executable, FAULTS / "server.py", faulty_url, folder, *sabotage]
        options = [SEED, str(operations), folder, ",".join(outages), ",".join(until)]
        command = node_command(FAULTS / "run.mjs", *options, *worker)
        try:
            run = subprocess.run(
                command,
                stdout=subprocess.PIPE,
                stderr=errors,
                timeout=300 + operations,
                check=False,
            )
        finally:
            (folder / "outage").unlink(missing_ok=True)
    assert run.returncode == 0, log.read_text()[-4000:]
    report = json.loads(run.stdout)
    print(f"\nSeed {SEED}, traces in {folder}: {json.dumps(report['counts'], sort_keys=True)}")
    return report["counts"], report["failures"]


@pytest.mark.parametrize(
    ("database", "operations"),
    [
        pytest.param("sqlite", OPERATIONS, marks=pytest.mark.sdk, id="sqlite"),
        pytest.param("postgres", OPERATIONS, marks=pytest.mark.postgres, id="postgres"),
        pytest.param("pgbouncer", OPERATIONS // 2, marks=pytest.mark.postgres, id="pgbouncer"),
    ],
)
def test_chats_survive_faults(database, operations, request, tmp_path):
    counts, failures = run_faults(request.getfixturevalue(database), tmp_path, operations, OUTAGES)
    assert not failures, "\n".join("{chat}: {check}: {detail}".format(**f) for f in failures)
    log = (tmp_path / "workers.log").read_text()
    assert log.replace(GAVE_UP, "") == ""
    assert log.count(GAVE_UP) <= sum(counts.get(hit, 0) for hit in MAY_SILENCE)
    assert counts["operations"] == operations
    met = {"SIGKILL", "approved call started", "page tool", "reload compared mid-reply"}
    met |= {"prompt compared", "status 409"}
    if operations >= 288:  # A shorter run can miss these by chance.
        met |= {"branch switched", "failed regeneration compared"}
    met |= {f"checked for {c}" for c in ("shown text lost", "finished call lost", "on_end missed")}
    assert met.union(list(OUTAGES.values())[: operations // 48]) <= counts.keys()


@pytest.mark.sdk
@pytest.mark.parametrize(
    ("sabotage", "operations", "outages", "checks"),
    [
        ("write_unconditionally", 192, [], {"message lost", "started twice"}),
        ("leave_approvals_open", 192, [], {"approval left open"}),
        ("ignore_branches", 64, [], {"prompt differs"}),
        ("replay_nothing", 192, [], {"reload differs"}),
        ("forget_receipts", 288, ["lost answers"], {"on_end missed"}),
        ("give_up_saving", 288, ["restart"], {"shown text lost"}),
    ],
)
def test_a_removed_guard_is_caught(sabotage, operations, outages, checks, sqlite, tmp_path):
    """One outage may spare the guarded write by chance. A run ends once its checks have failed."""
    _, failures = run_faults(sqlite, tmp_path, operations, outages, sabotage, until=checks)
    assert checks <= {failure["check"] for failure in failures}
