"""A shared library, and an unrelated program that loads it."""

load("//third_party:cc.bzl", "okk_binary")

package(default_visibility = ["//base:__pkg__"])

okk_binary(
    name = "libreader.so",
    testonly = True,
    srcs = ["reader.cc"],
    data = ["resource.txt"],
    linkshared = True,
    deps = ["//base:files"],
)

okk_binary(
    name = "stranger",
    testonly = True,
    srcs = ["stranger.cc"],
)
