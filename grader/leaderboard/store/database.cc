#include "grader/leaderboard/store/database.h"

#include <fmt/core.h>
#include <sqlite3.h>
#include <sys/stat.h>

#include <cerrno>
#include <cstring>

namespace okk {
namespace {

constexpr std::string_view kDamaged =
    "is damaged, or is not a leaderboard; check the path, or restore a backup";

[[noreturn]] void ThrowDatabaseError(sqlite3* connection) {
  const std::string_view path = sqlite3_db_filename(connection, "main");
  const auto error = [&](std::string_view cause) {
    return DatabaseError(fmt::format("{} {} ({})", path, cause, sqlite3_errmsg(connection)));
  };
  switch (sqlite3_errcode(connection)) {
    case SQLITE_BUSY:
      throw error("is locked by another process; try again when that has finished");
    case SQLITE_FULL:
      throw error("cannot grow because the disk is full; free some space and try again");
    case SQLITE_IOERR:
      throw error("cannot be read or written; the disk may be full, over quota or failing");
    case SQLITE_CANTOPEN:
    case SQLITE_READONLY:
      throw error("cannot be changed; it and its folder must be writable and have free space");
    case SQLITE_CORRUPT:
    case SQLITE_NOTADB:
      throw error(kDamaged);
    default:
      throw std::runtime_error(fmt::format("{}: {}", path, sqlite3_errmsg(connection)));
  }
}

void CheckStatus(sqlite3* connection, int status) {
  if (status != SQLITE_OK) ThrowDatabaseError(connection);
}

}  // namespace

Statement::Statement(sqlite3* connection, std::string_view sql)
    : statement_(nullptr, sqlite3_finalize) {
  sqlite3_stmt* prepared = nullptr;
  CheckStatus(connection, sqlite3_prepare_v2(connection, sql.data(), static_cast<int>(sql.size()),
                                             &prepared, nullptr));
  statement_.reset(prepared);
}

void Statement::Reset() {
  sqlite3_reset(statement_.get());
  sqlite3_clear_bindings(statement_.get());
}

void Statement::Bind(int index, int64_t value) {
  CheckStatus(sqlite3_db_handle(statement_.get()),
              sqlite3_bind_int64(statement_.get(), index, value));
}

void Statement::Bind(int index, double value) {
  CheckStatus(sqlite3_db_handle(statement_.get()),
              sqlite3_bind_double(statement_.get(), index, value));
}

void Statement::Bind(int index, std::string_view bytes) {
  // A null pointer would bind NULL. SQLite keeps text byte for byte, whatever its encoding.
  CheckStatus(sqlite3_db_handle(statement_.get()),
              sqlite3_bind_text64(statement_.get(), index, bytes.empty() ? "" : bytes.data(),
                                  bytes.size(), SQLITE_TRANSIENT, SQLITE_UTF8));
}

void Statement::Bind(int index, const std::optional<int64_t>& value) {
  if (value) Bind(index, *value);
}

void Statement::Bind(int index, const std::optional<double>& value) {
  if (value) Bind(index, *value);
}

void Statement::Bind(int index, const std::optional<std::string>& value) {
  if (value) Bind(index, *value);
}

bool Statement::Step() {
  const int status = sqlite3_step(statement_.get());
  if (status != SQLITE_ROW && status != SQLITE_DONE) {
    ThrowDatabaseError(sqlite3_db_handle(statement_.get()));
  }
  return status == SQLITE_ROW;
}

std::vector<int64_t> Statement::Integers() {
  std::vector<int64_t> values;
  while (Step()) values.push_back(Integer(0));
  return values;
}

int64_t Statement::Integer(int column) const {
  return sqlite3_column_int64(statement_.get(), column);
}

double Statement::Real(int column) const { return sqlite3_column_double(statement_.get(), column); }

std::string Statement::Text(int column) const {
  const auto* bytes = static_cast<const char*>(sqlite3_column_blob(statement_.get(), column));
  return bytes ? std::string(bytes, sqlite3_column_bytes(statement_.get(), column)) : "";
}

bool Statement::IsNull(int column) const {
  return sqlite3_column_type(statement_.get(), column) == SQLITE_NULL;
}

std::optional<int64_t> Statement::OptionalInteger(int column) const {
  return IsNull(column) ? std::nullopt : std::optional(Integer(column));
}

Database::Database(const std::string& path, std::chrono::milliseconds patience)
    : path_(path), connection_(nullptr, sqlite3_close_v2) {
  // Not open() and close(): closing any descriptor of a file drops this process's locks on it.
  if (mknod(path.c_str(), S_IFREG | S_IRUSR | S_IWUSR, 0) != 0 && errno != EEXIST) {
    throw DatabaseError(fmt::format("cannot create {}: {}", path, std::strerror(errno)));
  }
  // Without a folder, SQLite would give names such as ":memory:" a meaning of their own.
  const std::string plain_path = path.starts_with('/') ? path : "./" + path;
  sqlite3* opened = nullptr;
  const int status = sqlite3_open_v2(plain_path.c_str(), &opened,
                                     SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, nullptr);
  connection_.reset(opened);
  if (status != SQLITE_OK) {
    throw DatabaseError(
        fmt::format("cannot open {}: {}", path, std::strerror(sqlite3_system_errno(opened))));
  }
  sqlite3_busy_timeout(opened, static_cast<int>(patience.count()));
  // EXTRA also syncs the folder after a commit, so that the commit survives a power cut.
  RunScript("PRAGMA foreign_keys = ON; PRAGMA synchronous = EXTRA; PRAGMA cell_size_check = ON");
}

void Database::RunScript(std::string_view sql) {
  CheckStatus(connection_.get(),
              sqlite3_exec(connection_.get(), std::string(sql).c_str(), nullptr, nullptr, nullptr));
}

void Database::CheckIntegrity() {
  Statement check = Query("PRAGMA quick_check(1)");
  if (check.Step() && check.Text(0) != "ok") {
    throw DatabaseError(fmt::format("{} {}", path_, kDamaged));
  }
}

std::optional<int64_t> Database::Finish(Statement statement) {
  if (!statement.Step()) return std::nullopt;
  const std::optional<int64_t> value = statement.OptionalInteger(0);
  while (statement.Step()) {
  }
  return value;
}

Transaction::Transaction(Database& database, Kind kind)
    : database_(database), outermost_(sqlite3_get_autocommit(database.connection_.get()) != 0) {
  // A writer takes its lock at once: SQLite does not wait for a reader that turns into one.
  if (outermost_) database_.RunScript(kind == kWrite ? "BEGIN IMMEDIATE" : "BEGIN");
}

Transaction::~Transaction() {
  sqlite3* connection = database_.connection_.get();
  if (outermost_ && sqlite3_get_autocommit(connection) == 0) {
    sqlite3_exec(connection, "ROLLBACK", nullptr, nullptr, nullptr);
  }
}

void Transaction::Commit() {
  if (outermost_) database_.RunScript("COMMIT");
  outermost_ = false;
}

}  // namespace okk
