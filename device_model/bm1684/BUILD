load("//third_party:cc.bzl", "okk_library")

package(default_visibility = [":__subpackages__"])

okk_library(
    name = "command",
    srcs = ["command.cc"],
    hdrs = [
        "command.h",
        "elementwise_command.h",
    ],
    deps = [":tensor"],
)

okk_library(
    name = "tensor",
    srcs = ["tensor.cc"],
    hdrs = [
        "memory_map.h",
        "tensor.h",
    ],
    deps = [
        "//device_model:global_memory",
        "//device_model/host:arithmetic",
        "//third_party:fmt",
    ],
)
