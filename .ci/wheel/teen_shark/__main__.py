"""Runs the command as `python -m teen_shark`, since pip's folder for it may not be on the PATH."""

import signal
import subprocess
import sys
from importlib.metadata import files

NAMES = ("teen-shark", "teen-shark.exe")
command = next(file for file in files("teen-shark") or [] if file.name in NAMES)
# The command gets Ctrl-C too, and must be left to clean up.
signal.signal(signal.SIGINT, lambda *_: None)
sys.exit(subprocess.call([str(command.locate()), *sys.argv[1:]]))
