load("//third_party:cc.bzl", "okk_library", "okk_test", "okk_unit")

package(default_visibility = ["//device_model:users"])

okk_test(
    name = "event_limit_test",
    deps = [":timeline"],
)

okk_library(
    name = "parameters",
    srcs = ["parameters.cc"],
    hdrs = ["parameters.h"],
    deps = [
        "//base:files",
        "//base:usage_error",
        "//third_party:fmt",
        "//third_party:toml",
    ],
)

okk_test(
    name = "parameters_test",
    deps = [
        ":parameters",
        "//base:files",
        "//base:usage_error",
    ],
)

okk_library(
    name = "timeline",
    hdrs = [
        "event_limit.h",
        "timeline.h",
    ],
    deps = [
        "//device_model:verdict",
        "//device_model/control_cpu/calls:call",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "traffic",
    hdrs = ["traffic.h"],
    deps = [
        ":timeline",
        "//device_model:global_memory",
    ],
)

okk_library(
    name = "bank_conflicts",
    hdrs = ["bank_conflicts.h"],
)

okk_unit()
