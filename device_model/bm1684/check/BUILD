load("//third_party:cc.bzl", "okk_library")

package(default_visibility = ["//device_model/bm1684:__subpackages__"])

okk_library(
    name = "bounds",
    srcs = ["bounds.cc"],
    hdrs = ["bounds.h"],
    deps = [
        ":findings",
        "//device_model:global_memory",
        "//device_model/bm1684:command",
        "//device_model/bm1684/api:arguments",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "findings",
    srcs = ["findings.cc"],
    hdrs = ["findings.h"],
    deps = [
        "//device_model/bm1684/api",
        "//device_model/control_cpu:program",
    ],
)
