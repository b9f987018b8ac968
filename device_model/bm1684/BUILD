load("//third_party:cc.bzl", "okk_library", "okk_unit")

package(default_visibility = [
    ":__subpackages__",
    "//tools:__subpackages__",
])

okk_library(
    name = "bm1684",
    srcs = ["bm1684.cc"],
    hdrs = ["bm1684.h"],
    visibility = ["//device_model:users"],
    deps = [
        ":chip",
        "//device_model:chip_context",
        "//device_model:device",
        "//device_model:host_clock",
        "//device_model/bm1684/api",
        "//device_model/bm1684/inspect:dumping_bus",
        "//device_model/bm1684/inspect:element_trace",
        "//device_model/bm1684/kit:build_warnings",
        "//device_model/bm1684/timing:parameters",
    ],
)

okk_library(
    name = "chip",
    srcs = ["chip.cc"],
    hdrs = ["chip.h"],
    deps = [
        ":work_limit",
        "//device_model:context",
        "//device_model/bm1684/api",
        "//device_model/bm1684/check:checker",
        "//device_model/bm1684/check:step_log",
        "//device_model/bm1684/execute",
        "//device_model/bm1684/execute:chip_memory",
        "//device_model/bm1684/timing",
        "//device_model/control_cpu",
        "//device_model/control_cpu/calls:behaviour",
    ],
)

okk_library(
    name = "command",
    srcs = ["command.cc"],
    hdrs = [
        "command.h",
        "elementwise_command.h",
    ],
    deps = [":tensor"],
)

okk_library(
    name = "tensor",
    srcs = ["tensor.cc"],
    hdrs = [
        "memory_map.h",
        "tensor.h",
    ],
    deps = [
        "//base:arithmetic",
        "//device_model:global_memory",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "work_limit",
    srcs = ["work_limit.cc"],
    hdrs = ["work_limit.h"],
    deps = [
        ":command",
        ":host_work",
        "//device_model:budget",
        "//device_model:verdict",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "host_work",
    srcs = ["host_work.cc"],
    hdrs = ["host_work.h"],
    deps = [":command"],
)

okk_unit()
