#include "device_model/control_cpu/calls/behaviour.h"

#include <xxhash.h>

namespace okk {

uint64_t ExtendBehaviour(uint64_t hash, const CallLayout& layout, const Call& call) {
  // The name, because the index changes when a device gains a call.
  hash = XXH3_64bits_withSeed(layout.name.data(), layout.name.size(), hash);
  const uint32_t* word = call.words.data();
  for (const ParameterLayout& parameter : layout.parameters) {
    int words = parameter.kind == ParameterLayout::Kind::kDoubleWord ? 2 : 1;
    if (parameter.kind == ParameterLayout::Kind::kPointer) {
      ++word;  // Where a struct lies on the stack is no part of the behaviour.
      words = parameter.pointee_words;
    }
    hash = XXH3_64bits_withSeed(word, words * sizeof *word, hash);
    word += words;
  }
  return hash;
}

}  // namespace okk
