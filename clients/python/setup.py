"""Adds to the package what all clients share: the API's messages and the retry policy."""

import shutil
import subprocess
from pathlib import Path

from setuptools import setup
from setuptools.command.build_py import build_py

CLIENTS = Path(__file__).resolve().parent.parent
PROTO = CLIENTS.parent / "proto"


class BuildWithMessages(build_py):  # type: ignore[misc]
    def run(self) -> None:
        super().run()
        if shutil.which("protoc") is None:
            raise SystemExit("Building needs protoc; on Debian, install protobuf-compiler.")
        out = Path(self.build_lib)
        files = sorted(PROTO.glob("wayfarer/v1/*.proto"))
        subprocess.run(
            ["protoc", f"-I{PROTO}", f"--python_out={out}", f"--pyi_out={out}", *files], check=True
        )
        (out / "wayfarer/v1/__init__.py").touch()
        shutil.copy(CLIENTS / "retry_policy.json", out / "wayfarer")


setup(cmdclass={"build_py": BuildWithMessages})
