exports_files(
    ["exports.lds"],
    visibility = [":__subpackages__"],
)

exports_files(
    ["testdata/kernels.c"],
    visibility = ["//grader:front_ends"],
)
