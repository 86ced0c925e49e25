"""Holds the directions of the project's dependencies, in #includes and in CMake's link lists."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

# What each folder may use besides its own files. An entry is the start of a path; gRPC counts as a
# folder. Everyone may use core/status.h, which only adds to absl::Status.
USES = {
    "proto/": [],
    "core/": [],
    "core/grid/": [],
    "core/path/": ["core/grid/"],
    "core/avoid/": ["core/grid/", "core/path/"],
    "core/htn/": ["core/htn/"],
    "core/htn/model/": [],
    "core/htn/game/": ["core/htn/model/"],
    "core/htn/hddl/": ["core/htn/model/"],
    "core/htn/compile/": ["core/htn/model/"],
    "core/htn/search/": ["core/htn/model/", "core/htn/compile/"],
    "server/": ["server/rpc/", "server/runtime/"],
    "server/rpc/": [
        "server/catalog/",
        "server/convert/",
        "server/runtime/",
        "core/",
        "proto/",
        "gRPC/",
    ],
    "server/catalog/": ["server/convert/", "server/store/", "server/runtime/", "core/", "proto/"],
    "server/convert/": ["core/", "proto/"],
    "server/store/": [],
    # The two interfaces through which core is lent threads and told to stop. Neither has a library.
    "server/runtime/": ["core/path/budget.h", "core/path/workers.h"],
    "clients/": ["clients/", "core/", "proto/", "gRPC/"],
}
OURS = ("clients/", "core/", "proto/", "server/", "tests/", "gRPC/")

# Of other libraries, core may use only these: nothing for messages, logs or files, and no threads
# but those that it is lent. Threads::Threads is for std::mutex.
CORE_MAY_USE = re.compile(r"[a-z_]+|(absl|hwy)(/|::).*|sys/mman\.h|Threads::Threads")
CORE_MAY_NOT_USE = re.compile(
    r"cstdio|filesystem|fstream|future|iostream|print|thread|absl(/|::)(log|check|flags).*"
)

INCLUDE = re.compile(r'^[ \t]*#[ \t]*include[ \t]*["<]([^">]+)', re.MULTILINE)
LIBRARY = re.compile(r"(?:add_library|wayfarer_(?:stub_)?library)\(\s*(\w+)")
LINKS = re.compile(r"(?:target_link_libraries|wayfarer_library)\(\s*[^\s)]+([^)]*)\)")


def folder_of(path: str) -> str:
    return path[: path.rfind("/") + 1]


def included(text: str) -> Iterator[tuple[int, str]]:
    """Each header, with its place in the text."""
    for match in INCLUDE.finditer(text):
        header = match[1]
        if header.startswith(("wayfarer/", "grpc/health/")):
            header = "proto/" + header
        yield match.start(), "gRPC/" + header if header.startswith("grpc") else header


def linked(text: str, folders: dict[str, str]) -> Iterator[tuple[int, str]]:
    """Each library, or its folder if it is ours, with its place in the text."""
    for call in LINKS.finditer(text):
        for word in re.finditer(r"\S+", call[1]):
            if word[0] not in ("PUBLIC", "PRIVATE", "INTERFACE"):
                name = folders.get(word[0], word[0].replace("gRPC::", "gRPC/"))
                yield call.start(1) + word.start(), name


def allows(file: str, used: str, is_library: bool) -> bool:
    if "../" in used:
        return False
    if used == "core/status.h" or folder_of(used) == folder_of(file):
        return True
    if used.startswith(OURS):
        layer = max((folder for folder in USES if file.startswith(folder)), key=len)
        return used.startswith(tuple(USES[layer]))
    if not file.startswith("core/"):
        return True
    if is_library and "::" not in used:
        return False
    return bool(CORE_MAY_USE.fullmatch(used)) and not CORE_MAY_NOT_USE.fullmatch(used)


def violations(root: Path) -> list[str]:
    texts = {
        path.relative_to(root).as_posix(): path.read_text(encoding="utf-8")
        for top in ("clients", "core", "proto", "server", "tests")
        for pattern in ("*.h", "*.cc", "CMakeLists.txt")
        for path in (root / top).rglob(pattern)
        if "node_modules" not in path.parts
    }
    lists = {file: re.sub(r"#.*", "", texts[file]) for file in texts if file.endswith(".txt")}
    folders = {name: folder_of(file) for file in lists for name in LIBRARY.findall(lists[file])}
    found = []
    for file, text in sorted((texts | lists).items()):
        if file.startswith("tests/"):
            continue
        for place, used in linked(text, folders) if file in lists else included(text):
            if not allows(file, used, file in lists):
                line = text.count("\n", 0, place) + 1
                found.append(f"{file}:{line}: {folder_of(file)} may not use {used}")
    return found


if __name__ == "__main__":
    faults = violations(Path(__file__).parents[2])
    sys.exit("\n".join([*faults, f"The table is in {__file__}."]) if faults else 0)
