"""The cross-compiler: where it is, what it builds against, and running it in the jail."""

load("//okk_api:sdk.bzl", "TARGET_COMPILER", "TARGET_FLAGS")
load("//third_party:cc.bzl", "okk_library", "okk_unit")

package(default_visibility = ["//device_model:users"])

okk_library(
    name = "installation",
    srcs = ["installation.cc"],
    hdrs = ["installation.h"],
    local_defines = ["OKK_TARGET_COMPILER='\"{}\"'".format(TARGET_COMPILER)],
    visibility = ["//visibility:private"],
    deps = ["//base:usage_error"],
)

okk_library(
    name = "target",
    srcs = ["target.cc"],
    hdrs = ["target.h"],
    data = ["//okk_api/common"],
    local_defines = ["OKK_TARGET_FLAGS='\"{}\"'".format(TARGET_FLAGS)],
    deps = [
        "//base:files",
        "//device_model/control_cpu/calls:call",
    ],
)

okk_library(
    name = "toolchain",
    srcs = ["toolchain.cc"],
    hdrs = ["toolchain.h"],
    data = ["//device_model/control_cpu/jail:okk-jail"],
    visibility = ["//device_model/control_cpu:__subpackages__"],
    deps = [
        ":installation",
        ":target",
        "//base:files",
        "//base:usage_error",
        "//device_model:host_fault",
        "//device_model:verdict",
        "//device_model/control_cpu:kernel_limits",
        "//device_model/control_cpu/jail:job",
        "//device_model/control_cpu/process:child_process",
        "//third_party:fmt",
    ],
)

okk_unit()
