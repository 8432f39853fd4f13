"""Run the `licet` command. Either way of running it fails the test on a traceback."""

import gc
import os
import subprocess
import sys
import warnings
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryFile

import pytest

from licet.cli import app, output

_HIDDEN_FROM_USERS = DeprecationWarning, PendingDeprecationWarning, ImportWarning, ResourceWarning


@pytest.fixture(scope="session")
def executable():
    return str(Path(sys.executable).with_name("licet"))


@pytest.fixture(scope="session")
def run_installed(executable, user_folders):
    """Run it in a process of its own, which has imported and cached nothing."""

    def run(*arguments, input="", cwd=None, env=None):
        done = subprocess.run(
            [executable, *map(str, arguments)],
            input=input,
            cwd=cwd,
            env={**os.environ, "COLUMNS": "100", **(env or {})},
            capture_output=True,
            encoding="utf-8",
            timeout=600,
        )
        assert "Traceback" not in done.stderr, done.stderr
        return done

    return run


@pytest.fixture(scope="session")
def run(user_folders):
    """Run its entry point in this process, which spares the start-up of most of a second."""

    def run(*arguments, input="", cwd=None, env=None):
        command = ["licet", *map(str, arguments)]
        with ExitStack() as stack:
            patch = stack.enter_context(pytest.MonkeyPatch.context())
            stdin, stdout, stderr = (stack.enter_context(TemporaryFile()) for _ in range(3))
            stdin.write(input.encode())
            stdin.seek(0)
            for name, file in {"stdin": stdin, "stdout": stdout, "stderr": stderr}.items():
                mode = "r" if file is stdin else "w"
                stream = open(file.fileno(), mode, encoding="utf-8", closefd=False)  # noqa: SIM115
                patch.setattr(sys, name, stack.enter_context(stream))
            for name, value in {"COLUMNS": "100", **(env or {})}.items():
                patch.setenv(name, value)
            patch.chdir(cwd or ".")
            patch.setattr(sys, "argv", command)
            patch.setattr(os, "_exit", sys.exit)
            status = _call_main()
            done = subprocess.CompletedProcess(
                command, status, _written(sys.stdout, stdout), _written(sys.stderr, stderr)
            )
        assert "Traceback" not in done.stderr, done.stderr
        return done

    return run


def _call_main():
    thresholds = gc.get_threshold()
    output.console.cache_clear()  # A console reads its width and colors once.
    with warnings.catch_warnings():
        for category in _HIDDEN_FROM_USERS:
            warnings.simplefilter("ignore", category)
        try:
            app.main()
        except SystemExit as end:
            return end.code or 0
        finally:
            gc.set_threshold(*thresholds)
    return 0


def _written(stream, file):
    stream.flush()
    file.seek(0)
    return file.read().decode().replace("\r\n", "\n")
