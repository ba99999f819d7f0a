"""Run a command, and report its time and the peak memory of all its processes together: measure.py COMMAND..."""

import subprocess
import sys
import time
from contextlib import suppress

import psutil

if __name__ == "__main__":
    started, peak = time.monotonic(), 0
    command = psutil.Popen(sys.argv[1:])
    while True:
        with suppress(psutil.Error):
            peak = max(peak, sum(process.memory_info().rss for process in [command, *command.children(recursive=True)]))
        with suppress(psutil.TimeoutExpired, subprocess.TimeoutExpired):
            status = command.wait(0.05)
            break
    print(f"{time.monotonic() - started:.1f} s, {peak / 1e9:.2f} GB resident at the peak", file=sys.stderr)
    sys.exit(status)
