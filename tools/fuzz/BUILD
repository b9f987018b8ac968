"""Fuzzers for all that a kernel or a data file controls: see docs/developer/testing.md."""

load("//third_party:cc.bzl", "okk_binary", "okk_library", "okk_test", "okk_unit")

okk_library(
    name = "bodies",
    testonly = True,
    srcs = [
        "calls_body.cc",
        "cpu_bodies.cc",
        "cube_body.cc",
    ],
    hdrs = [
        "bodies.h",
        "fuzz_input.h",
    ],
    visibility = ["//tests/golden:__pkg__"],
    deps = [
        "//device_model/ascend/api",
        "//device_model/ascend/check:hazards",
        "//device_model/ascend/execute:executor",
        "//device_model/ascend/timing:scheduler",
        "//device_model/bm1684:chip",
        "//device_model/bm1684/api",
        "//device_model/control_cpu",
        "//device_model/control_cpu:kernel_limits",
        "//device_model/control_cpu/compiler",
        "//device_model/control_cpu/program",
        "//device_model/timeline",
    ],
)

okk_library(
    name = "parser_bodies",
    testonly = True,
    srcs = ["parser_bodies.cc"],
    hdrs = ["parser_bodies.h"],
    deps = [
        ":bodies",
        "//base:usage_error",
        "//grader/cli/edit_loop:sweep_text",
        "//grader/cli/own_data:field",
        "//testcases/framework:npy",
        "//third_party:fmt",
    ],
)

okk_test(
    name = "fuzz_test",
    size = "medium",
    deps = [
        ":bodies",
        ":parser_bodies",
    ],
)

okk_binary(
    name = "fuzzer",
    testonly = True,
    srcs = ["fuzzer.cc"],
    linkopts = ["-fsanitize=fuzzer"],
    tags = ["manual"],  # It needs --config=fuzz.
    deps = [
        ":bodies",
        ":parser_bodies",
    ],
)

okk_unit()
