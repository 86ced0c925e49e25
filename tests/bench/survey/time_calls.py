"""Prints the median seconds of a call through the Python client, for `wayfarer-bench survey`.

Usage: time_calls.py ADDRESS SECONDS FOLDER TYPE [TYPE_BEFORE]

FOLDER holds serialized requests of TYPE, named request-*, which take turns. If it has one of
TYPE_BEFORE, named before, that is sent ahead of each and not timed.
"""

import statistics
import sys
import time
from itertools import cycle
from pathlib import Path

from google.protobuf import symbol_database
from google.protobuf.message import Message
from wayfarer import Client


def read(path: Path, type_name: str) -> Message:
    return symbol_database.Default().GetSymbol(type_name).FromString(path.read_bytes())


def main(address: str, seconds: str, folder: str, type_name: str, type_before: str = "") -> None:
    requests = cycle([read(path, type_name) for path in Path(folder).glob("request-*")])
    before = read(Path(folder, "before"), type_before) if type_before else None
    times: list[float] = []
    with Client(address) as client:
        end = time.perf_counter() + float(seconds)
        while len(times) < 4 or time.perf_counter() < end:
            if before is not None:
                client.call(before)
            began = time.perf_counter()
            client.call(next(requests))
            times.append(time.perf_counter() - began)
    print(statistics.median(times[1:]))


if __name__ == "__main__":
    main(*sys.argv[1:])
