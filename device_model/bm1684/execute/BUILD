load("//third_party:cc.bzl", "okk_library")

package(default_visibility = ["//device_model/bm1684:__subpackages__"])

okk_library(
    name = "chip_memory",
    srcs = ["chip_memory.cc"],
    hdrs = ["chip_memory.h"],
    deps = [
        "//device_model:global_memory",
        "//device_model/bm1684:tensor",
        "//device_model/host:pages",
    ],
)
