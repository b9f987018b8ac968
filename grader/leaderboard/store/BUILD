load("//third_party:cc.bzl", "okk_library", "okk_test", "okk_unit")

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
        "//grader/leaderboard/terms:time_zone",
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
        "//testcases/framework/folder:problem_folder",
    ],
)

okk_library(
    name = "queue",
    srcs = ["queue.cc"],
    hdrs = ["queue.h"],
    deps = [
        ":database",
        "//grader/leaderboard/terms",
    ],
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
        "//grader/leaderboard/terms",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "team_name",
    srcs = ["team_name.cc"],
    hdrs = ["team_name.h"],
    deps = [
        "//base:usage_error",
        "//grader/report:language",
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
        "//grader/leaderboard/terms",
        "//grader/leaderboard/terms:time_zone",
        "//grader/report:language",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "acts",
    srcs = ["acts.cc"],
    hdrs = ["acts.h"],
    deps = [
        ":database",
        "//grader/leaderboard/terms:time_zone",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "announcements",
    srcs = ["announcements.cc"],
    hdrs = ["announcements.h"],
    deps = [
        ":acts",
        ":database",
        "//grader/leaderboard/terms:time_zone",
        "//grader/report:language",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "contenders",
    srcs = ["contenders.cc"],
    hdrs = ["contenders.h"],
    deps = [
        ":database",
        ":editions",
        "//grader/leaderboard/terms",
    ],
)

okk_library(
    name = "activity",
    srcs = ["activity.cc"],
    hdrs = ["activity.h"],
    deps = [
        ":database",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "corrections",
    srcs = ["corrections.cc"],
    hdrs = ["corrections.h"],
    deps = [
        ":acts",
        ":database",
        ":queue",
        ":runs",
        ":submissions",
        ":team_name",
        ":teams",
        "//grader/report:language",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "extensions",
    srcs = ["extensions.cc"],
    hdrs = ["extensions.h"],
    deps = [
        ":database",
        "//grader/leaderboard/terms:time_zone",
    ],
)

okk_library(
    name = "roster",
    srcs = ["roster.cc"],
    hdrs = ["roster.h"],
    deps = [
        ":acts",
        ":database",
        ":team_name",
        ":teams",
        "//base:csv",
        "//base:encoding",
        "//third_party:fmt",
    ],
)

okk_test(
    name = "store_test",
    srcs = [
        "roster_test.cc",
        "store_test.cc",
    ],
    data = ["version_1.sql"],
    deps = [
        ":copies",
        ":digest",
        ":queue",
        ":roster",
        ":runs",
        ":schema",
        ":shipped",
        ":teams",
        "//base:files",
        "//grader/leaderboard:test_board",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "site_keys",
    srcs = ["site_keys.cc"],
    hdrs = ["site_keys.h"],
    deps = [
        ":database",
        ":digest",
    ],
)

okk_unit()
