#include "device_model/control_cpu/calls/behaviour.h"

#include <boost/container_hash/hash.hpp>

namespace okk {

uint64_t ExtendBehaviour(uint64_t hash, const CallLayout& layout, const Call& call) {
  boost::hash_combine(hash, call.index);
  const uint32_t* word = call.words.data();
  for (const ParameterLayout& parameter : layout.parameters) {
    int words = parameter.kind == ParameterLayout::Kind::kDoubleWord ? 2 : 1;
    if (parameter.kind == ParameterLayout::Kind::kPointer) {
      ++word;  // Where a struct lies on the stack is no part of the behaviour.
      words = parameter.pointee_words;
    }
    boost::hash_range(hash, word, word + words);
    word += words;
  }
  return hash;
}

}  // namespace okk
