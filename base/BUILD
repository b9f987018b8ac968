load("//third_party:cc.bzl", "okk_library", "okk_test", "okk_unit")

package(default_visibility = ["//:__subpackages__"])

okk_library(
    name = "arithmetic",
    hdrs = ["arithmetic.h"],
)

okk_library(
    name = "files",
    srcs = ["files.cc"],
    hdrs = ["files.h"],
    deps = [
        ":arithmetic",
        ":usage_error",
        "//third_party:fmt",
    ],
)

okk_test(
    name = "files_test",
    data = [
        "//base/testdata:libreader.so",
        "//base/testdata:stranger",
    ],
    deps = [":files"],
)

okk_library(
    name = "pages",
    srcs = ["pages.cc"],
    hdrs = ["pages.h"],
    deps = [
        ":arithmetic",
        ":spares",
    ],
)

okk_test(
    name = "pages_test",
    deps = [
        ":arithmetic",
        ":pages",
    ],
)

okk_library(
    name = "usage_error",
    hdrs = ["usage_error.h"],
)

okk_library(
    name = "tasks",
    srcs = ["tasks.cc"],
    hdrs = ["tasks.h"],
    deps = [
        ":parallel",
        "//third_party:threads",
    ],
)

okk_test(
    name = "tasks_test",
    srcs = [
        "parallel_test.cc",
        "tasks_test.cc",
    ],
    deps = [
        ":parallel",
        ":tasks",
    ],
)

okk_library(
    name = "spares",
    hdrs = ["spares.h"],
)

okk_library(
    name = "encoding",
    srcs = ["encoding.cc"],
    hdrs = ["encoding.h"],
)

okk_test(
    name = "encoding_test",
    deps = [":encoding"],
)

okk_library(
    name = "csv",
    srcs = ["csv.cc"],
    hdrs = ["csv.h"],
    deps = [
        ":encoding",
        ":usage_error",
        "//third_party:csv",
        "//third_party:fmt",
    ],
)

okk_test(
    name = "csv_test",
    deps = [
        ":csv",
        ":usage_error",
        "//third_party:fmt",
    ],
)

okk_library(
    name = "free_memory",
    srcs = ["free_memory.cc"],
    hdrs = ["free_memory.h"],
)

okk_test(
    name = "free_memory_test",
    deps = [
        ":files",
        ":free_memory",
    ],
)

okk_library(
    name = "parallel",
    srcs = ["parallel.cc"],
    hdrs = ["parallel.h"],
    deps = [
        ":arithmetic",
        "//third_party:tbb",
        "//third_party:threads",
    ],
)

okk_unit()
