load("//third_party:cc.bzl", "okk_library", "okk_test", "okk_unit")

package(default_visibility = ["//device_model/bm1684:__subpackages__"])

okk_library(
    name = "api",
    srcs = [
        "api.cc",
        "element_arguments.h",
    ] + glob(["*_calls.cc"]),
    hdrs = [
        "api.h",
        "issuer.h",
    ],
    data = ["//okk_api/bm1684"],
    visibility = [
        "//device_model:__subpackages__",
        "//tools/fuzz:__pkg__",
    ],
    deps = [
        ":arguments",
        "//device_model/bm1684:command",
        "//device_model/control_cpu/calls:api_table",
        "//device_model/control_cpu/toolchain:target",
        "//okk_api/bm1684:declarations",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "arguments",
    srcs = ["arguments.cc"],
    hdrs = ["arguments.h"],
    deps = [
        "//device_model:verdict",
        "//device_model/bm1684:tensor",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "command_collector",
    hdrs = ["command_collector.h"],
    deps = [":api"],
)

okk_library(
    name = "lower_for_test",
    testonly = True,
    srcs = ["lower_for_test.cc"],
    hdrs = ["lower_for_test.h"],
    deps = [
        ":api",
        ":command_collector",
        "//device_model/bm1684:command",
    ],
)

okk_test(
    name = "declarations_test",
    deps = [
        ":api",
        ":lower_for_test",
        "//device_model/control_cpu/compiler:compile_for_test",
    ],
)

okk_unit()
