load("//third_party:cc.bzl", "okk_library")

okk_library(
    name = "elementwise",
    srcs = [
        "elementwise.cc",
        "exp_tables.cc",
        "exp_tables.h",
        "fixed_point.cc",
        "rows.cc",
        "rows.h",
    ],
    hdrs = ["elementwise.h"],
    textual_hdrs = [
        "functions-inl.h",
        "rows-inl.h",
    ],
    visibility = ["//device_model/bm1684:__subpackages__"],
    deps = [
        "//device_model/bm1684:command",
        "//device_model/bm1684/execute:chip_memory",
        "//third_party:highway",
    ],
)
