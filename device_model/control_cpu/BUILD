"""The CPU that runs a kernel's code, for any device."""

load("//third_party:cc.bzl", "okk_library", "okk_test", "okk_unit")

package(default_visibility = ["//device_model:users"])

okk_library(
    name = "control_cpu",
    srcs = [
        "control_cpu.cc",
        "emulator_ahead.cc",
        "report_reader.cc",
    ],
    hdrs = [
        "control_cpu.h",
        "emulator_ahead.h",
        "idle_bus.h",
        "report_reader.h",
    ],
    data = ["//device_model/control_cpu/emulator:okk-emulator"],
    deps = [
        ":kernel_limits",
        ":memory_map",
        "//base:files",
        "//device_model:budget",
        "//device_model:host_fault",
        "//device_model:verdict",
        "//device_model/control_cpu/calls:call",
        "//device_model/control_cpu/emulator:protocol",
        "//device_model/control_cpu/process:child_process",
        "//device_model/control_cpu/process:idle_children",
        "//device_model/control_cpu/program",
        "//third_party:fmt",
    ],
)

okk_test(
    name = "control_cpu_test",
    srcs = [
        "control_cpu_test.cc",
        "reuse_test.cc",
    ],
    deps = [
        ":control_cpu",
        ":kernel_limits",
        "//base:files",
        "//device_model:host_fault",
        "//device_model:verdict",
        "//device_model/control_cpu/calls:api_table",
        "//device_model/control_cpu/compiler:compile_for_test",
        "//device_model/control_cpu/emulator:instructions",
        "//device_model/control_cpu/process:idle_children",
        "//device_model/control_cpu/program",
    ],
)

okk_library(
    name = "kernel_limits",
    hdrs = ["kernel_limits.h"],
    deps = ["//base:arithmetic"],
)

okk_library(
    name = "memory_map",
    hdrs = ["memory_map.h"],
    deps = ["//base:arithmetic"],
)

okk_unit()
