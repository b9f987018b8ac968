"""What the grader makes of a broad set of kernels. See docs/developer/architecture.md."""

load("//third_party:cc.bzl", "okk_library", "okk_test", "okk_unit")

filegroup(
    name = "results",
    srcs = glob(["results/*.txt"]),
    visibility = [
        "//grader/judge:__pkg__",
        "//tests:__subpackages__",
    ],
)

okk_test(
    name = "golden_test",
    size = "medium",
    srcs = [
        "devices_test.cc",
        "jobs_test.cc",
        "problems_test.cc",
    ],
    data = [
        "//tests/fair_play:kernels",
        "//tests/folders:gather_rows",
    ],
    deps = [
        ":golden",
        "//base:files",
        "//base:parallel",
        "//device_model/ascend:snippets",
        "//device_model/bm1684/check:mistakes",
        "//device_model/control_cpu/compiler",
        "//device_model/control_cpu/source:read_source",
        "//grader/judge",
        "//testcases:problems",
        "//testcases/framework:instance",
        "//third_party:fmt",
        "//third_party:xxhash",
        "//tools/fuzz:bodies",
    ],
)

okk_library(
    name = "golden",
    testonly = True,
    srcs = ["golden.cc"],
    hdrs = ["golden.h"],
    data = [":results"],
    deps = [
        "//base:files",
        "//device_model:device",
        "//device_model:devices",
        "//device_model/ascend",
        "//device_model/bm1684",
        "//device_model/control_cpu/compiler:compile_for_test",
        "//third_party:fmt",
        "//third_party:gtest",
    ],
)

okk_unit()
