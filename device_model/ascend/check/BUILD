load("//third_party:cc.bzl", "okk_library", "okk_unit")

package(default_visibility = [
    "//device_model/ascend:__subpackages__",
    "//tools/fuzz:__pkg__",
])

okk_library(
    name = "hazards",
    srcs = [
        "core_races.cc",
        "core_races.h",
        "hazards.cc",
        "pipe_races.cc",
        "pipe_races.h",
        "race.h",
    ],
    hdrs = ["hazards.h"],
    deps = [
        "//base:pages",
        "//device_model:budget",
        "//device_model:global_memory",
        "//device_model:verdict",
        "//device_model/ascend:command",
        "//device_model/control_cpu/program",
        "//third_party:fmt",
    ],
)

okk_unit()
