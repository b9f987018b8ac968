"""Rules for workspaces that depend on this one."""

def _quoted(word):
    return "'" + word.replace("'", "'\\''") + "'"

def _solution_test_impl(ctx):
    words = [ctx.executable._grader.short_path, "grade", ctx.file.src.short_path]
    words += ["--rules", ctx.attr.rules, "--seed", ctx.attr.seed, "--jobs", "1"]
    optional = [("--case", ctx.attr.cases), ("--device", ctx.attr.device)]
    optional += [("--shape", shape) for shape in ctx.attr.shapes]
    optional += [("--define", define) for define in ctx.attr.defines]
    definitions = [file for file in ctx.files.problem if file.basename == "problem.toml"]
    if ctx.files.problem and len(definitions) != 1:
        fail("problem must list the files of one folder, with its problem.toml")
    optional += [("--problem", "./" + file.short_path[:-len(file.basename)]) for file in definitions]
    optional.append(("--max-cycles", ctx.attr.max_cycles))
    for option, value in optional:
        if value:
            words += [option, str(value)]
    script = ctx.actions.declare_file(ctx.label.name + ".sh")
    command = " ".join([_quoted(word) for word in words])
    ctx.actions.write(script, '#!/bin/sh\nexec {} "$@"\n'.format(command), is_executable = True)
    runfiles = ctx.runfiles(files = [ctx.file.src] + ctx.files.hdrs + ctx.files.problem)
    return DefaultInfo(
        executable = script,
        runfiles = runfiles.merge(ctx.attr._grader[DefaultInfo].default_runfiles),
    )

okk_solution_test = rule(
    _solution_test_impl,
    doc = "Grades a kernel. It passes if every case does.",
    test = True,
    attrs = {
        "cases": attr.string(doc = 'Such as "0,3-5". With no cases or shapes, all cases run.'),
        "defines": attr.string_list(doc = "MACRO=VALUE"),
        "device": attr.string(doc = "The problem's first device, unless this names another."),
        "hdrs": attr.label_list(doc = "Quoted includes, next to src.", allow_files = True),
        "max_cycles": attr.int(doc = "The budget of each case, in simulated cycles."),
        "problem": attr.label_list(doc = "The files of a problem's folder.", allow_files = True),
        "rules": attr.string(default = "strict", values = ["strict", "2022"]),
        "seed": attr.string(doc = "Fixed, so that a cached result stays true.", default = "1"),
        "shapes": attr.string_list(doc = 'Such as "64x128x32".'),
        "src": attr.label(mandatory = True, allow_single_file = [".c"]),
        "_grader": attr.label(default = "//grader", executable = True, cfg = "target"),
    },
)
