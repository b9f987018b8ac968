"""The process that runs a kernel's code. Nothing else links Unicorn, which is under the GPL."""

load("//third_party:cc.bzl", "okk_binary", "okk_library")

package(default_visibility = ["//device_model/control_cpu:__subpackages__"])

okk_library(
    name = "call_stack",
    srcs = ["call_stack.cc"],
    hdrs = ["call_stack.h"],
    deps = [
        ":instructions",
        ":protocol",
    ],
)

okk_library(
    name = "instructions",
    hdrs = ["instructions.h"],
)

okk_library(
    name = "machine",
    srcs = [
        "faults.cc",
        "faults.h",
        "kernel_memory.cc",
        "kernel_memory.h",
        "machine.cc",
        "reporter.cc",
        "reporter.h",
    ],
    hdrs = ["machine.h"],
    deps = [
        ":call_stack",
        ":instructions",
        ":protocol",
        "//base:pages",
        "//device_model/control_cpu:kernel_limits",
        "//third_party:fmt",
        "//third_party:unicorn",
    ],
)

okk_binary(
    name = "okk-emulator",
    srcs = [
        "main.cc",
        "quick_stores.cc",
    ],
    linkopts = [
        "-Wl,--wrap=page_collection_lock_arm",
        "-Wl,--wrap=page_collection_unlock_arm",
        "-Wl,--wrap=tb_invalidate_phys_page_fast_arm",
    ],
    deps = [
        ":machine",
        "//device_model/control_cpu:kernel_limits",
        "//device_model/control_cpu/process:child_process",
        "//device_model/control_cpu/process:restrictions",
    ],
)

okk_library(
    name = "protocol",
    srcs = ["protocol.cc"],
    hdrs = ["protocol.h"],
    deps = [
        "//device_model/control_cpu:memory_map",
        "//device_model/control_cpu/calls:call",
        "//device_model/control_cpu/process:channel",
    ],
)
