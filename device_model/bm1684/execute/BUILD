load("//third_party:cc.bzl", "okk_library", "okk_test", "okk_unit")

package(default_visibility = [
    "//device_model/bm1684:__subpackages__",
    "//tools/benchmarks:__pkg__",
])

okk_library(
    name = "chip_memory",
    srcs = ["chip_memory.cc"],
    hdrs = ["chip_memory.h"],
    deps = [
        "//base:pages",
        "//base:parallel",
        "//base:spares",
        "//device_model:global_memory",
        "//device_model/bm1684:tensor",
    ],
)

okk_library(
    name = "execute",
    srcs = [
        "copy.cc",
        "execute.cc",
        "networks.cc",
    ],
    hdrs = ["execute.h"],
    deps = [
        ":chip_memory",
        ":sweep",
        "//base:parallel",
        "//device_model/bm1684:command",
        "//device_model/bm1684/elementwise",
    ],
)

okk_library(
    name = "sweep",
    srcs = ["sweep.cc"],
    hdrs = ["sweep.h"],
    textual_hdrs = ["places-inl.h"],
    visibility = ["//visibility:private"],
    deps = [
        "//base:parallel",
        "//device_model/bm1684:command",
        "//third_party:highway",
    ],
)

okk_library(
    name = "test_chip",
    testonly = True,
    srcs = ["test_chip.cc"],
    hdrs = ["test_chip.h"],
    deps = [":execute"],
)

okk_test(
    name = "copy_test",
    deps = [":execute"],
)

okk_test(
    name = "networks_test",
    deps = [
        ":test_chip",
        "//third_party:highway",
    ],
)

okk_unit()
