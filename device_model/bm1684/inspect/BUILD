"""Looks inside a run for its author: what a tensor holds, and where an element came from."""

load("//third_party:cc.bzl", "okk_library", "okk_unit")

package(default_visibility = ["//device_model/bm1684:__pkg__"])

okk_library(
    name = "dumping_bus",
    srcs = ["dumping_bus.cc"],
    hdrs = ["dumping_bus.h"],
    deps = [
        "//device_model:dump_list",
        "//device_model/bm1684:chip",
        "//device_model/bm1684/api",
        "//device_model/bm1684/api:arguments",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "element_trace",
    srcs = ["element_trace.cc"],
    hdrs = ["element_trace.h"],
    deps = [
        "//device_model:global_memory",
        "//device_model/bm1684/check:byte_set",
        "//device_model/bm1684/check:step_log",
        "//device_model/bm1684/check:wording",
        "//third_party:fmt",
    ],
)

okk_unit()
