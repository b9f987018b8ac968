"""Child processes: starting them, talking to them and confining them."""

load("//third_party:cc.bzl", "okk_library", "okk_unit")

package(default_visibility = [
    "//device_model/control_cpu:__subpackages__",
    "//testcases/framework/python:__pkg__",
])

okk_library(
    name = "channel",
    srcs = ["channel.cc"],
    hdrs = ["channel.h"],
    deps = [":descriptor"],
)

okk_library(
    name = "child_process",
    srcs = ["child_process.cc"],
    hdrs = ["child_process.h"],
    deps = [
        ":channel",
        ":ending",
        ":host_limits",
        "//device_model:host_fault",
    ],
)

okk_library(
    name = "descriptor",
    hdrs = ["descriptor.h"],
)

okk_library(
    name = "ending",
    srcs = ["ending.cc"],
    hdrs = ["ending.h"],
    deps = ["//third_party:fmt"],
)

okk_library(
    name = "host_limits",
    srcs = ["host_limits.cc"],
    hdrs = ["host_limits.h"],
    deps = [
        "//device_model:host_fault",
        "//device_model/control_cpu:kernel_limits",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "idle_children",
    srcs = ["idle_children.cc"],
    hdrs = ["idle_children.h"],
    deps = [":child_process"],
)

okk_library(
    name = "restrictions",
    srcs = ["restrictions.cc"],
    hdrs = ["restrictions.h"],
    deps = [
        ":descriptor",
        "//base:arithmetic",
        "//third_party:seccomp",
    ],
)

okk_unit()
