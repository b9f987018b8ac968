"""A linked kernel, and the source lines of its code."""

load("//third_party:cc.bzl", "okk_library", "okk_unit")

package(default_visibility = ["//device_model:users"])

okk_library(
    name = "elf_file",
    hdrs = ["elf_file.h"],
    visibility = ["//device_model/control_cpu:__subpackages__"],
    deps = ["//third_party:elf"],
)

okk_library(
    name = "program",
    srcs = [
        "compiler_warnings.cc",
        "image.cc",
        "line_table.cc",
        "program.cc",
    ],
    hdrs = [
        "compiler_warnings.h",
        "image.h",
        "line_table.h",
        "program.h",
    ],
    data = ["//device_model/control_cpu/lines:okk-lines"],
    deps = [
        ":elf_file",
        "//base:files",
        "//device_model:verdict",
        "//device_model/control_cpu:kernel_limits",
        "//device_model/control_cpu/calls:call",
        "//device_model/control_cpu/emulator:protocol",
        "//device_model/control_cpu/process:idle_children",
        "//third_party:fmt",
    ],
)

okk_unit()
