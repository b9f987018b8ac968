load("//third_party:cc.bzl", "okk_library")

okk_library(
    name = "timeline",
    hdrs = ["timeline.h"],
    visibility = ["//device_model:users"],
    deps = ["//device_model/control_cpu:call"],
)
