// The grader as a C library, for bindings in other languages. It ships with the Python package of
// the same version, and promises nothing to any other.
//
// A request is a JSON object, so that a new option changes no signature. Arrays travel beside it,
// and are never encoded. Each call returns a JSON object, to be given to okk_release_reply. If the
// call failed, that has "error", which is "usage", "kernel", "memory" or "host", and "message".
//
// Any thread may make any call.

#pragma once

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {
#pragma GCC visibility push(default)

struct OkkModule;

void okk_release_reply(char* reply);

// {} gives {version, data_dir}.
char* okk_about(const char* request);

// {path, defines} gives a source: {main, files}.
char* okk_read_source(const char* request);

// {source, defines, device} gives {device, entries} and a module.
char* okk_compile(const char* request, OkkModule** module);
void okk_release_module(OkkModule* module);

// {entry, arguments, rules, allowance, profile} gives {result, text, warnings, dumps, profile}.
// An argument is
//   {bytes}, for fields that are packed already;
//   {role, kind, itemsize, shape}, for an array; or
//   {role, address}, for a buffer.
// `data` has a pointer for each argument. A kernel's mistake is in the result, and in `text`.
char* okk_launch(const char* request, const OkkModule* module, void* const* data);

// Buffers lie on the one chip that the process has of each device.
// {device, bytes} gives {address}. `contents` may be null.
char* okk_allocate(const char* request, const void* contents);
// These take {device, address}, and copy the whole buffer. Reading gives {written}: whether any
// byte ever was.
char* okk_write(const char* request, const void* contents);
char* okk_read(const char* request, void* contents);
char* okk_free(const char* request);

// {solutions: [{name, path or source}], options}, where the options are words of the command line.
// Grading gives what `grade --json` prints. Profiling gives {result, text, profile, seed, rules}.
char* okk_grade(const char* request);
char* okk_profile(const char* request);

#pragma GCC visibility pop
}
// NOLINTEND(readability-identifier-naming)
