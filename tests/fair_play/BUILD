"""One small kernel for each way in which graders have been fooled."""

load("//third_party:cc.bzl", "okk_test")

okk_test(
    name = "fair_play_test",
    data = glob(["*.c"]) + ["matmul.h"],
    deps = [
        "//base:files",
        "//device_model:devices",
        "//grader/judge",
        "//testcases:problems",
    ],
)
