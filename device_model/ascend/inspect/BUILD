"""Looks inside a run for its author: what a matrix holds, and where an element came from."""

load("//third_party:cc.bzl", "okk_library", "okk_unit")

package(default_visibility = ["//device_model/ascend:__pkg__"])

okk_library(
    name = "core_dumps",
    srcs = ["core_dumps.cc"],
    hdrs = ["core_dumps.h"],
    deps = [
        "//device_model:dump_list",
        "//device_model:written_bytes",
        "//device_model/ascend/execute:executor",
        "//device_model/ascend/execute:tile_math",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "store_trace",
    srcs = ["store_trace.cc"],
    hdrs = ["store_trace.h"],
    deps = [
        "//device_model/ascend:command",
        "//device_model/ascend/api",
        "//device_model/control_cpu/calls:message",
        "//device_model/control_cpu/program",
        "//third_party:fmt",
    ],
)

okk_unit()
