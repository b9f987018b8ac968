#include "device_model/control_cpu/jail/job.h"

#include <cerrno>
#include <cstring>

namespace okk {
namespace {

void WriteTexts(Channel& channel, const std::vector<std::string>& texts) {
  channel.Write(texts.size());
  for (const std::string& text : texts) channel.WriteList(text);
}

std::vector<std::string> ReadTexts(Channel& channel) {
  std::vector<std::string> texts(channel.Read<size_t>());
  for (std::string& text : texts) text = channel.ReadList<std::string>();
  return texts;
}

}  // namespace

bool JailResult::BlamesTheDisk() const {
  const auto says = [&](int error) {
    return messages.find(strerrordesc_np(error)) != messages.npos;
  };
  return outcome == Outcome::kFailed && (says(ENOSPC) || says(EDQUOT));
}

void Send(Channel& channel, const JailJob& job) {
  channel.WriteList(job.folder);
  channel.Write(job.files.size());
  for (const auto& [path, contents] : job.files) {
    channel.WriteList(path);
    channel.WriteList(contents);
  }
  channel.WriteList(job.working_directory);
  channel.WriteList(job.product);
  WriteTexts(channel, job.command);
  WriteTexts(channel, job.readable);
  channel.Write(job.require_confinement);
  channel.Flush();
}

JailJob ReceiveJailJob(Channel& channel) {
  JailJob job{channel.ReadList<std::string>()};
  for (auto count = channel.Read<size_t>(); count > 0; --count) {
    std::string& contents = job.files[channel.ReadList<std::string>()];
    contents = channel.ReadList<std::string>();
  }
  job.working_directory = channel.ReadList<std::string>();
  job.product = channel.ReadList<std::string>();
  job.command = ReadTexts(channel);
  job.readable = ReadTexts(channel);
  job.require_confinement = channel.Read<bool>();
  return job;
}

void Send(Channel& channel, const JailResult& result) {
  channel.Write(result.outcome);
  channel.WriteList(result.messages);
  channel.WriteList(result.own_messages);
  channel.WriteList(result.lack_of_room);
  channel.WriteList(result.product);
  channel.Flush();
}

JailResult ReceiveJailResult(Channel& channel) {
  return {channel.Read<JailResult::Outcome>(), channel.ReadList<std::string>(),
          channel.ReadList<std::string>(), channel.ReadList<std::string>(),
          channel.ReadList<std::string>()};
}

}  // namespace okk
