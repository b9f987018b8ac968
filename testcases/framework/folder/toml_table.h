// Takes the keys of one table of problem.toml. Every refusal carries a line.

#pragma once

#include <toml++/toml.h>

#include <string>
#include <string_view>
#include <vector>

#include "base/usage_error.h"

namespace okk {

struct DefinitionError {
  toml::source_index line;
  std::string cause;
};

[[noreturn]] void RefuseNode(const toml::node& node, std::string cause);

// Adds the node's line to the error of a parser from elsewhere.
template <class Parse>
auto ParseNode(const toml::node& node, const Parse& parse) {
  try {
    return parse();
  } catch (const UsageError& error) {
    RefuseNode(node, error.what());
  }
}

class TomlTable {
 public:
  // `what` names it in messages, such as "a tensor". Any key but `keys` is refused.
  TomlTable(const toml::node& node, std::string what, const std::vector<std::string_view>& keys);

  const toml::node* Find(std::string_view key) const { return table_->get(key); }
  const toml::node& Need(std::string_view key) const;

  std::string Text(std::string_view key) const;
  std::string Text(std::string_view key, std::string_view otherwise) const;
  size_t Choice(std::string_view key, const std::vector<std::string_view>& choices) const;
  double Number(std::string_view key, double least, double most, double otherwise) const;
  int64_t Integer(std::string_view key, int64_t least, int64_t most, int64_t otherwise) const;
  const toml::array& List(std::string_view key, size_t least, size_t most) const;

 private:
  const toml::table* table_;
  std::string what_;
};

}  // namespace okk
