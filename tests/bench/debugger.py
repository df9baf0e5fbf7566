#!/usr/bin/env python3
"""Times going backwards from the end of a recorded play, through `mmbasic dap`.

    mmbasic --headless --for 60 --keys 500:space --save-input play.replay game.bas
    python3 tests/bench/debugger.py target/release/mmbasic game.bas play.replay score

Each figure is the real time from the request to the `stopped` event, and the best of three sessions.
"""

import argparse
import json
import subprocess
import time
from typing import Any

SESSION_COUNT = 3


class Client:
    """A minimal Debug Adapter Protocol client."""

    def __init__(self, binary: str) -> None:
        self.server = subprocess.Popen([binary, "dap"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)

    def receive(self) -> dict[str, Any]:
        assert self.server.stdout
        length = int(self.server.stdout.readline().split(b":")[1])
        self.server.stdout.readline()
        message: dict[str, Any] = json.loads(self.server.stdout.read(length))
        return message

    def request(self, command: str, **arguments: object) -> dict[str, Any]:
        """Returns the body of the response."""
        assert self.server.stdin
        body = json.dumps({"seq": 1, "type": "request", "command": command, "arguments": arguments})
        self.server.stdin.write(f"Content-Length: {len(body)}\r\n\r\n{body}".encode())
        self.server.stdin.flush()
        while (response := self.receive())["type"] != "response":
            pass
        if not response["success"]:
            raise SystemExit(f"{command}: {response['message']}")
        return dict(response.get("body", {}))

    def measure_seconds(self, command: str) -> float:
        """Returns the time from sending `command` to the next stop."""
        start = time.perf_counter()
        self.request(command)
        while (event := self.receive().get("event")) != "stopped":
            if event == "terminated":
                raise SystemExit("the program ended: stop the recording before it does")
        return time.perf_counter() - start


def measure_session(binary: str, program: str, replay: str, variable: str) -> dict[str, float]:
    client = Client(binary)
    client.request("initialize")
    client.request("launch", program=program, replay=replay, headless=True)
    seconds = {"Run to the end": client.measure_seconds("configurationDone")}
    seconds["Step back"] = client.measure_seconds("stepBack")
    data_id = client.request("dataBreakpointInfo", name=variable)["dataId"]
    client.request("setDataBreakpoints", breakpoints=[{"dataId": data_id}])
    seconds["Reverse-continue to a new watch"] = client.measure_seconds("reverseContinue")
    seconds["Reverse-continue again"] = client.measure_seconds("reverseContinue")
    client.request("disconnect")
    client.server.wait()
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    for name in ["binary", "program", "replay", "variable"]:
        parser.add_argument(name)
    arguments = vars(parser.parse_args())
    sessions = [measure_session(**arguments) for _ in range(SESSION_COUNT)]
    for name in sessions[0]:
        print(f"{name:32} {min(session[name] for session in sessions):5.2f} s")


if __name__ == "__main__":
    main()
