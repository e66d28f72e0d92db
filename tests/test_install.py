"""The Makefile's choice of Python, tried on fake interpreters, and the pins on each platform."""

import shlex
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
# Runs `-c` for real under another version number, and only acts out venv and pip.
FAKE = """
import os, shutil, sys, types
from pathlib import Path

me, version, fault, *arguments = sys.argv[1:]
sys.version_info = tuple(map(int, version.split(".")))
for name in ("pip", "ensurepip"):
    sys.modules[name] = None if fault == "no-" + name else types.ModuleType(name)
if arguments[0] == "-c":
    exec(arguments[1])
elif arguments[1] == "venv":
    os.makedirs(".venv/bin")
    Path(".venv/pyvenv.cfg").touch()
    shutil.copy(me, ".venv/bin/python")
    sys.exit(fault == "venv-fails")
elif arguments[1] == "pip":
    if fault == "pip-fails" or sys.version_info < (3, 11):
        sys.exit("ResolutionImpossible")
    Path(".venv/bin/baccarat").write_text(f"#!/bin/sh\\necho $1 on {version}\\n")
    os.chmod(".venv/bin/baccarat", 0o755)
"""


class Computer:
    def __init__(self, root):
        self.bin, self.clone, self.fake = root / "bin", root / "my clone", root / "fake.py"
        self.venv = self.clone / ".venv"
        self.bin.mkdir()
        self.clone.mkdir()
        self.fake.write_text(FAKE)
        for tool in ("make", "rm", "touch", "echo"):
            (self.bin / tool).symlink_to(shutil.which(tool))
        for name in ("Makefile", "pyproject.toml", "constraints.txt"):
            shutil.copy2(ROOT / name, self.clone)

    def python(self, name, version, fault="none"):
        path = self.bin / name
        path.parent.mkdir(parents=True, exist_ok=True)
        start = shlex.join([sys.executable, "-IS", str(self.fake)])
        path.write_text(f'#!/bin/sh\nexec {start} "$0" {version} {fault} "$@"\n')
        path.chmod(0o755)
        return path

    def make(self, *arguments, works=True):
        done = subprocess.run(
            [self.bin / "make", "run", *arguments],
            cwd=self.clone,
            env={"PATH": str(self.bin)},
            capture_output=True,
            text=True,
        )
        assert (done.returncode == 0) == works, done.stdout + done.stderr
        return done.stdout if works else done.stderr


@pytest.fixture
def computer(tmp_path):
    return Computer(tmp_path)


@pytest.mark.parametrize(
    ("pythons", "chosen"),
    [
        ({"python3": "3.11", "python3.13": "3.13"}, "3.11"),
        ({"python3": "3.9", "python3.11": "3.11", "python3.13": "3.13"}, "3.13"),
        ({"python3": "3.10", "python": "3.12"}, "3.12"),
    ],
)
def test_a_suitable_python_is_found_and_installed_into_once(computer, pythons, chosen):
    for name, version in pythons.items():
        computer.python(name, version)
    assert f"serve on {chosen}" in computer.make()
    assert "Installing" not in computer.make()


def test_without_one_it_says_what_is_needed_and_the_retry_works(computer):
    computer.python("python3", "3.9")
    oldest = PROJECT["requires-python"].removeprefix(">=")
    assert f"needs Python {oldest} or later" in computer.make(works=False)
    assert not computer.venv.exists()
    computer.python("python3.12", "3.12")
    assert "serve on 3.12" in computer.make()


def test_a_named_python_is_the_only_one_tried(computer):
    computer.python("python3", "3.12")
    old, new = computer.python("old", "3.9"), computer.python("my own/python", "3.14")
    assert f"{old} is not one" in computer.make(f"PYTHON={old}", works=False)
    assert "serve on 3.14" in computer.make(f"PYTHON={new}")


@pytest.mark.parametrize("fault", ["no-ensurepip", "venv-fails"])
def test_a_python_that_cannot_make_a_venv(computer, fault):
    computer.python("python3", "3.12", fault)
    assert "python3-venv" in computer.make(works=False)
    assert not computer.venv.exists()
    computer.python("python3.11", "3.11")
    assert "serve on 3.11" in computer.make()


def test_a_failed_install_does_not_tie_the_retry_to_its_python(computer):
    computer.python("python3", "3.19", "pip-fails")
    computer.make(works=False)
    assert "serve on 3.13" in computer.make(f"PYTHON={computer.python('other', '3.13')}")


@pytest.mark.parametrize(
    "left", [("3.9",), ("3.12", "no-pip"), None], ids=["old", "no pip", "gone"]
)
def test_a_spoilt_venv_is_made_again(computer, left):
    computer.python("python3", "3.12")
    computer.make()
    python = computer.venv / "bin/python"
    python.unlink()
    if left:
        computer.python(python, *left)
    else:
        python.symlink_to("uninstalled")
    computer.python("python3", "3.13")
    assert "serve on 3.13" in computer.make()


@pytest.mark.parametrize("python", ["3.11", "3.12", "3.13", "3.14", "3.15"])
@pytest.mark.parametrize(
    "platform", ["linux x86_64", "darwin x86_64", "darwin arm64", "win32 AMD64"]
)
def test_each_requirement_has_one_pin_that_meets_it(python, platform):
    system, machine = platform.split()
    where = {"python_version": python, "sys_platform": system, "platform_machine": machine}

    def applying(lines):
        requirements = (Requirement(line) for line in lines if line and line[0] != "#")
        return [r for r in requirements if not r.marker or r.marker.evaluate(where)]

    pins = applying((ROOT / "constraints.txt").read_text(encoding="utf-8").splitlines())
    extras = [line for lines in PROJECT["optional-dependencies"].values() for line in lines]
    for needed in applying(PROJECT["dependencies"] + extras):
        if needed.name != PROJECT["name"]:
            [pin] = [p for pin in pins if pin.name.lower() == needed.name for p in pin.specifier]
            assert pin.version in needed.specifier, needed
