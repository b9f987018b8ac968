load("//third_party:cc.bzl", "okk_library", "okk_test")

package(default_visibility = [
    "//grader:__subpackages__",
    "//tests:__subpackages__",
    "//tools:__subpackages__",
])

okk_library(
    name = "html",
    srcs = ["html.cc"],
    hdrs = ["html.h"],
    data = ["page.css"],
    deps = [
        ":terminal",
        "//base:files",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "table",
    srcs = ["table.cc"],
    hdrs = ["table.h"],
    deps = [":terminal"],
)

okk_library(
    name = "terminal",
    srcs = ["terminal.cc"],
    hdrs = ["terminal.h"],
    deps = [
        "//third_party:fmt",
        "//third_party:utf8proc",
    ],
)

okk_library(
    name = "diagnostics",
    srcs = ["diagnostics.cc"],
    hdrs = ["diagnostics.h"],
    deps = [
        ":terminal",
        "//grader/judge",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "json",
    srcs = ["json.cc"],
    hdrs = ["json.h"],
    deps = [
        ":terminal",
        "//grader/judge",
        "//grader/judge:tune",
        "//third_party:json",
    ],
)

okk_library(
    name = "results_table",
    srcs = ["results_table.cc"],
    hdrs = ["results_table.h"],
    deps = [
        ":table",
        "//grader/judge",
        "//third_party:fmt",
    ],
)

okk_test(
    name = "report_test",
    deps = [
        ":diagnostics",
        ":html",
        ":results_table",
        ":table",
    ],
)
