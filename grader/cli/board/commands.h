// The commands that work on a leaderboard. Each is defined in NAME_command.cc, or with its like.

#pragma once

#include <vector>

#include "grader/cli/command.h"

namespace okk {

Command CloseCommand();
Command FetchCommand();
Command LeaderboardCommand();
Command OrganiserCommand();
Command RejudgeCommand();
Command ServeCommand();
Command SubmitCommand();
Command TeamCommand();

// entrant_commands.cc
Command FinalCommand();
Command RegisterCommand();

// jury_commands.cc
Command AnnounceCommand();
Command ExtendCommand();
Command UnfreezeCommand();
Command VoidCommand();

// result_commands.cc
Command ArchiveCommand();
Command GradebookCommand();
Command LogCommand();
Command SourcesCommand();

// In the order of --help.
inline std::vector<Command> BoardCommands() {
  // clang-format off
  return {
      FetchCommand(),
      SubmitCommand(),
      LeaderboardCommand(),
      FinalCommand(),
      RegisterCommand(),
      ServeCommand(),
      TeamCommand(),
      OrganiserCommand(),
      AnnounceCommand(),
      ExtendCommand(),
      VoidCommand(),
      RejudgeCommand(),
      CloseCommand(),
      UnfreezeCommand(),
      GradebookCommand(),
      SourcesCommand(),
      ArchiveCommand(),
      LogCommand(),
  };
  // clang-format on
}

}  // namespace okk
