load("//third_party:cc.bzl", "okk_library", "okk_test", "okk_unit")

package(default_visibility = [
    "//device_model/ascend:__subpackages__",
    "//tools/fuzz:__pkg__",
])

okk_library(
    name = "costs",
    srcs = ["costs.cc"],
    hdrs = ["costs.h"],
    deps = [
        "//device_model/ascend:command",
        "//device_model/ascend:spec",
    ],
)

okk_library(
    name = "l2_cache",
    srcs = ["l2_cache.cc"],
    hdrs = ["l2_cache.h"],
    deps = [
        "//base:pages",
        "//device_model/ascend:spec",
    ],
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
        ":costs",
        ":remedies",
        ":transfers",
        "//device_model:global_memory",
        "//device_model/ascend:command",
        "//device_model/ascend:spec",
        "//device_model/timeline",
        "//device_model/timeline:traffic",
    ],
)

okk_library(
    name = "transfers",
    srcs = ["transfers.cc"],
    hdrs = ["transfers.h"],
    deps = [
        ":costs",
        ":l2_cache",
        "//device_model/ascend:command",
    ],
)

okk_test(
    name = "l2_cache_test",
    deps = [":l2_cache"],
)

okk_library(
    name = "remedies",
    srcs = ["remedies.cc"],
    hdrs = ["remedies.h"],
    deps = [
        ":transfers",
        "//device_model/timeline",
    ],
)

okk_unit()
