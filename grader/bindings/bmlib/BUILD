"""The vendor's host API, on the simulated BM1684."""

load("//grader/bindings:shared_library.bzl", "okk_shared_library")
load("//third_party:cc.bzl", "okk_library", "okk_test", "okk_unit")

package(default_visibility = ["//grader:front_ends"])

okk_library(
    name = "header",
    hdrs = [
        "include/bmlib_absent.h",
        "include/bmlib_runtime.h",
    ],
)

filegroup(
    name = "examples",
    srcs = glob(["examples/*"]),
    visibility = ["//:__pkg__"],
)

filegroup(
    name = "headers",
    srcs = glob(["include/*.h"]),
    visibility = ["//:__pkg__"],
)

okk_library(
    name = "bmlib",
    srcs = [
        "card.cc",
        "card.h",
        "copy_calls.cc",
        "device_calls.cc",
        "kernel_files.cc",
        "kernel_files.h",
        "launch_queue.cc",
        "launch_queue.h",
        "memory_calls.cc",
        "status.cc",
        "status.h",
    ],
    deps = [
        ":header",
        "//base:usage_error",
        "//device_model:context",
        "//device_model:devices",
        "//device_model:verdict",
        "//grader/launch",
        "//grader/report:message_text",
        "//grader/report:terminal",
        "//third_party:fmt",
        "//third_party:threads",
    ],
    alwayslink = True,
)

okk_shared_library(
    name = "libbmlib.so",
    visibility = ["//:__pkg__"],
    deps = [":bmlib"],
)

okk_test(
    name = "bmlib_test",
    data = ["//grader/bindings:testdata/kernels.c"],
    deps = [
        ":bmlib",
        ":header",
        "//base:files",
    ],
)

okk_unit()
