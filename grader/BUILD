load("//third_party:cc.bzl", "okk_binary")

okk_binary(
    name = "grader",
    srcs = ["main.cc"],
    visibility = ["//visibility:public"],
    deps = [
        "//device_model/host:usage_error",
        "//grader/cli:commands",
        "//grader/cli:help",
        "//grader/report:terminal",
        "//third_party:fmt",
    ],
)
