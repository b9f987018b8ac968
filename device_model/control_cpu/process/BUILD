"""Child processes: starting them, talking to them and confining them."""

load("//third_party:cc.bzl", "okk_library")

package(default_visibility = ["//device_model/control_cpu:__subpackages__"])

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
    deps = [":channel"],
)

okk_library(
    name = "descriptor",
    hdrs = ["descriptor.h"],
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
