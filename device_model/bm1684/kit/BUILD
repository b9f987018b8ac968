"""The vendor's kit, which builds kernels into the real chip's firmware."""

load("//third_party:cc.bzl", "okk_library", "okk_unit")

package(default_visibility = ["//device_model:users"])

okk_library(
    name = "build_warnings",
    srcs = ["build_warnings.cc"],
    hdrs = ["build_warnings.h"],
    deps = [
        ":firmware_room",
        "//device_model/control_cpu/program",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "export",
    srcs = ["export.cc"],
    hdrs = ["export.h"],
    deps = [
        ":build_warnings",
        ":without_dumps",
        "//device_model/bm1684/api",
        "//device_model/control_cpu/compiler",
        "//device_model/control_cpu/program",
        "//device_model/control_cpu/source",
        "//device_model/control_cpu/source:flatten",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "firmware_room",
    hdrs = ["firmware_room.h"],
    deps = ["//base:arithmetic"],
)

okk_library(
    name = "without_dumps",
    srcs = ["without_dumps.cc"],
    hdrs = ["without_dumps.h"],
    deps = ["//device_model/control_cpu/source:tokens"],
)

okk_unit()
