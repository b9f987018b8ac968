load("//third_party:cc.bzl", "okk_library", "okk_test", "okk_unit")

package(default_visibility = [
    "//grader:front_ends",
    "//grader/leaderboard:__subpackages__",
])

# GCC warns of a copy in Boost 1.74's resolver, on a path that has already thrown.
_BOOST_RESOLVER_COPTS = [
    "-Wno-array-bounds",
    "-Wno-stringop-overflow",
]

okk_library(
    name = "message",
    srcs = ["message.cc"],
    hdrs = ["message.h"],
)

okk_library(
    name = "multipart",
    srcs = ["multipart.cc"],
    hdrs = ["multipart.h"],
    visibility = ["//visibility:private"],
    deps = [
        ":message",
        ":url",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "occupancy",
    srcs = ["occupancy.cc"],
    hdrs = ["occupancy.h"],
    visibility = ["//visibility:private"],
)

okk_library(
    name = "raw_connection",
    testonly = True,
    srcs = ["raw_connection.cc"],
    hdrs = ["raw_connection.h"],
    deps = ["//third_party:fmt"],
)

okk_library(
    name = "send",
    srcs = ["send.cc"],
    hdrs = ["send.h"],
    copts = _BOOST_RESOLVER_COPTS,
    deps = [
        ":message",
        ":multipart",
        ":url",
        "//base:arithmetic",
        "//base:usage_error",
        "//third_party:beast",
        "//third_party:fmt",
        "//third_party:ssl",
    ],
)

okk_library(
    name = "server",
    srcs = ["server.cc"],
    hdrs = ["server.h"],
    copts = _BOOST_RESOLVER_COPTS,
    deps = [
        ":message",
        ":multipart",
        ":occupancy",
        ":spool",
        ":url",
        "//base:arithmetic",
        "//base:usage_error",
        "//third_party:beast",
        "//third_party:fmt",
        "//third_party:threads",
    ],
)

okk_library(
    name = "spool",
    srcs = ["spool.cc"],
    hdrs = ["spool.h"],
    visibility = ["//visibility:private"],
    deps = ["//base:arithmetic"],
)

okk_library(
    name = "url",
    srcs = ["url.cc"],
    hdrs = ["url.h"],
    deps = [
        ":message",
        "//base:usage_error",
        "//third_party:fmt",
    ],
)

okk_test(
    name = "formats_test",
    deps = [
        ":multipart",
        ":url",
        "//base:usage_error",
    ],
)

okk_test(
    name = "http_test",
    deps = [
        ":raw_connection",
        ":send",
        ":server",
        "//base:arithmetic",
        "//third_party:fmt",
        "//third_party:threads",
    ],
)

okk_test(
    name = "occupancy_test",
    deps = [":occupancy"],
)

okk_unit()
