import tempfile
import unittest
from pathlib import Path

from layers import violations

LIBRARIES = {
    "core/grid/CMakeLists.txt": "wayfarer_library(wayfarer_grid absl::span)",
    "core/path/CMakeLists.txt": "wayfarer_library(wayfarer_path wayfarer_grid)",
    "server/store/CMakeLists.txt": "wayfarer_library(wayfarer_store SQLite::SQLite3)",
    "tests/support/CMakeLists.txt": "wayfarer_library(wayfarer_support wayfarer_store)",
}


def violations_with(file: str, text: str) -> list[str]:
    with tempfile.TemporaryDirectory() as root:
        for name, content in (LIBRARIES | {file: text}).items():
            Path(root, name).parent.mkdir(parents=True, exist_ok=True)
            Path(root, name).write_text(content)
        return violations(Path(root))


class Layers(unittest.TestCase):
    def test_names_the_file_and_line_of_an_include(self):
        text = '#include <vector>\n#include "core/grid/map.h"\n\n#include "core/path/cost.h"\n'
        self.assertEqual(violations_with("core/avoid/a.h", text), [])
        self.assertEqual(
            violations_with("core/grid/a.h", text),
            ["core/grid/a.h:4: core/grid/ may not use core/path/cost.h"],
        )

    def test_names_the_file_and_line_of_a_link(self):
        text = (
            "# Not wayfarer_store.\ntarget_link_libraries(a PRIVATE wayfarer_grid\n wayfarer_store)"
        )
        self.assertEqual(
            violations_with("clients/cli/CMakeLists.txt", text),
            ["clients/cli/CMakeLists.txt:3: clients/cli/ may not use server/store/"],
        )

    def test_refuses_each_kind_of_include(self):
        for file, header in [
            ("core/grid/a.cc", "fstream"),
            ("core/grid/a.cc", "stdio.h"),
            ("core/grid/a.cc", "spdlog/spdlog.h"),
            ("core/grid/a.cc", "absl/log/log.h"),
            ("core/grid/a.cc", "google/protobuf/message.h"),
            ("core/grid/a.cc", "grpcpp/grpcpp.h"),
            ("core/grid/a.cc", "wayfarer/v1/common.pb.h"),
            ("core/htn/search/a.cc", "core/grid/map.h"),
            ("core/new/a.cc", "core/grid/map.h"),
            ("server/catalog/a.cc", "server/rpc/method.h"),
            ("server/convert/a.cc", "grpcpp/grpcpp.h"),
            ("server/runtime/a.cc", "core/path/navigator.h"),
            ("server/rpc/a.cc", "tests/support/plain_model.h"),
            ("clients/cpp/a.cc", "server/runtime/busy.h"),
            ("clients/cpp/a.cc", "../../server/runtime/busy.h"),
        ]:
            with self.subTest(file=file, header=header):
                self.assertEqual(len(violations_with(file, f"#include <{header}>")), 1)

    def test_refuses_each_kind_of_link(self):
        for folder, library in [
            ("core/avoid", "gRPC::grpc++"),
            ("core/avoid", "protobuf::libprotobuf"),
            ("core/avoid", "spdlog"),
            ("core/htn/model", "wayfarer_grid"),
            ("server/runtime", "wayfarer_path"),
            ("server/rpc", "wayfarer_support"),
        ]:
            with self.subTest(folder=folder, library=library):
                text = f"wayfarer_library(a {library})"
                self.assertEqual(len(violations_with(f"{folder}/CMakeLists.txt", text)), 1)


if __name__ == "__main__":
    unittest.main()
