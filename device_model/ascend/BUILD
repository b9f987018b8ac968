load("//third_party:cc.bzl", "okk_library", "okk_test")

package(default_visibility = ["//device_model/fuzz:__pkg__"])

okk_library(
    name = "api",
    srcs = ["api.cc"],
    hdrs = ["api.h"],
    data = ["//okk_api:cube.h"],
    deps = [
        ":recorder",
        "//device_model/control_cpu:api_table",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "ascend",
    srcs = ["ascend.cc"],
    hdrs = ["ascend.h"],
    visibility = ["//device_model:users"],
    deps = [
        ":api",
        ":chip",
        ":executor",
        ":hazards",
        ":scheduler",
        "//device_model:device",
        "//device_model/control_cpu",
        "//device_model/control_cpu:behaviour",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "chip",
    srcs = ["chip.cc"],
    hdrs = ["chip.h"],
    deps = [
        ":region",
        "//device_model/host:arithmetic",
        "//device_model/timeline:parameters",
    ],
)

okk_library(
    name = "command",
    srcs = ["command.cc"],
    hdrs = ["command.h"],
    deps = [
        ":region",
        "//device_model/control_cpu:call",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "costs",
    srcs = ["costs.cc"],
    hdrs = ["costs.h"],
    deps = [
        ":chip",
        ":command",
    ],
)

okk_library(
    name = "executor",
    srcs = ["executor.cc"],
    hdrs = ["executor.h"],
    deps = [
        ":chip",
        ":command",
        ":tile_math",
        "//device_model:global_memory",
        "//device_model/host:pages",
    ],
)

okk_library(
    name = "hazards",
    srcs = [
        "core_races.cc",
        "core_races.h",
        "hazards.cc",
        "pipe_races.cc",
        "pipe_races.h",
        "race.h",
    ],
    hdrs = ["hazards.h"],
    deps = [
        ":command",
        "//device_model:global_memory",
        "//device_model:verdict",
        "//device_model/control_cpu:program",
        "//device_model/host:pages",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "l2_cache",
    srcs = ["l2_cache.cc"],
    hdrs = ["l2_cache.h"],
    deps = [
        ":chip",
        "//device_model/host:pages",
    ],
)

okk_library(
    name = "recorder",
    srcs = ["recorder.cc"],
    hdrs = ["recorder.h"],
    deps = [
        ":chip",
        ":command",
        "//device_model:global_memory",
        "//device_model:verdict",
        "//device_model/control_cpu:program",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "region",
    srcs = ["region.cc"],
    hdrs = ["region.h"],
    deps = ["//device_model:global_memory"],
)

okk_library(
    name = "scheduler",
    srcs = [
        "scheduler.cc",
        "timeline_builder.cc",
        "timeline_builder.h",
    ],
    hdrs = ["scheduler.h"],
    deps = [
        ":chip",
        ":command",
        ":costs",
        ":transfers",
        "//device_model:global_memory",
        "//device_model/timeline",
    ],
)

okk_library(
    name = "tile_math",
    srcs = ["tile_math.cc"],
    hdrs = ["tile_math.h"],
    deps = [
        "//device_model/host:arithmetic",
        "//third_party:highway",
    ],
)

okk_library(
    name = "transfers",
    srcs = ["transfers.cc"],
    hdrs = ["transfers.h"],
    deps = [
        ":command",
        ":costs",
        ":l2_cache",
    ],
)

okk_test(
    name = "ascend_test",
    deps = [
        ":api",
        ":ascend",
        "//device_model/control_cpu:compile_for_test",
        "//third_party:fmt",
    ],
)

okk_test(
    name = "parts_test",
    deps = [
        ":l2_cache",
        ":region",
        ":tile_math",
        "//third_party:highway",
    ],
)
