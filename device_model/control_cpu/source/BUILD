"""A kernel's files: gathering, decoding and checking them."""

load("//third_party:cc.bzl", "okk_library", "okk_test", "okk_unit")

package(default_visibility = ["//device_model:users"])

okk_library(
    name = "flatten",
    srcs = ["flatten.cc"],
    hdrs = ["flatten.h"],
    deps = [
        ":source",
        ":tokens",
        "//device_model:verdict",
        "//device_model/control_cpu:kernel_limits",
        "//third_party:fmt",
    ],
)

okk_test(
    name = "flatten_test",
    deps = [
        ":flatten",
        ":tokens",
        "//device_model:verdict",
    ],
)

okk_library(
    name = "read_source",
    srcs = [
        "dependencies.cc",
        "read_source.cc",
    ],
    hdrs = [
        "dependencies.h",
        "read_source.h",
    ],
    deps = [
        ":source",
        ":tokens",
        "//base:encoding",
        "//base:files",
        "//base:usage_error",
        "//device_model:host_fault",
        "//device_model:verdict",
        "//device_model/control_cpu:kernel_limits",
        "//device_model/control_cpu/toolchain",
        "//third_party:fmt",
    ],
)

okk_test(
    name = "read_source_test",
    deps = [
        ":read_source",
        "//base:files",
        "//base:usage_error",
        "//device_model:verdict",
        "//device_model/control_cpu/compiler",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "source",
    srcs = ["source.cc"],
    hdrs = ["source.h"],
    deps = [
        "//base:encoding",
        "//device_model:verdict",
        "//device_model/control_cpu:kernel_limits",
        "//third_party:fmt",
    ],
)

okk_test(
    name = "source_test",
    deps = [
        ":source",
        "//device_model:verdict",
        "//device_model/control_cpu:kernel_limits",
    ],
)

okk_library(
    name = "tokens",
    srcs = ["tokens.cc"],
    hdrs = ["tokens.h"],
)

okk_test(
    name = "tokens_test",
    deps = [":tokens"],
)

okk_unit()
