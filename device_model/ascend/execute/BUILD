load("//third_party:cc.bzl", "okk_library", "okk_test", "okk_unit")

package(default_visibility = [
    "//device_model/ascend:__subpackages__",
    "//tools/fuzz:__pkg__",
])

okk_library(
    name = "executor",
    srcs = ["executor.cc"],
    hdrs = [
        "executor.h",
        "local_memory.h",
    ],
    deps = [
        ":tile_math",
        "//base:pages",
        "//base:parallel",
        "//base:spares",
        "//device_model:global_memory",
        "//device_model/ascend:command",
        "//device_model/ascend:spec",
    ],
)

okk_library(
    name = "tile_math",
    srcs = ["tile_math.cc"],
    hdrs = ["tile_math.h"],
    deps = [
        "//base:arithmetic",
        "//third_party:highway",
    ],
)

okk_test(
    name = "tile_math_test",
    deps = [
        ":tile_math",
        "//third_party:highway",
    ],
)

okk_unit()
