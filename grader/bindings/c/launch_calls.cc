// The calls for modules, launches and buffers.

#include <fmt/format.h>

#include <algorithm>

#include "base/usage_error.h"
#include "grader/bindings/c/c_api.h"
#include "grader/bindings/c/chips.h"
#include "grader/bindings/c/reply.h"
#include "grader/launch/launch.h"
#include "grader/profile/record.h"

struct OkkModule {
  okk::Source source;
  okk::KernelModule compiled;
  std::vector<std::string> defines;
};

namespace okk::bindings {
namespace {

Role RoleOf(const Json& argument) {
  const std::map<std::string, Role> roles{{"in", Role::kInput},
                                          {"out", Role::kOutput},
                                          {"inout", Role::kInputOutput},
                                          {"workspace", Role::kWorkspace}};
  return roles.at(argument.at("role"));
}

HostTensor HostTensorOf(const Json& argument, const std::string& name, std::byte* data) {
  const std::string kind = argument.at("kind");
  const NpyType type{kind.at(0), argument.at("itemsize")};
  HostTensor tensor{{name, RoleOf(argument), argument.at("shape"), type.element_type().value()}};
  const std::span bytes(data, tensor.spec.bytes());
  if (HoldsInput(tensor.spec.role)) tensor.input = bytes;
  if (HoldsResult(tensor.spec.role)) tensor.output = bytes;
  return tensor;
}

std::vector<LaunchArgument> ArgumentsOf(const Json& list, void* const* data,
                                        const LockedChip* chip) {
  std::vector<LaunchArgument> arguments;
  for (const Json& argument : list) {
    const std::string name = fmt::format("argument {}", arguments.size() + 1);
    auto* const bytes = static_cast<std::byte*>(data[arguments.size()]);
    if (argument.contains("bytes")) {
      arguments.emplace_back(ScalarArgument{{bytes, bytes + argument["bytes"].get<size_t>()}});
    } else if (argument.contains("address")) {
      Buffer& buffer = chip->BufferAt(argument["address"]);
      buffer.role = RoleOf(argument);
      buffer.name = name;
      arguments.emplace_back(DeviceBuffer{buffer.address, buffer.bytes});
    } else {
      arguments.emplace_back(HostTensorOf(argument, name, bytes));
    }
  }
  return arguments;
}

Launched LaunchOnAChip(const KernelFunction& function, const Json& request, void* const* data) {
  const Json& list = request.at("arguments");
  LaunchOptions options = {.rules = ParseRules(request.at("rules").get<std::string>()),
                           .record_timeline = request.at("profile")};
  if (!request.at("allowance").is_null()) options.allowance = request["allowance"].get<int64_t>();
  if (std::ranges::none_of(list, [](const Json& one) { return one.contains("address"); })) {
    return LaunchOnSpareChip(function, ArgumentsOf(list, data, nullptr), options);
  }
  const LockedChip chip(function.device->name());
  // A buffer that is no argument stays readable, as its address may lie in another. But a stray
  // write to it is a mistake.
  for (Buffer& buffer : chip.context().memory().buffers()) {
    buffer.role = Role::kInput;
    buffer.name = "no argument";
  }
  return Launch(chip.context(), function, ArgumentsOf(list, data, &chip), options);
}

// As text, because JSON has no NaN or infinity.
Json DumpJson(const TensorDump& dump) {
  Json masked = Json::array();
  for (const TensorDump::State state : dump.states) {
    masked.push_back(state != TensorDump::State::kWritten);
  }
  return {{"name", dump.name},
          {"place", dump.place},
          {"type", dump.type},
          {"shape", dump.shape},
          {"values", fmt::format("{}", fmt::join(dump.values, " "))},
          {"masked", std::move(masked)}};
}

Json LaunchReply(const Json& request, const OkkModule& module, void* const* data) {
  const KernelFunction function = module.compiled.Find(OptionalText(request, "entry"));
  Launched launched = LaunchOnAChip(function, request, data);
  Json dumps = Json::array();
  for (const TensorDump& dump : launched.run.dumps) dumps.push_back(DumpJson(dump));
  Json reply = request.at("profile")
                   ? ProfiledOutcome(RecordLaunch(function, std::move(launched)), module.source,
                                     {.rules = ParseRules(request.at("rules").get<std::string>()),
                                      .defines = module.defines})
                   : Outcome(launched.result);
  reply["dumps"] = std::move(dumps);
  return reply;
}

Json WithBuffer(const Json& request, const std::function<void(Context&, const Buffer&)>& use) {
  const LockedChip chip(request.at("device"));
  const Buffer& buffer = chip.BufferAt(request.at("address"));
  Json reply = {{"written", !buffer.written.none()}};
  use(chip.context(), buffer);
  return reply;
}

void WriteWhole(Context& context, const Buffer& buffer, const void* contents) {
  context.CopyIn(buffer.address,
                 {static_cast<const std::byte*>(contents), static_cast<size_t>(buffer.bytes)});
}

}  // namespace
}  // namespace okk::bindings

using okk::Buffer;
using okk::Context;
using okk::Json;
using okk::bindings::Reply;
using okk::bindings::WithBuffer;

// NOLINTBEGIN(readability-identifier-naming)

char* okk_read_source(const char* request) {
  return Reply(request, [](const Json& asked) -> Json {
    const okk::Source source =
        okk::ReadSource(asked.at("path").get<std::string>(), asked.at("defines"));
    return {{"main", source.main}, {"files", source.files}};
  });
}

char* okk_compile(const char* request, OkkModule** module) {
  return Reply(request, [&](const Json& asked) -> Json {
    const okk::Source source = okk::bindings::SourceOf(asked.at("source"));
    const okk::KernelModule compiled = okk::CompileModule(
        {source.main, source},
        {.device = okk::bindings::OptionalText(asked, "device"), .defines = asked.at("defines")});
    Json reply = {{"device", compiled.device->name()}};
    for (const auto& entry : compiled.program.entries()) reply["entries"].push_back(entry.first);
    *module = new OkkModule{source, compiled, asked.at("defines")};
    return reply;
  });
}

void okk_release_module(OkkModule* module) { delete module; }

char* okk_launch(const char* request, const OkkModule* module, void* const* data) {
  return Reply(request,
               [&](const Json& asked) { return okk::bindings::LaunchReply(asked, *module, data); });
}

char* okk_allocate(const char* request, const void* contents) {
  return Reply(request, [&](const Json& asked) -> Json {
    const okk::bindings::LockedChip chip(asked.at("device"));
    const Buffer& buffer = chip.BufferAt(chip.context().Allocate({{"", asked.at("bytes")}})[0]);
    if (contents) {
      okk::bindings::WriteWhole(chip.context(), buffer, contents);
    } else {
      // As in an output of the host's. It also hides what a freed buffer held.
      std::ranges::fill(chip.context().memory().Contents(buffer), std::byte{0xFF});
    }
    return {{"address", buffer.address}};
  });
}

char* okk_write(const char* request, const void* contents) {
  return Reply(request, [&](const Json& asked) {
    return WithBuffer(asked, [&](Context& context, const Buffer& buffer) {
      okk::bindings::WriteWhole(context, buffer, contents);
    });
  });
}

char* okk_read(const char* request, void* contents) {
  return Reply(request, [&](const Json& asked) {
    return WithBuffer(asked, [&](Context& context, const Buffer& buffer) {
      std::ranges::copy(context.memory().Contents(buffer), static_cast<std::byte*>(contents));
    });
  });
}

char* okk_free(const char* request) {
  return Reply(request, [](const Json& asked) {
    return WithBuffer(asked,
                      [](Context& context, const Buffer& buffer) { context.Free(buffer.address); });
  });
}

// NOLINTEND(readability-identifier-naming)
