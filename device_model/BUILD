load("//third_party:cc.bzl", "okk_library", "okk_test", "okk_unit")

package(default_visibility = [":users"])

package_group(
    name = "users",
    packages = [
        "//device_model/...",
        "//grader/...",
        "//testcases/...",
        "//tests/...",
        "//tools/...",
    ],
)

okk_library(
    name = "device",
    hdrs = ["device.h"],
    deps = [
        ":context",
        "//device_model/control_cpu/toolchain:target",
    ],
)

okk_library(
    name = "devices",
    srcs = ["devices.cc"],
    hdrs = ["devices.h"],
    deps = [
        ":device",
        "//base:usage_error",
        "//device_model/ascend",
        "//device_model/bm1684",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "global_memory",
    srcs = ["global_memory.cc"],
    hdrs = ["global_memory.h"],
    deps = [
        ":written_bytes",
        "//base:arithmetic",
        "//base:pages",
        "//base:usage_error",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "host_clock",
    hdrs = ["host_clock.h"],
)

okk_library(
    name = "host_fault",
    hdrs = ["host_fault.h"],
)

okk_test(
    name = "host_fault_test",
    deps = [":host_fault"],
)

okk_library(
    name = "verdict",
    srcs = ["verdict.cc"],
    hdrs = ["verdict.h"],
)

okk_library(
    name = "written_bytes",
    srcs = ["written_bytes.cc"],
    hdrs = ["written_bytes.h"],
    deps = ["//base:arithmetic"],
)

okk_library(
    name = "budget",
    hdrs = ["budget.h"],
    deps = [
        ":verdict",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "context",
    srcs = ["context.cc"],
    hdrs = [
        "context.h",
        "tensor_dump.h",
    ],
    deps = [
        ":budget",
        ":global_memory",
        ":verdict",
        "//base:parallel",
        "//device_model/control_cpu/program",
        "//device_model/timeline",
    ],
)

okk_test(
    name = "written_bytes_test",
    deps = [":written_bytes"],
)

okk_test(
    name = "context_test",
    deps = [
        ":context",
        ":devices",
        "//base:usage_error",
        "//device_model/control_cpu/compiler:compile_for_test",
    ],
)

okk_library(
    name = "kernel_source",
    srcs = ["kernel_source.cc"],
    hdrs = ["kernel_source.h"],
    deps = [
        ":dump_list",
        "//base:encoding",
        "//device_model/control_cpu/calls:message",
        "//device_model/control_cpu/compiler",
        "//device_model/control_cpu/source:tokens",
    ],
)

okk_library(
    name = "chip_context",
    srcs = ["chip_context.cc"],
    hdrs = ["chip_context.h"],
    deps = [
        ":context",
        ":dump_list",
        ":kernel_source",
        "//device_model/control_cpu/toolchain:target",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "dump_list",
    srcs = ["dump_list.cc"],
    hdrs = ["dump_list.h"],
    deps = [
        ":context",
        "//device_model/control_cpu/calls:call",
        "//third_party:fmt",
    ],
)

okk_unit()
