load("//third_party:cc.bzl", "okk_binary")

okk_binary(
    name = "grader",
    srcs = ["main.cc"],
    visibility = ["//visibility:public"],
    deps = [
        "//base:files",
        "//base:usage_error",
        "//grader/cli:commands",
        "//grader/cli:help",
        "//grader/cli:program",
        "//third_party:fmt",
    ],
)
