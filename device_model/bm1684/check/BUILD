load("//third_party:cc.bzl", "okk_library", "okk_test", "okk_unit")

package(default_visibility = ["//visibility:private"])

okk_library(
    name = "bounds",
    srcs = ["bounds.cc"],
    hdrs = ["bounds.h"],
    deps = [
        ":findings",
        ":wording",
        "//device_model:global_memory",
        "//device_model/bm1684:command",
        "//device_model/bm1684/api:arguments",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "byte_set",
    srcs = [
        "byte_set.cc",
        "stripes.cc",
    ],
    hdrs = [
        "byte_set.h",
        "stripes.h",
    ],
    visibility = ["//device_model/bm1684:__subpackages__"],
    deps = [
        "//base:pages",
        "//device_model/bm1684:tensor",
    ],
)

okk_library(
    name = "cautions",
    srcs = ["cautions.cc"],
    hdrs = ["cautions.h"],
    deps = [
        ":findings",
        "//device_model/bm1684:command",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "checker",
    srcs = ["checker.cc"],
    hdrs = ["checker.h"],
    visibility = ["//device_model/bm1684:__subpackages__"],
    deps = [
        ":bounds",
        ":cautions",
        ":findings",
        ":races",
        ":unwritten",
        ":wording",
        "//device_model:context",
        "//device_model/bm1684/kit:firmware_room",
        "//third_party:fmt",
    ],
)

okk_test(
    name = "checker_test",
    deps = [
        ":mistakes",
        "//device_model/bm1684",
    ],
)

okk_library(
    name = "findings",
    srcs = ["findings.cc"],
    hdrs = ["findings.h"],
    deps = [
        ":step_log",
        "//device_model:verdict",
    ],
)

okk_library(
    name = "history",
    hdrs = ["history.h"],
    deps = ["//device_model/bm1684:command"],
)

okk_library(
    name = "races",
    srcs = ["races.cc"],
    hdrs = ["races.h"],
    deps = [
        ":byte_set",
        ":history",
    ],
)

okk_test(
    name = "races_test",
    deps = [
        ":races",
        ":random_commands",
    ],
)

okk_library(
    name = "random_commands",
    testonly = True,
    srcs = ["random_commands.cc"],
    hdrs = ["random_commands.h"],
    deps = [":history"],
)

okk_library(
    name = "step_log",
    srcs = ["step_log.cc"],
    hdrs = ["step_log.h"],
    visibility = ["//device_model/bm1684:__subpackages__"],
    deps = [
        ":history",
        "//base:pages",
        "//device_model/bm1684/api",
        "//device_model/bm1684/api:command_collector",
        "//device_model/control_cpu/calls:message",
        "//device_model/control_cpu/program",
    ],
)

okk_library(
    name = "unwritten",
    srcs = [
        "taint_flow.cc",
        "taint_map.cc",
        "unwritten.cc",
    ],
    hdrs = [
        "taint_flow.h",
        "taint_map.h",
        "unwritten.h",
    ],
    deps = [
        ":byte_set",
        ":history",
        "//base:pages",
        "//device_model:budget",
        "//device_model:verdict",
        "//third_party:fmt",
    ],
)

okk_test(
    name = "unwritten_test",
    deps = [
        ":random_commands",
        ":unwritten",
    ],
)

okk_library(
    name = "wording",
    srcs = ["wording.cc"],
    hdrs = ["wording.h"],
    visibility = ["//device_model/bm1684:__subpackages__"],
    deps = [
        "//device_model:global_memory",
        "//device_model/bm1684:tensor",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "mistakes",
    testonly = True,
    srcs = ["mistakes.cc"],
    hdrs = ["mistakes.h"],
    visibility = ["//tests/golden:__pkg__"],
    deps = [
        "//device_model:device",
        "//device_model/bm1684",
        "//device_model/bm1684/api",
        "//device_model/control_cpu/compiler:compile_for_test",
        "//third_party:fmt",
    ],
)

okk_unit()
