load("//okk_api:sdk.bzl", "TARGET_COMPILER")
load("//third_party:cc.bzl", "okk_library", "okk_unit")

package(default_visibility = ["//grader:front_ends"])

okk_library(
    name = "clangd",
    srcs = ["clangd.cc"],
    hdrs = ["clangd.h"],
    local_defines = ["OKK_TARGET_COMPILER='\"{}\"'".format(TARGET_COMPILER)],
    deps = [
        "//base:files",
        "//base:usage_error",
        "//device_model:devices",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "sweep_text",
    srcs = ["sweep_text.cc"],
    hdrs = ["sweep_text.h"],
    deps = [
        "//base:usage_error",
        "//grader/cli:command",
        "//grader/judge:tune",
        "//testcases/framework:shape_text",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "tuning_text",
    srcs = ["tuning_text.cc"],
    hdrs = ["tuning_text.h"],
    deps = [
        "//grader/judge:tune",
        "//grader/profile:summary",
        "//grader/report:diagnostics",
        "//grader/report:results_table",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "watch",
    srcs = ["watch.cc"],
    hdrs = ["watch.h"],
    deps = [
        "//base:usage_error",
        "//grader/judge",
        "//grader/report:table",
        "//third_party:fmt",
    ],
)

okk_unit()
