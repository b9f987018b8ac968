#include "testcases/framework/folder/toml_table.h"

#include <fmt/format.h>

#include <algorithm>

namespace okk {

void RefuseNode(const toml::node& node, std::string cause) {
  throw DefinitionError{node.source().begin.line, std::move(cause)};
}

TomlTable::TomlTable(const toml::node& node, std::string what,
                     const std::vector<std::string_view>& keys)
    : table_(node.as_table()), what_(std::move(what)) {
  if (!table_)
    RefuseNode(node, fmt::format("{} must be a table of {}", what_, fmt::join(keys, ", ")));
  for (const auto& [key, value] : *table_) {
    if (std::ranges::count(keys, key.str()) > 0) continue;
    RefuseNode(value, fmt::format("{} takes {}, not {}", what_, fmt::join(keys, ", "), key.str()));
  }
}

const toml::node& TomlTable::Need(std::string_view key) const {
  if (!Find(key)) RefuseNode(*table_, fmt::format("{} needs the key {}", what_, key));
  return *Find(key);
}

std::string TomlTable::Text(std::string_view key) const {
  const toml::node& node = Need(key);
  if (!node.is_string()) RefuseNode(node, fmt::format("{} must be in quotes", key));
  return node.as_string()->get();
}

std::string TomlTable::Text(std::string_view key, std::string_view otherwise) const {
  return Find(key) ? Text(key) : std::string(otherwise);
}

size_t TomlTable::Choice(std::string_view key, const std::vector<std::string_view>& choices) const {
  const std::string text = Text(key);
  const auto choice = std::ranges::find(choices, text);
  if (choice != choices.end()) return choice - choices.begin();
  RefuseNode(Need(key),
             fmt::format("{} must be one of {}, not '{}'", key, fmt::join(choices, ", "), text));
}

double TomlTable::Number(std::string_view key, double least, double most, double otherwise) const {
  if (!Find(key)) return otherwise;
  const std::optional<double> value = Need(key).value<double>();
  if (value && *value >= least && *value <= most) return *value;
  RefuseNode(Need(key), fmt::format("{} must be a number from {:g} to {:g}", key, least, most));
}

int64_t TomlTable::Integer(std::string_view key, int64_t least, int64_t most,
                           int64_t otherwise) const {
  if (!Find(key)) return otherwise;
  const std::optional<int64_t> value = Need(key).value_exact<int64_t>();
  if (value && *value >= least && *value <= most) return *value;
  RefuseNode(Need(key), fmt::format("{} must be a whole number from {} to {}", key, least, most));
}

const toml::array& TomlTable::List(std::string_view key, size_t least, size_t most) const {
  const toml::array* list = Need(key).as_array();
  if (list && list->size() >= least && list->size() <= most) return *list;
  RefuseNode(Need(key), least == most
                            ? fmt::format("{} must be a list of {} items", key, least)
                            : fmt::format("{} must be a list of {} to {} items", key, least, most));
}

}  // namespace okk
