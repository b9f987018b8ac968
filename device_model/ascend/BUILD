load("//third_party:cc.bzl", "okk_library", "okk_test", "okk_unit")

package(default_visibility = [
    ":__subpackages__",
    "//tools:__subpackages__",
])

okk_library(
    name = "ascend",
    srcs = ["ascend.cc"],
    hdrs = ["ascend.h"],
    visibility = ["//device_model:users"],
    deps = [
        ":spec",
        "//device_model:chip_context",
        "//device_model:device",
        "//device_model/ascend/api",
        "//device_model/ascend/check:hazards",
        "//device_model/ascend/execute:executor",
        "//device_model/ascend/inspect:core_dumps",
        "//device_model/ascend/inspect:store_trace",
        "//device_model/ascend/timing:scheduler",
        "//device_model/control_cpu",
        "//device_model/control_cpu/calls:behaviour",
        "//device_model/control_cpu/calls:message",
        "//device_model/control_cpu/program",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "spec",
    srcs = ["spec.cc"],
    hdrs = ["spec.h"],
    deps = [
        ":region",
        "//base:arithmetic",
        "//device_model/timeline:parameters",
    ],
)

okk_library(
    name = "command",
    srcs = ["command.cc"],
    hdrs = ["command.h"],
    deps = [
        ":region",
        "//device_model/control_cpu/calls:call",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "region",
    srcs = ["region.cc"],
    hdrs = ["region.h"],
    deps = ["//device_model:global_memory"],
)

okk_test(
    name = "ascend_test",
    deps = [
        ":ascend",
        ":snippets",
        "//device_model/ascend/api",
        "//third_party:fmt",
    ],
)

okk_test(
    name = "region_test",
    deps = [":region"],
)

okk_library(
    name = "host_work",
    srcs = ["host_work.cc"],
    hdrs = ["host_work.h"],
    deps = [
        ":command",
        ":spec",
    ],
)

okk_library(
    name = "snippets",
    testonly = True,
    srcs = ["snippets.cc"],
    hdrs = ["snippets.h"],
    visibility = ["//tests/golden:__pkg__"],
    deps = [
        "//device_model:device",
        "//device_model/control_cpu/compiler:compile_for_test",
        "//third_party:fmt",
    ],
)

okk_unit()
