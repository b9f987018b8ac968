#include "testcases/framework/folder/definition.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cfloat>
#include <cmath>
#include <map>
#include <set>

#include "device_model/devices.h"
#include "testcases/framework/folder/toml_table.h"
#include "testcases/framework/shape_text.h"

namespace okk {
namespace {

constexpr size_t kMostItems = 32;
constexpr size_t kMostSides = 8;

// Sets min, max and preset.
void ReadArgumentLimits(const TomlTable& table, ShapeField& field) {
  const auto word = [&](std::string_view key, double otherwise) {
    if (field.is_float)
      return std::bit_cast<int32_t>(
          static_cast<float>(table.Number(key, -FLT_MAX, FLT_MAX, otherwise)));
    return static_cast<int32_t>(
        table.Integer(key, INT32_MIN, INT32_MAX, static_cast<int64_t>(otherwise)));
  };
  field.min = word("min", field.is_float ? -FLT_MAX : INT32_MIN);
  field.max = word("max", field.is_float ? FLT_MAX : double{INT32_MAX});
  if (table.Find("default")) field.preset = word("default", 0);
  if (field.Number(field.min) > field.Number(field.max))
    RefuseNode(table.Need("max"), "max is less than min");
  if (field.letters.empty()) return;
  if (field.is_float || field.letters != LowerCase(field.letters))
    RefuseNode(table.Need("letters"), "letters are in lower case, and stand for an int32");
  field.min = 0;
  field.max = static_cast<int32_t>(field.letters.size()) - 1;
}

class DefinitionReader {
 public:
  Definition Read(const toml::table& root) && {
    const TomlTable table(root, "a problem",
                          {"title", "example", "arguments", "tensors", "difficulty", "devices",
                           "derived", "requires", "work", "sums", "limits"});
    read_.title = table.Text("title");
    read_.difficulty = static_cast<int>(table.Integer("difficulty", 1, 10, read_.difficulty));
    if (table.Find("devices")) ReadDevices(table.List("devices", 1, kMostItems));
    for (const toml::node& node : table.List("arguments", 1, kMostItems)) ReadArgument(node);
    // Only arguments can be mistaken for a setting.
    for (const ShapeField& field : read_.notation.fields) names_.erase(LowerCase(field.setting));
    ReadExample(table);
    if (const toml::node* node = table.Find("derived")) ReadDerived(*node);
    if (table.Find("requires")) {
      for (const toml::node& node : table.List("requires", 0, kMostItems)) ReadRequirement(node);
    }
    for (const toml::node& node : table.List("tensors", 1, kMostItems)) ReadTensor(node);
    if (std::ranges::none_of(read_.tensors, [](auto& rule) { return HoldsResult(rule.spec.role); }))
      RefuseNode(table.Need("tensors"), "no tensor has the role output or both");
    if (const toml::node* node = table.Find("work")) ReadWork(*node);
    if (const toml::node* node = table.Find("sums")) ReadSums(*node);
    if (const toml::node* node = table.Find("limits")) ReadLimits(*node);
    return std::move(read_);
  }

 private:
  // Shapes and cases.csv are read in any letter case.
  std::string NewName(const toml::node& node, std::string name) {
    if (!IsIdentifier(name))
      RefuseNode(node, fmt::format("the name '{}' must be one that C and Python accept", name));
    if (!names_.insert(LowerCase(name)).second)
      RefuseNode(node, fmt::format("the name {} is taken, in this letter case or another", name));
    return name;
  }

  Expression ReadExpression(const toml::node& node) const {
    if (node.is_integer()) return Expression(node.as_integer()->get());
    if (!node.is_string())
      RefuseNode(node, "a whole number, or an expression in quotes, must stand here");
    return ParseNode(node, [&] { return Expression(node.as_string()->get(), read_.integers); });
  }

  void ReadDevices(const toml::array& list) {
    read_.devices.clear();
    for (const toml::node& node : list) {
      const std::string name = LowerCase(node.value_or(std::string()));
      const auto headers = [&](const std::string& device) {
        return ParseNode(node, [&] { return MakeDevice(device)->compile_target(); });
      };
      read_.devices.push_back(name);
      if (headers(name) != headers(read_.devices.front()))
        RefuseNode(node, fmt::format("no kernel compiles for both {} and {}", read_.devices.front(),
                                     name));
    }
  }

  void ReadArgument(const toml::node& node) {
    const TomlTable table(
        node, "an argument",
        {"name", "type", "min", "max", "default", "setting", "length_of", "letters"});
    ShapeField field{.name = NewName(node, table.Text("name")),
                     .is_float = table.Choice("type", {"int32", "float32"}) == 1,
                     .setting = table.Text("length_of", table.Text("setting", "")),
                     .counts_setting = table.Find("length_of") != nullptr,
                     .letters = table.Text("letters", "")};
    ReadArgumentLimits(table, field);
    std::vector<ShapeField>& fields = read_.notation.fields;
    if (!field.setting.empty() && (fields.empty() || fields.back().setting != field.setting)) {
      if (field.counts_setting) RefuseNode(node, "length_of must follow its setting's arguments");
      NewName(node, field.setting);
    }
    if (!field.is_float) read_.integers.push_back(field.name);
    fields.push_back(std::move(field));
  }

  void ReadExample(const TomlTable& table) {
    read_.example = table.Text("example");
    read_.example_line = static_cast<int>(table.Need("example").source().begin.line);
    const std::vector<ShapeField>& fields = read_.notation.fields;
    const auto named = std::ranges::find_if(fields, [](const ShapeField& field) {
      return field.is_float || !field.setting.empty() || !field.letters.empty();
    });
    read_.notation.sizes = std::min<size_t>(CountSizes(read_.example), named - fields.begin());
  }

  void ReadDerived(const toml::node& node) {
    if (!node.is_table() || node.as_table()->size() > kMostItems)
      RefuseNode(node,
                 fmt::format("derived must be a table of at most {} expressions", kMostItems));
    std::map<toml::source_position, std::pair<std::string, const toml::node*>> as_written;
    for (const auto& [name, value] : *node.as_table())
      as_written[value.source().begin] = {std::string(name.str()), &value};
    for (const auto& [position, item] : as_written) {
      read_.derived.push_back(ReadExpression(*item.second));
      read_.integers.push_back(NewName(*item.second, item.first));
    }
  }

  void ReadRequirement(const toml::node& node) {
    const TomlTable table(node, "a requirement", {"that", "message"});
    const Expression holds = ReadExpression(table.Need("that"));
    read_.requirements.push_back({holds, table.Text("message", "it needs " + holds.text())});
  }

  void ReadTensor(const toml::node& node) {
    const TomlTable table(node, "a tensor", {"name", "role", "type", "shape", "range"});
    std::vector<std::string_view> types;
    types.reserve(kElementTypes.size());
    for (const ElementType type : kElementTypes) types.push_back(ElementTypeName(type));
    TensorRule rule{{
        .name = NewName(node, table.Text("name")),
        .role = static_cast<Role>(table.Choice("role", {kRoleNames.begin(), kRoleNames.end()})),
        .type = kElementTypes[table.Choice("type", types)],
    }};
    for (const toml::node& side : table.List("shape", 1, kMostSides))
      rule.sides.push_back(ReadExpression(side));
    if (!IsFloat(rule.spec.type)) rule.spec.range = ValuesOf(rule.spec.type);
    if (table.Find("range")) ReadRange(table.List("range", 2, 2), rule);
    read_.tensors.push_back(std::move(rule));
  }

  void ReadRange(const toml::array& ends, TensorRule& rule) const {
    if (!HoldsInput(rule.spec.role)) RefuseNode(ends, "only an input has a range");
    if (!IsFloat(rule.spec.type)) {
      for (const toml::node& end : ends) rule.integer_range.push_back(ReadExpression(end));
      return;
    }
    const auto& [low, high] =
        rule.spec.range = {ends[0].value_or(NAN * 1.0), ends[1].value_or(NAN * 1.0)};
    const double most = std::min(ValuesOf(rule.spec.type).high, FLT_MAX / 2.0);
    if (!(-most <= low && low <= high && high <= most))
      RefuseNode(ends,
                 fmt::format("range must be two rising numbers from {:g} to {:g}", -most, most));
  }

  void ReadWork(const toml::node& node) {
    const TomlTable table(node, "work", {"bytes", "macs"});
    if (table.Find("bytes")) read_.bytes = ReadExpression(table.Need("bytes"));
    if (table.Find("macs")) read_.macs = ReadExpression(table.Need("macs"));
  }

  void ReadSums(const toml::node& node) {
    const TomlTable table(node, "sums", {"terms", "rows", "columns"});
    read_.sums = {ReadExpression(table.Need("terms")), ReadExpression(table.Need("rows")),
                  ReadExpression(table.Need("columns"))};
  }

  void ReadLimits(const toml::node& node) {
    const TomlTable table(
        node, "limits",
        {"macs", "reference_seconds", "work_per_byte", "work_per_row", "work_per_mac"});
    read_.max_macs = table.Integer("macs", 0, 1'000'000'000'000, read_.max_macs);
    read_.reference_seconds = static_cast<int>(
        table.Integer("reference_seconds", 1, kMaxReferenceSeconds, read_.reference_seconds));
    AllowanceRates& rates = read_.allowance;
    rates = {table.Number("work_per_byte", 0, 1e3, rates.per_byte),
             table.Number("work_per_row", 0, 1e5, rates.per_row),
             table.Number("work_per_mac", 0, 1e2, rates.per_mac)};
  }

  Definition read_;
  std::set<std::string> names_ = {"case", "note", "silicon_record_us"};
};

}  // namespace

Definition ReadDefinition(const ProblemFolder& folder) {
  const auto located = [&](toml::source_index line, std::string_view cause) {
    return UsageError(fmt::format("{}:{}: {}", folder.PathOf(kDefinitionFile), line, cause));
  };
  try {
    return DefinitionReader().Read(toml::parse(folder.Text(kDefinitionFile)));
  } catch (const toml::parse_error& error) {
    throw located(error.source().begin.line, error.description());
  } catch (const DefinitionError& error) {
    throw located(error.line, error.cause);
  }
}

}  // namespace okk
