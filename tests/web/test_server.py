import asyncio
import signal
import threading

import httpx

from baccarat.web import serve


def test_it_serves_from_inside_a_running_event_loop_until_ctrl_c(tmp_path):
    answers = []

    def visit(address):
        try:
            answers.append(httpx.get(address, trust_env=False, timeout=30).status_code)
        finally:
            signal.raise_signal(signal.SIGINT)

    async def notebook_cell():
        def on_ready(address):
            threading.Thread(target=visit, args=[address]).start()

        serve(port=0, data=tmp_path, browser=False, on_ready=on_ready)

    loop = asyncio.new_event_loop()
    loop.run_until_complete(notebook_cell())
    loop.close()
    assert answers == [200]
