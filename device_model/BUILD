load("//third_party:cc.bzl", "okk_library", "okk_test")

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
        ":global_memory",
        ":verdict",
        "//device_model/control_cpu/program",
        "//device_model/control_cpu/toolchain:target",
        "//device_model/timeline",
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
        "//base:arithmetic",
        "//base:pages",
        "//base:usage_error",
        "//third_party:fmt",
    ],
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
