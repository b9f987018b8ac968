"""The process that runs a kernel's code. Nothing else links Unicorn, which is under the GPL."""

load("//third_party:cc.bzl", "okk_binary", "okk_library", "okk_test", "okk_unit")

package(default_visibility = ["//device_model/control_cpu:__subpackages__"])

QUICK_STORES = ["-Wl,@$(location quick_stores.options)"]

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
    hdrs = [
        "extra_work.h",
        "instructions.h",
    ],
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
        "//device_model/control_cpu:memory_map",
        "//third_party:fmt",
        "//third_party:unicorn",
    ],
)

okk_binary(
    name = "okk-emulator",
    srcs = ["main.cc"],
    additional_linker_inputs = ["quick_stores.options"],
    linkopts = QUICK_STORES,
    deps = [
        ":machine",
        ":quick_stores",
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

okk_library(
    name = "quick_stores",
    srcs = ["quick_stores.cc"],
    hdrs = ["quick_stores.h"],
    alwayslink = True,
)

genrule(
    name = "quick_stores_options",
    srcs = ["quick_stores.options.in"],
    outs = ["quick_stores.options"],
    cmd = "cpp -P -imacros unicorn/unicorn.h $< | sed -n /^--wrap/p >$@",
)

okk_test(
    name = "quick_stores_test",
    additional_linker_inputs = ["quick_stores.options"],
    linkopts = QUICK_STORES,
    deps = [
        ":quick_stores",
        "//third_party:unicorn",
    ],
)

okk_unit()
