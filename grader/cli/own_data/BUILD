load("//third_party:cc.bzl", "okk_library", "okk_unit")

package(default_visibility = ["//grader:front_ends"])

okk_library(
    name = "field",
    srcs = ["field.cc"],
    hdrs = ["field.h"],
    deps = [
        "//base:usage_error",
        "//grader/launch",
        "//testcases/framework:npy",
        "//testcases/framework:shape_text",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "own_data",
    srcs = ["own_data.cc"],
    hdrs = ["own_data.h"],
    deps = [
        ":field",
        "//base:usage_error",
        "//grader/cli:command",
        "//grader/launch",
        "//grader/report:terminal",
        "//third_party:fmt",
    ],
)

okk_unit()
