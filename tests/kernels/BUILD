load("//third_party:cc.bzl", "okk_test")

okk_test(
    name = "matmul_test",
    data = ["//solutions:held_out_shapes"],
    deps = [
        "//base:files",
        "//grader/judge",
        "//testcases:problems",
        "//third_party:fmt",
    ],
)

okk_test(
    name = "contest_kernels_test",
    deps = [
        "//base:usage_error",
        "//grader/judge",
    ],
)
