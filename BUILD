load("//tools/packaging:packages.bzl", "okk_packages")

exports_files(["setup.sh"])

okk_packages(
    name = "packages",
    deb = "okk-grader.deb",
    docs = glob([
        "*.md",
        "docs/**",
    ]),
    grader = "//grader",
    tarball = "okk-grader.tar.gz",
    visibility = ["//tools/packaging:__pkg__"],
)
