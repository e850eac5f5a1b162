"""Fixtures for a real GL context, a real X display and the real command."""

import os
import shutil
import subprocess
import sys

import pytest


def pytest_addoption(parser):
    parser.addoption("--renew-pictures", action="store_true", help="write the reference pictures again")


def unavailable(reason):
    """Skip on a machine that lacks something, except in CI, where everything must run."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture(scope="session")
def program():
    """Find a program on PATH, such as xdotool."""
    return lambda name: shutil.which(name) or unavailable(f"{name} is not installed")


@pytest.fixture(scope="session")
def display(program):
    """The DISPLAY of an Xvfb of the tests' own."""
    program("xdotool")
    command = [
        program("Xvfb"),
        "-displayfd",
        "1",
        "-screen",
        "0",
        "1400x900x24",
        "-nolisten",
        "tcp",
        "-noreset",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        yield f":{server.stdout.readline().strip()}"
        server.terminate()


@pytest.fixture
def cli(tmp_path, monkeypatch, capsys):
    """Run the command in this process and in tmp_path. Gives (status, stdout, stderr)."""
    from minegl.cli import main

    monkeypatch.chdir(tmp_path)

    def run(*words):
        try:
            status = main([str(word) for word in words])
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


@pytest.fixture
def python(tmp_path):
    """Run Python in a process of its own, in tmp_path, with extra environment variables."""

    def run(*words, **environment):
        command, merged = [sys.executable, *map(str, words)], os.environ | environment
        return subprocess.run(command, cwd=tmp_path, env=merged, capture_output=True, text=True, timeout=120)

    return run
