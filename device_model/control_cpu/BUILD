load("//third_party:cc.bzl", "okk_library")

package(default_visibility = ["//device_model:users"])

okk_library(
    name = "api_table",
    srcs = ["call_text.cc"],
    hdrs = [
        "api_table.h",
        "call_text.h",
    ],
    deps = [
        ":call",
        "//device_model:verdict",
        "//device_model/host:files",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "call",
    hdrs = ["call.h"],
)

okk_library(
    name = "compiler",
    hdrs = ["compiler.h"],
    deps = [
        ":program",
        ":source",
    ],
)

okk_library(
    name = "control_cpu",
    hdrs = ["control_cpu.h"],
    deps = [
        ":call",
        ":program",
    ],
)

okk_library(
    name = "program",
    hdrs = ["program.h"],
    deps = [":call"],
)

okk_library(
    name = "source",
    hdrs = ["source.h"],
)
