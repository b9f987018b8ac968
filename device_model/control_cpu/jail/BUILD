"""The process that confines and limits the compiler."""

load("//third_party:cc.bzl", "okk_binary", "okk_library", "okk_unit")

package(default_visibility = ["//device_model/control_cpu:__subpackages__"])

okk_binary(
    name = "okk-jail",
    srcs = [
        "main.cc",
        "message_socket.cc",
        "message_socket.h",
        "temporary_folder.cc",
        "temporary_folder.h",
    ],
    deps = [
        ":job",
        "//base:files",
        "//device_model/control_cpu:kernel_limits",
        "//device_model/control_cpu/process:child_process",
        "//device_model/control_cpu/process:restrictions",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "job",
    srcs = ["job.cc"],
    hdrs = ["job.h"],
    deps = ["//device_model/control_cpu/process:channel"],
)

okk_unit()
