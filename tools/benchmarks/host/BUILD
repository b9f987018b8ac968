load("//third_party:cc.bzl", "okk_binary", "okk_library", "okk_unit")

okk_binary(
    name = "host",
    testonly = True,
    srcs = [
        "features.cc",
        "main.cc",
    ],
    data = [
        "python_calls.py",
        "//grader/bindings/python:okk/lib/libokk.so",
        "//grader/bindings/python:sources",
        "//tests:testdata/rows.c",
        "//tests:testdata/scale_rows.c",
    ],
    deps = [
        ":floors",
        ":measure",
        "//base:files",
        "//base:tasks",
        "//grader/bindings/bmlib",
        "//grader/bindings/bmlib:header",
        "//grader/leaderboard:test_board",
        "//grader/leaderboard/store:schema",
        "//testcases:problems",
        "//testcases/framework:npy",
        "//testcases/framework/folder:problem_folder",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "floors",
    testonly = True,
    srcs = ["floors.cc"],
    hdrs = ["parts.h"],
    # The floor must be as low as this machine allows.
    copts = [
        "-O3",
        "-march=native",
    ],
    deps = [
        ":measure",
        "//base:files",
        "//base:pages",
        "//device_model:devices",
        "//testcases:problems",
        "//testcases/framework/products:window",
        "//third_party:fmt",
        "//third_party:openblas",
        "//third_party:threads",
    ],
)

okk_library(
    name = "measure",
    testonly = True,
    srcs = ["measure.cc"],
    hdrs = ["measure.h"],
    deps = [
        "//base:files",
        "//grader/leaderboard:test_board",
        "//tests:run_grader",
    ],
)

okk_unit()
