load("//third_party:cc.bzl", "okk_binary", "okk_library", "okk_test")

exports_files(["testdata/rows.c"])

okk_binary(
    name = "grader",
    srcs = ["main.cc"],
    visibility = ["//visibility:public"],
    deps = [
        "//device_model/host:usage_error",
        "//grader/cli:commands",
        "//grader/cli:help",
        "//grader/cli:program",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "run_chromium",
    testonly = True,
    srcs = ["run_chromium.cc"],
    hdrs = ["run_chromium.h"],
    visibility = ["//grader:__subpackages__"],
    deps = [
        "//device_model/host:files",
        "//third_party:fmt",
        "//third_party:gtest",
    ],
)

okk_library(
    name = "run_grader",
    srcs = ["run_grader.cc"],
    hdrs = ["run_grader.h"],
    data = [":grader"],
    visibility = ["//grader:__subpackages__"],
    deps = ["//device_model/host:files"],
)

okk_test(
    name = "grader_test",
    size = "medium",
    data = ["testdata/rows.c"],
    deps = [
        ":run_grader",
        "//device_model/host:files",
        "//testcases:problems",
        "//third_party:json",
    ],
)

okk_binary(
    name = "grade_benchmark",
    srcs = ["grade_benchmark.cc"],
    # The floor must be as low as this machine allows.
    copts = [
        "-O3",
        "-march=native",
    ],
    deps = [
        ":run_grader",
        "//device_model/host:files",
        "//device_model/host:pages",
        "//testcases:problems",
        "//third_party:fmt",
        "//third_party:openblas",
        "//third_party:threads",
    ],
)
