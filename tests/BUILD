load("//third_party:cc.bzl", "okk_library", "okk_test", "okk_unit")

package(default_visibility = ["//:__subpackages__"])

exports_files(glob(["testdata/*.c"]))

okk_library(
    name = "run_grader",
    srcs = ["run_grader.cc"],
    hdrs = ["run_grader.h"],
    data = ["//grader"],
    deps = ["//base:files"],
)

okk_test(
    name = "grader_test",
    size = "medium",
    srcs = [
        "edit_loop_test.cc",
        "grader_fixture.h",
        "grader_test.cc",
        "own_data_test.cc",
    ],
    data = glob(["testdata/*.c"]),
    deps = [
        ":run_grader",
        "//base:files",
        "//testcases:problems",
        "//testcases/framework:statement",
        "//third_party:json",
    ],
)

okk_test(
    name = "host_faults_test",
    size = "medium",
    data = ["testdata/rows.c"],
    deps = [
        ":run_grader",
        "//base:files",
    ],
)

okk_unit()
