load("//third_party:cc.bzl", "okk_library", "okk_test", "okk_unit")

package(default_visibility = [
    "//grader:__subpackages__",
    "//tests:__subpackages__",
    "//tools:__subpackages__",
])

okk_library(
    name = "launch",
    srcs = [
        "arguments.cc",
        "expectation.cc",
        "launch.cc",
        "module.cc",
    ],
    hdrs = [
        "arguments.h",
        "expectation.h",
        "launch.h",
        "module.h",
    ],
    deps = [
        "//base:parallel",
        "//base:usage_error",
        "//device_model:context",
        "//device_model:device",
        "//device_model:devices",
        "//device_model:host_fault",
        "//device_model:kernel_source",
        "//device_model/control_cpu:memory_map",
        "//device_model/control_cpu/compiler:compilations",
        "//device_model/control_cpu/program",
        "//grader/judge",
        "//grader/judge:memory_budget",
        "//testcases/framework:comparison",
        "//testcases/framework:npy",
        "//testcases/framework:shape_text",
        "//testcases/framework:tensor_spec",
        "//third_party:fmt",
    ],
)

okk_test(
    name = "launch_test",
    data = ["//tests:testdata/scale_rows.c"],
    deps = [
        ":launch",
        "//base:files",
        "//base:usage_error",
    ],
)

okk_unit()
