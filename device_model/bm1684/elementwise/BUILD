load("//third_party:cc.bzl", "okk_library", "okk_test", "okk_unit")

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
        "//base:parallel",
        "//device_model/bm1684:command",
        "//device_model/bm1684/execute:chip_memory",
        "//third_party:highway",
    ],
)

okk_test(
    name = "elementwise_test",
    srcs = [
        "call_test_fixture.h",
        "elementwise_test.cc",
        "fixed_point_test.cc",
        "scalar_reference.h",
    ],
    deps = [
        "//device_model/bm1684/api:lower_for_test",
        "//device_model/bm1684/execute:test_chip",
        "//third_party:highway",
    ],
)

okk_unit()
