load("//tools/packaging:packages.bzl", "okk_packages")

exports_files(["setup.sh"])

okk_packages(
    name = "packages",
    deb = "okk-grader.deb",
    docs = glob([
        "*.md",
        "docs/**",
    ]),
    folders = {
        "//grader/bindings/bmlib:examples": "share/doc/okk-grader/examples",
        "//grader/bindings/bmlib:headers": "include/okk-bmlib",
        "//grader/bindings/bmlib:libbmlib.so": "lib/okk-bmlib/lib",
        "//grader/bindings/python:examples": "share/doc/okk-grader/examples",
        "//grader/bindings/python:okk/lib/libokk.so": "lib/python3/dist-packages/okk/lib",
        "//grader/bindings/python:sources": "lib/python3/dist-packages/okk",
        "//grader/leaderboard/service:nginx.conf": "share/doc/okk-grader/examples",
        "//grader/leaderboard/service:okk-contest.service": "share/doc/okk-grader/examples",
    },
    grader = "//grader",
    tarball = "okk-grader.tar.gz",
    visibility = ["//tools/packaging:__pkg__"],
    # pip wants the version in the name. The build fails unless it is that of `grader --version`.
    wheel = "okk-0.1.0-py3-none-linux_x86_64.whl",
)

# What the contest's site shows.
filegroup(
    name = "contestant_manual",
    srcs = glob([
        "docs/contestant/*.md",
        "docs/images/*",
    ]),
    visibility = ["//grader/leaderboard/site:__subpackages__"],
)
