"""The rule for the bindings' shared libraries."""

load("//third_party:cc.bzl", "okk_binary")

def okk_shared_library(name, **kwargs):
    """All of `deps` in one file, which shows only the names in exports.lds."""
    exports = "//grader/bindings:exports.lds"
    okk_binary(
        name = name,
        additional_linker_inputs = [exports],
        linkopts = [
            "-Wl,--version-script=$(location {})".format(exports),
            "-Wl,-soname," + name.split("/")[-1],
        ],
        linkshared = True,
        **kwargs
    )
