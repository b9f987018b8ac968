load("//third_party:cc.bzl", "okk_library", "okk_test")

package(default_visibility = ["//grader:__subpackages__"])

okk_library(
    name = "judge",
    srcs = [
        "case_runner.cc",
        "judge.cc",
        "kernel.cc",
    ],
    hdrs = [
        "case_runner.h",
        "judge.h",
        "kernel.h",
    ],
    data = ["//solutions"],
    deps = [
        ":dump",
        ":tasks",
        "//device_model:device",
        "//device_model:devices",
        "//device_model:verdict",
        "//device_model/control_cpu:compiler",
        "//device_model/control_cpu:source",
        "//device_model/host:arithmetic",
        "//device_model/host:files",
        "//device_model/host:pages",
        "//device_model/host:usage_error",
        "//device_model/timeline",
        "//testcases:instance",
        "//testcases:problem",
        "//testcases:problems",
        "//testcases:rules",
        "//testcases:seed",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "dump",
    srcs = ["dump.cc"],
    hdrs = ["dump.h"],
    visibility = ["//visibility:private"],
    deps = [
        "//device_model/host:arithmetic",
        "//device_model/host:usage_error",
        "//testcases:instance",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "tasks",
    srcs = ["tasks.cc"],
    hdrs = ["tasks.h"],
    deps = [
        "//device_model/host:arithmetic",
        "//third_party:threads",
    ],
)

okk_library(
    name = "tune",
    srcs = ["tune.cc"],
    hdrs = ["tune.h"],
    deps = [
        ":judge",
        ":tasks",
        "//device_model/host:usage_error",
        "//third_party:fmt",
    ],
)

okk_test(
    name = "contest_kernels_test",
    deps = [
        ":judge",
        "//device_model/host:usage_error",
    ],
)

okk_test(
    name = "judge_test",
    deps = [
        ":judge",
        ":tasks",
    ],
)
