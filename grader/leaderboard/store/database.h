// One SQLite connection, for one thread. Values reach SQL only as bound parameters.
//
// The file keeps SQLite's rollback journal. A write-ahead log would let readers and the writer
// overlap, but fails on network home directories and needs free space even to read.

#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/usage_error.h"

struct sqlite3;
struct sqlite3_stmt;

namespace okk {

// The file is locked, damaged, unwritable or not ours. The message names it and the remedy.
class DatabaseError : public UsageError {
 public:
  using UsageError::UsageError;
};

class Statement {
 public:
  Statement(sqlite3* connection, std::string_view sql);

  // Starts over with these parameters.
  template <class... Values>
  Statement& With(const Values&... values) {
    Reset();
    [[maybe_unused]] int index = 0;
    (Bind(++index, values), ...);
    return *this;
  }

  // Moves to the next row, or runs a statement that has none. False at the end.
  bool Step();

  // The first value of each row that is left.
  std::vector<int64_t> Integers();

  int64_t Integer(int column) const;
  double Real(int column) const;
  std::string Text(int column) const;
  bool IsNull(int column) const;
  std::optional<int64_t> OptionalInteger(int column) const;

 private:
  void Reset();
  void Bind(int index, int64_t value);
  void Bind(int index, int value) { Bind(index, int64_t{value}); }
  void Bind(int index, double value);
  void Bind(int index, std::string_view bytes);
  // A parameter that is not bound is NULL.
  void Bind(int index, const std::optional<int64_t>& value);
  void Bind(int index, const std::optional<double>& value);
  void Bind(int index, const std::optional<std::string>& value);
  void Bind(int index, const std::string& bytes) { Bind(index, std::string_view(bytes)); }

  std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> statement_;
};

class Database {
 public:
  // How long to wait for another process to release the file.
  static constexpr std::chrono::milliseconds kPatience{15'000};

  // Creates a missing file, readable by its owner alone.
  explicit Database(const std::string& path, std::chrono::milliseconds patience = kPatience);

  const std::string& path() const { return path_; }

  template <class... Values>
  Statement Query(std::string_view sql, const Values&... values) {
    Statement statement(connection_.get(), sql);
    statement.With(values...);
    return statement;
  }

  // Runs a statement to its end. Returns the first value of its first row, if it has one.
  template <class... Values>
  std::optional<int64_t> Run(std::string_view sql, const Values&... values) {
    return Finish(Query(sql, values...));
  }

  void RunScript(std::string_view sql);

  // Reads the whole file, and throws if any of it is damaged.
  void CheckIntegrity();

 private:
  friend class Transaction;
  static std::optional<int64_t> Finish(Statement statement);

  std::string path_;
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_;
};

// Rolls back unless committed. One that starts inside another is simply a part of it.
class Transaction {
 public:
  enum Kind { kRead, kWrite };

  Transaction(Database& database, Kind kind);
  Transaction(const Transaction&) = delete;
  Transaction& operator=(const Transaction&) = delete;
  ~Transaction();

  // When the outermost one returns, the change is on the disk.
  void Commit();

 private:
  Database& database_;
  bool outermost_;
};

}  // namespace okk
