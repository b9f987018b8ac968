"""The process that reads a kernel's DWARF."""

load("//third_party:cc.bzl", "okk_binary")

okk_binary(
    name = "okk-lines",
    srcs = ["main.cc"],
    visibility = ["//device_model/control_cpu/program:__pkg__"],
    deps = [
        "//device_model/control_cpu:kernel_limits",
        "//device_model/control_cpu/calls:call",
        "//device_model/control_cpu/process:child_process",
        "//device_model/control_cpu/process:restrictions",
        "//device_model/control_cpu/program:elf_file",
        "//third_party:dw",
    ],
)
