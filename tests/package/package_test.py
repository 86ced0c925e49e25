"""Uses what is delivered as users do, outside the checkout: the .deb files, the CMake package, the
Python package and the Node example. Nothing of Wayfarer is compiled again."""

import importlib.util
import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("WAYFARER_BUILD", SOURCE / "build"))
TOUR = "path: cost 5 by 0,1 0,2 4,2\nsteps: STEP_OUTCOME_ARRIVED at 4.5,2.5\nplan: Knock Enter\n"
MAKE_CERTIFICATE = """openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes
    -subj /CN=server -addext subjectAltName=IP:127.0.0.1 -out cert.pem -keyout key.pem"""
GUARDED_CALLS = """
import pathlib, sys
from wayfarer import Client, Tls, WayfarerError
for token in ("let-me-change-the-maps", "another"):
    with Client(sys.argv[1], token=token, tls=Tls(pathlib.Path("cert.pem").read_bytes())) as client:
        try:
            print(client.put_map("m", ".#\\r\\n..\\r\\n").open_cells)
        except WayfarerError as error:
            print(error.code.name)
"""


def needs(*programs: str, modules: tuple[str, ...] = ()):
    missing = [name for name in programs if not shutil.which(name)]
    missing += [name for name in modules if not importlib.util.find_spec(name)]
    return unittest.skipIf(missing, f"needs {', '.join(missing)}")


@needs("cpack", "dpkg-deb", "dpkg-shlibdeps", "file")
class Delivered(unittest.TestCase):
    @classmethod
    def run_ok(cls, *command: str | Path, **environment: str) -> str:
        done = subprocess.run(
            command, cwd=cls.folder, env=os.environ | environment, capture_output=True, text=True
        )
        if done.returncode != 0:
            raise AssertionError(f"{command} failed:\n{done.stdout}{done.stderr}")
        return done.stdout

    @classmethod
    def setUpClass(cls) -> None:
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.run_ok("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", "debs")
        for deb in cls.folder.glob("debs/*.deb"):
            cls.run_ok("dpkg-deb", "--extract", deb, "root")
        cls.usr = cls.folder / "root/usr"
        cls.address = cls.serve("open.db")

    @classmethod
    def serve(cls, store: str, *flags: str) -> str:
        """Starts the packaged server for the rest of the tests, and returns its address."""
        command = [cls.usr / "bin/wayfarer-server", "--listen", "127.0.0.1:0", "--store", store]
        server = subprocess.Popen(
            [*command, *flags], cwd=cls.folder, stderr=subprocess.PIPE, text=True
        )
        cls.addClassCleanup(server.communicate)
        cls.addClassCleanup(server.terminate)
        log = ""
        while not (listening := re.search(r"listening on ([0-9.:]+)", log)):
            if not (line := server.stderr.readline()):
                raise AssertionError(f"the server ended:\n{log}")
            log += line
        return listening[1]

    def test_deb_names_its_libraries(self) -> None:
        (deb,) = self.folder.glob("debs/wayfarer_*.deb")
        self.assertIn("libgrpc++", self.run_ok("dpkg-deb", "--field", deb, "Depends"))

    def test_programs_find_paths_steps_and_plans(self) -> None:
        def cli(*words: str | Path) -> str:
            return self.run_ok(self.usr / "bin/wayfarer", "--server", self.address, *words)

        examples = self.usr / "share/wayfarer/examples"
        cli("map", "put", "citadel", examples / "citadel.tmx", "--doors", "object:Door", "--wait")
        self.assertEqual(cli("path", "citadel", "1,1", "9,1"), "FOUND  cost 8  1,1 9,1\n")
        cli("map", "put", "orchard", examples / "forager/orchard.txt")
        cli("domain", "put", "forager", examples / "forager/domain.txtpb")
        self.assertIn("berries", cli("plan", "forager", examples / "forager/problem.json"))

        cli("domain", "put", "villagers", examples / "game/villagers.txtpb")
        game = BUILD / "bin/wayfarer-example-game"
        played = self.run_ok(game, "--server", self.address, "--instances", "40", "--seconds", "3")
        self.assertRegex(played, r"1000 NPCs in 40 instances, 60 ticks")
        self.assertRegex(played, r"3000 plans, [1-9]\d* doors moved, [1-9]\d* ore delivered")

    def test_a_cmake_project_links_the_client_and_the_core(self) -> None:
        shutil.copytree(SOURCE / "tests/package/consumer", self.folder / "consumer")
        self.run_ok("cmake", "-S", "consumer", "-B", "built", f"-DCMAKE_PREFIX_PATH={self.usr}")
        self.run_ok("cmake", "--build", "built")
        self.assertEqual(self.run_ok("built/in_process"), "cost 5\n")
        self.assertEqual(self.run_ok("built/remote", self.address), "2 open cells\n")

    @needs("git", "openssl", "protoc", modules=("build", "grpc", "pip", "setuptools", "wheel"))
    def test_python_installs_from_a_git_url_and_a_wheel(self) -> None:
        repository = self.folder / "repository"
        for part in ("proto", "clients"):
            shutil.copytree(
                SOURCE / part,
                repository / part,
                ignore=shutil.ignore_patterns("node_modules", "build"),
            )
        git = ["git", "-C", repository, "-c", "user.name=Test", "-c", "user.email=test@example.com"]
        for words in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Copy"]):
            self.run_ok(*git, *words)
        self.run_ok(
            sys.executable,
            "-m",
            "build",
            "--wheel",
            "--no-isolation",
            "-o",
            "wheels",
            repository / "clients/python",
        )
        (wheel,) = self.folder.glob("wheels/*.whl")
        url = f"git+{repository.as_uri()}#subdirectory=clients/python"
        for target, source in {"from_wheel": wheel, "from_url": url}.items():
            with self.subTest(target):
                offline = ["--no-index", "--no-deps", "--no-build-isolation"]
                self.run_ok(
                    sys.executable, "-m", "pip", "install", *offline, "--target", target, source
                )
                tour = self.usr / "share/wayfarer/examples/tour.py"
                self.assertEqual(
                    self.run_ok(sys.executable, tour, self.address, PYTHONPATH=target), TOUR
                )

        self.run_ok(*MAKE_CERTIFICATE.split())
        flags = "--tls-cert cert.pem --tls-key key.pem --change-token let-me-change-the-maps"
        address = self.serve("guarded.db", *flags.split())
        printed = self.run_ok(sys.executable, "-c", GUARDED_CALLS, address, PYTHONPATH="from_wheel")
        self.assertEqual(printed, "3\nUNAUTHENTICATED\n")

    @needs("node")
    def test_node_calls_straight_from_the_protos(self) -> None:
        example = SOURCE / "clients/examples/node"
        if not (example / "node_modules").is_dir():
            self.skipTest(f"needs npm install in {example}")
        self.assertEqual(self.run_ok("node", example / "tour.js", self.address), TOUR)


if __name__ == "__main__":
    unittest.main()
