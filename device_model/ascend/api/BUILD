load("//third_party:cc.bzl", "okk_library", "okk_unit")

package(default_visibility = [
    "//device_model/ascend:__subpackages__",
    "//tools/fuzz:__pkg__",
])

okk_library(
    name = "api",
    srcs = ["api.cc"],
    hdrs = ["api.h"],
    data = ["//okk_api/cube"],
    deps = [
        ":recorder",
        "//device_model/control_cpu/calls:api_table",
        "//device_model/control_cpu/toolchain:target",
        "//okk_api/cube:declarations",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "recorder",
    srcs = ["recorder.cc"],
    hdrs = ["recorder.h"],
    deps = [
        "//device_model:budget",
        "//device_model:global_memory",
        "//device_model:verdict",
        "//device_model/ascend:command",
        "//device_model/ascend:host_work",
        "//device_model/ascend:spec",
        "//device_model/control_cpu/program",
        "//third_party:fmt",
    ],
)

okk_unit()
