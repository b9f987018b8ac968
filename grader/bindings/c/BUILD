"""The C library under the Python package."""

load("//third_party:cc.bzl", "okk_library", "okk_unit")

okk_library(
    name = "c",
    srcs = [
        "c_api.h",
        "chips.cc",
        "chips.h",
        "grading_calls.cc",
        "launch_calls.cc",
        "reply.cc",
        "reply.h",
    ],
    visibility = ["//grader/bindings/python:__pkg__"],
    deps = [
        "//base:files",
        "//base:spares",
        "//base:usage_error",
        "//device_model:context",
        "//device_model:devices",
        "//grader/cli:grading_options",
        "//grader/cli:help",
        "//grader/launch",
        "//grader/profile:page",
        "//grader/profile:record",
        "//grader/profile:summary",
        "//grader/report:json",
        "//grader/report:terminal",
        "//third_party:fmt",
        "//third_party:json",
    ],
    alwayslink = True,
)

okk_unit()
