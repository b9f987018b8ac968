"""A shell script as a test. Bazel 4 and Bazel 9 share no way to load sh_test."""

def _script_test_impl(ctx):
    script = ctx.actions.declare_file(ctx.label.name)
    ctx.actions.symlink(output = script, target_file = ctx.file.src, is_executable = True)
    runfiles = ctx.runfiles(files = ctx.files.data)
    for target in ctx.attr.data:
        runfiles = runfiles.merge(target[DefaultInfo].default_runfiles)
    return DefaultInfo(executable = script, runfiles = runfiles)

script_test = rule(
    _script_test_impl,
    test = True,
    attrs = {
        "data": attr.label_list(allow_files = True),
        "src": attr.label(mandatory = True, allow_single_file = True),
    },
)
