"""The practice ladder, and the tutorial that climbs one of its rungs."""

load("//third_party:cc.bzl", "okk_test")

okk_test(
    name = "practice_test",
    size = "medium",
    srcs = [
        "ladder_test.cc",
        "tutorial_test.cc",
    ],
    # Links to the pages in docs/.
    data = glob(["*.md"]),
    deps = [
        "//base:files",
        "//base:usage_error",
        "//device_model:devices",
        "//grader/authoring:planted_faults",
        "//grader/judge",
        "//testcases/framework/folder:definition",
        "//tests:run_grader",
        "//third_party:fmt",
    ],
)
