// A command to run on some files, confined and limited, and what came of it. The jail is a process
// of its own so that it can kill the command and remove the files however the grader ends.

#pragma once

#include <map>
#include <string>
#include <vector>

#include "device_model/control_cpu/process/channel.h"

namespace okk {

struct JailJob {
  std::string temporary_root;                // The jail makes its folder in here.
  std::map<std::string, std::string> files;  // By path in that folder.
  std::string working_directory;             // Likewise.
  std::string product;                       // Likewise: the file to send back.
  std::vector<std::string> command;          // It starts with an absolute path.
  std::vector<std::string> readable;         // What it may read outside the folder.
  bool require_confinement = false;
};

struct JailResult {
  enum class Outcome {
    kSucceeded,
    kFailed,
    kTimedOut,
    kUnconfined,  // The command did not run. The messages say why.
    kBroken,      // The jail itself failed. Likewise.
  };
  Outcome outcome = Outcome::kBroken;
  std::string messages;  // The start of what the command printed.
  std::string product;
};

void Send(Channel& channel, const JailJob& job);
void Send(Channel& channel, const JailResult& result);
JailJob ReceiveJailJob(Channel& channel);
JailResult ReceiveJailResult(Channel& channel);

}  // namespace okk
