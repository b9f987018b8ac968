"""One small kernel for each way in which graders have been fooled."""

load("//third_party:cc.bzl", "okk_test")

filegroup(
    name = "kernels",
    srcs = glob(["*.c"]) + ["matmul.h"],
    visibility = [
        "//tests:__subpackages__",
        "//tools/benchmarks:__pkg__",
    ],
)

okk_test(
    name = "fair_play_test",
    size = "medium",
    data = [":kernels"],
    deps = [
        "//base:files",
        "//device_model:devices",
        "//device_model/control_cpu/compiler",
        "//grader/judge",
    ],
)
