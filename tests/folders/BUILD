load("//:defs.bzl", "okk_solution_test")
load("//third_party:cc.bzl", "okk_test")

filegroup(
    name = "gather_rows",
    srcs = glob(["testdata/gather_rows/*"]),
    visibility = ["//tests:__subpackages__"],
)

okk_test(
    name = "folders_test",
    size = "medium",
    data = [":gather_rows"],
    deps = [
        "//base:files",
        "//testcases/framework:npy",
        "//tests:run_grader",
        "//third_party:fmt",
        "//third_party:json",
    ],
)

okk_solution_test(
    name = "own_problem_test",
    size = "small",
    src = "testdata/gather_rows/starter.c",
    cases = "1",
    problem = [":gather_rows"],
)
