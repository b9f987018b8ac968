"""From a source and a device's target to a program."""

load("//third_party:cc.bzl", "okk_library", "okk_test", "okk_unit")

package(default_visibility = ["//device_model:users"])

okk_library(
    name = "compilations",
    srcs = ["compilations.cc"],
    hdrs = ["compilations.h"],
    deps = [":compiler"],
)

okk_library(
    name = "compile_for_test",
    testonly = True,
    hdrs = ["compile_for_test.h"],
    deps = [":compiler"],
)

okk_library(
    name = "compiler",
    srcs = [
        "build_failure.cc",
        "compiler.cc",
    ],
    hdrs = [
        "build_failure.h",
        "compiler.h",
    ],
    deps = [
        "//base:encoding",
        "//device_model:host_fault",
        "//device_model:verdict",
        "//device_model/control_cpu",
        "//device_model/control_cpu:kernel_limits",
        "//device_model/control_cpu/program",
        "//device_model/control_cpu/source",
        "//device_model/control_cpu/source:read_source",
        "//device_model/control_cpu/source:tokens",
        "//device_model/control_cpu/toolchain",
        "//device_model/control_cpu/toolchain:target",
        "//third_party:fmt",
    ],
)

okk_test(
    name = "compiler_test",
    data = [
        "//okk_api/bm1684",
        "//okk_api/cube",
    ],
    deps = [
        ":compiler",
        "//base:files",
        "//base:usage_error",
        "//device_model/control_cpu/program",
        "//third_party:fmt",
        "//third_party:seccomp",
    ],
)

okk_test(
    name = "host_faults_test",
    size = "medium",
    deps = [
        ":compile_for_test",
        "//base:files",
        "//device_model:host_fault",
        "//device_model:verdict",
        "//third_party:fmt",
    ],
)

okk_unit()
