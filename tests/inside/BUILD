"""Seeing inside a kernel: dumps, traces, the form of messages, and advice."""

load("//third_party:cc.bzl", "okk_test")

okk_test(
    name = "inside_test",
    size = "medium",
    srcs = glob([
        "*.cc",
        "*.h",
    ]),
    data = glob(["*.c"]),
    deps = [
        "//base:files",
        "//device_model:devices",
        "//device_model:kernel_source",
        "//device_model/bm1684/kit:export",
        "//device_model/bm1684/kit:without_dumps",
        "//grader/judge",
        "//grader/judge:kernel_dumps",
        "//grader/profile:advice",
        "//grader/profile:bank_conflicts",
        "//grader/profile:record",
        "//grader/report:diagnostics",
        "//grader/report:message_text",
        "//testcases/framework:npy",
        "//third_party:fmt",
    ],
)
