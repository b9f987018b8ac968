load("//third_party:cc.bzl", "okk_test")

# The solutions may not depend on the grader, so their tests live here.
okk_test(
    name = "matmul_test",
    data = ["//solutions:held_out_shapes"],
    deps = [
        "//device_model/host:files",
        "//grader/judge",
        "//testcases:problems",
        "//third_party:fmt",
    ],
)
