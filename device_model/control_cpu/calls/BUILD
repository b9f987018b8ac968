"""A kernel's calls, on their way from the CPU to a device's handlers."""

load("//third_party:cc.bzl", "okk_library", "okk_test", "okk_unit")

package(default_visibility = ["//device_model:users"])

okk_library(
    name = "api_table",
    srcs = ["call_text.cc"],
    hdrs = [
        "api_table.h",
        "call_text.h",
    ],
    deps = [
        ":call",
        "//device_model:verdict",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "behaviour",
    srcs = ["behaviour.cc"],
    hdrs = ["behaviour.h"],
    deps = [
        ":call",
        "//third_party:xxhash",
    ],
)

okk_library(
    name = "call",
    hdrs = ["call.h"],
)

okk_test(
    name = "behaviour_test",
    deps = [":behaviour"],
)

okk_library(
    name = "message",
    srcs = ["message.cc"],
    hdrs = ["message.h"],
    deps = ["//third_party:fmt"],
)

okk_unit()
