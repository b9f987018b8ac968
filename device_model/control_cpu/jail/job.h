// A command to run on some files, confined and limited, and what came of it. The jail is a process
// of its own so that it can kill the command and remove the files however the grader ends.

#pragma once

#include <map>
#include <string>
#include <vector>

#include "device_model/control_cpu/process/channel.h"

namespace okk {

struct JailJob {
  std::string folder;                        // The jail creates it, and removes it.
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
    kFailed,  // It exited with a status of its own.
    kTimedOut,
    kUnconfined,  // The command did not run. The messages say why.
    kBroken,      // The jail failed, or the command was killed or could not start. Likewise.
  };
  Outcome outcome = Outcome::kBroken;
  std::string messages;      // The start of what the command and its children printed.
  std::string own_messages;  // The same without the children.
  std::string lack_of_room;  // If it blames the disk: why the largest files do not fit there.
  std::string product;       // Empty if a failed command left none.

  // Whether it failed with a complaint about a full disk, which its input may have forged.
  bool BlamesTheDisk() const;
};

void Send(Channel& channel, const JailJob& job);
void Send(Channel& channel, const JailResult& result);
JailJob ReceiveJailJob(Channel& channel);
JailResult ReceiveJailResult(Channel& channel);

}  // namespace okk
