"""The Python package, which loads its C library from its own folder."""

load("//grader/bindings:shared_library.bzl", "okk_shared_library")
load("//tools/packaging:script_test.bzl", "script_test")

okk_shared_library(
    name = "okk/lib/libokk.so",
    visibility = [
        "//:__pkg__",
        "//tools/benchmarks/host:__pkg__",
    ],
    deps = ["//grader/bindings/c"],
)

filegroup(
    name = "sources",
    srcs = glob(["okk/*.py"]) + ["okk/py.typed"],
    visibility = [
        "//:__pkg__",
        "//tools/benchmarks/host:__pkg__",
    ],
)

filegroup(
    name = "examples",
    srcs = glob(["examples/*.py"]),
    visibility = ["//:__pkg__"],
)

script_test(
    name = "python_test",
    size = "medium",
    src = "tests/run.sh",
    data = glob(["tests/*.py"]) + [
        ":examples",
        ":okk/lib/libokk.so",
        ":sources",
        "//grader",
        "//grader/bindings:testdata/kernels.c",
        "//tests:testdata/rows.c",
    ],
    tags = ["no-asan"],  # Python is not built with it.
)
