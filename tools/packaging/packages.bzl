"""The rule that packs the grader and its bindings with everything that they need at run time."""

def _packages_impl(ctx):
    grader = ctx.attr.grader[DefaultInfo]
    program = ctx.executable.grader
    resources = [file for file in grader.default_runfiles.files.to_list() if file != program]
    places = [(program, "bin/okk-grader")]
    places += [(file, "lib/okk-grader/" + file.short_path) for file in resources]
    places += [(file, "share/doc/okk-grader/" + file.short_path) for file in ctx.files.docs]
    for target, folder in ctx.attr.folders.items():
        places += [(file, folder + "/" + file.basename) for file in target.files.to_list()]
    outputs = [ctx.outputs.tarball, ctx.outputs.deb, ctx.outputs.wheel]
    manifest = ctx.actions.declare_file(ctx.label.name + ".manifest")
    ctx.actions.write(manifest, "".join(["{}\t{}\n".format(file.path, to) for file, to in places]))
    ctx.actions.run(
        executable = ctx.file._script,
        arguments = [file.path for file in [manifest] + outputs],
        inputs = [manifest] + ctx.files._helpers + [file for file, _ in places],
        outputs = outputs,
        use_default_shell_env = True,
        mnemonic = "Package",
    )

okk_packages = rule(
    _packages_impl,
    attrs = {
        "deb": attr.output(mandatory = True),
        "docs": attr.label_list(allow_files = True),
        "folders": attr.label_keyed_string_dict(
            doc = "For each further target, the folder below the prefix that gets its files.",
            allow_files = True,
        ),
        # Built as users run it, and not a second time as a build tool.
        "grader": attr.label(mandatory = True, executable = True, cfg = "target"),
        "tarball": attr.output(mandatory = True),
        "wheel": attr.output(mandatory = True),
        "_helpers": attr.label(default = ":helpers"),
        "_script": attr.label(default = ":make_packages.sh", allow_single_file = True),
    },
)
