"""Reads a problem's folder."""

load("//third_party:cc.bzl", "okk_library", "okk_test", "okk_unit")

package(default_visibility = ["//testcases:users"])

okk_library(
    name = "expression",
    srcs = ["expression.cc"],
    hdrs = ["expression.h"],
    deps = [
        "//base:usage_error",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "problem_folder",
    srcs = ["problem_folder.cc"],
    hdrs = ["problem_folder.h"],
    deps = [
        "//base:encoding",
        "//base:files",
        "//base:usage_error",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "shape_notation",
    srcs = ["shape_notation.cc"],
    hdrs = ["shape_notation.h"],
    deps = [
        "//base:usage_error",
        "//testcases/framework:shape_text",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "toml_table",
    srcs = ["toml_table.cc"],
    hdrs = ["toml_table.h"],
    deps = [
        "//base:usage_error",
        "//third_party:fmt",
        "//third_party:toml",
    ],
)

okk_library(
    name = "definition",
    srcs = ["definition.cc"],
    hdrs = ["definition.h"],
    deps = [
        ":expression",
        ":problem_folder",
        ":shape_notation",
        ":toml_table",
        "//device_model:devices",
        "//testcases/framework:shape_text",
        "//testcases/framework:tensor_spec",
        "//third_party:fmt",
    ],
)

okk_test(
    name = "folder_test",
    deps = [
        ":definition",
        "//base:usage_error",
        "//third_party:fmt",
    ],
)

okk_unit()
