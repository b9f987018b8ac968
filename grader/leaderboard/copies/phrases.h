// A source as overlapping phrases of tokens, each hashed so that a disguise leaves it the same.
// Comments, layout, braces, numbers and the choice of integer type are ignored. A name counts only
// by where else in the phrase it stands, so renaming changes nothing, and moving code changes only
// the phrases at its ends.

#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "device_model/control_cpu/source/source.h"

namespace okk {

struct Phrase {
  uint64_t hash = 0;
  const std::string* file = nullptr;  // A key of the source's files.
  int first_line = 0;
  int last_line = 0;
};

// One starts at each token.
std::vector<Phrase> PhrasesOf(const Source& source);

struct Excerpt {
  std::string file;
  int first_line = 0;
  std::vector<std::string> lines;
};

struct Passage {
  Excerpt left;
  Excerpt right;
};

// The longest stretches that two sources share, of the phrases that `is_telling` picks.
std::vector<Passage> SharedPassages(const Source& left, const Source& right,
                                    const std::function<bool(uint64_t hash)>& is_telling);

}  // namespace okk
