load("//third_party:cc.bzl", "okk_binary")

okk_binary(
    name = "grader",
    srcs = ["main.cc"],
    visibility = ["//visibility:public"],
    deps = [
        "//base:files",
        "//base:usage_error",
        "//grader/cli:commands",
        "//grader/cli:help",
        "//grader/cli:program",
        "//third_party:fmt",
    ],
)

# Who may use the parts of the grader. Each group includes the one before it.

package_group(
    name = "front_ends",
    packages = [
        "//grader",
        "//grader/bindings/...",
        "//grader/cli/...",
        "//tests/...",
        "//tools/...",
    ],
)

package_group(
    name = "report_users",
    includes = [":front_ends"],
    packages = [
        "//grader/authoring",
        "//grader/calibration",
        "//grader/leaderboard/...",
        "//grader/profile",
    ],
)

package_group(
    name = "judge_users",
    includes = [":report_users"],
    packages = [
        "//grader/launch",
        "//grader/report",
    ],
)
