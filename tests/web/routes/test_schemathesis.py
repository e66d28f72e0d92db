import os
import subprocess
import sys

import pytest

from tests.web.servers import Player

CHECKS = (
    *("not_a_server_error", "status_code_conformance", "content_type_conformance"),
    *("response_schema_conformance", "negative_data_rejection", "ignored_auth"),
)


@pytest.mark.slow
def test_a_seeded_run_finds_no_fault(address, api, tmp_path):
    player = Player(api)
    player.finish_shoe(banker="5")
    player.shuffle()
    run = subprocess.run(
        [
            *(sys.executable, "-m", "schemathesis.cli", "run", f"{address}/openapi.json"),
            *("--seed", "1", "--max-examples", "5", "--generation-database", "none"),
            *("--phases", "examples,coverage,fuzzing", "--checks", ",".join(CHECKS)),
            *("--header", f"Authorization: Bearer {player.token}", "--no-color"),
            # It would take away the table that the other operations are tried on.
            *("--exclude-operation-id", "delete_table"),
        ],
        cwd=tmp_path,
        env=os.environ | {"NO_PROXY": "127.0.0.1"},
        capture_output=True,
        text=True,
    )
    assert run.returncode == 0, run.stdout + run.stderr
    assert player.get()["top_ups"] > 0, "The run never reached the table."
