load("//third_party:cc.bzl", "okk_library", "okk_test")

package(default_visibility = [
    "//grader:front_ends",
    "//grader/leaderboard:__subpackages__",
])

okk_library(
    name = "closing",
    srcs = ["closing.cc"],
    hdrs = ["closing.h"],
    deps = [
        ":database",
        ":submissions",
    ],
)

okk_library(
    name = "copies",
    srcs = ["copies.cc"],
    hdrs = ["copies.h"],
    deps = [
        ":database",
        ":editions",
    ],
)

okk_library(
    name = "database",
    srcs = ["database.cc"],
    hdrs = ["database.h"],
    deps = [
        "//base:usage_error",
        "//third_party:fmt",
        "//third_party:sqlite",
    ],
)

okk_library(
    name = "digest",
    srcs = ["digest.cc"],
    hdrs = ["digest.h"],
    deps = [
        "//third_party:crypto",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "editions",
    srcs = ["editions.cc"],
    hdrs = ["editions.h"],
    deps = [
        ":database",
        "//device_model/timeline",
    ],
)

okk_library(
    name = "queue",
    srcs = ["queue.cc"],
    hdrs = ["queue.h"],
    deps = [":database"],
)

okk_library(
    name = "runs",
    srcs = ["runs.cc"],
    hdrs = ["runs.h"],
    deps = [
        ":database",
        ":digest",
        ":editions",
        ":submissions",
        "//grader/judge",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "schema",
    srcs = ["schema.cc"],
    hdrs = ["schema.h"],
    deps = [
        ":database",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "shipped",
    srcs = ["shipped.cc"],
    hdrs = ["shipped.h"],
    deps = [
        ":database",
        ":editions",
    ],
)

okk_library(
    name = "submissions",
    srcs = ["submissions.cc"],
    hdrs = ["submissions.h"],
    deps = [
        ":database",
        ":digest",
        "//device_model/control_cpu/source",
    ],
)

okk_library(
    name = "team_name",
    srcs = ["team_name.cc"],
    hdrs = ["team_name.h"],
    deps = [
        "//base:usage_error",
        "//third_party:fmt",
        "//third_party:utf8proc",
    ],
)

okk_library(
    name = "teams",
    srcs = ["teams.cc"],
    hdrs = ["teams.h"],
    deps = [
        ":database",
        ":digest",
        ":queue",
        ":team_name",
        "//third_party:fmt",
    ],
)

okk_test(
    name = "store_test",
    data = ["version_1.sql"],
    deps = [
        ":copies",
        ":digest",
        ":queue",
        ":runs",
        ":schema",
        ":shipped",
        ":teams",
        "//base:files",
        "//grader/leaderboard:test_board",
        "//third_party:fmt",
    ],
)
