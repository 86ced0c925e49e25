#include <endian.h>
#include <libpq-fe.h>
#include <poll.h>

#include <array>
#include <cstring>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "core/status.h"
#include "server/store/database.h"

namespace wayfarer::server {
namespace {

// From the catalog pg_type.
constexpr Oid kByteaType = 17;
constexpr Oid kBigintType = 20;
constexpr Oid kTextType = 25;

// How long the database may stay silent. It gives up on a lock sooner, and says so.
constexpr std::chrono::seconds kLongestSilence{15};

// The second setting frees the locks of a replica that has frozen in the middle of a write.
constexpr char kSessionSettings[] = R"(
  SELECT set_config('lock_timeout', '10s', false),
         set_config('idle_in_transaction_session_timeout', '60s', false),
         CASE WHEN current_setting('synchronous_commit') = 'off'
              THEN set_config('synchronous_commit', 'on', false) END)";

std::string FirstLine(absl::string_view text) {
  return std::string(text.substr(0, text.find('\n')));
}

absl::StatusCode CodeOfSqlState(absl::string_view state) {
  if (state == "53100" || state == "53200") return absl::StatusCode::kResourceExhausted;
  if (state == "XX001" || state == "XX002" || state == "42P01" || state == "42703") {
    return absl::StatusCode::kDataLoss;  // Corrupt, or a table or column is missing.
  }
  // Such as a missing privilege.
  return absl::StartsWith(state, "42") || absl::StartsWith(state, "3F")
             ? absl::StatusCode::kFailedPrecondition
             : absl::StatusCode::kUnavailable;
}

class Postgres final : public Database {
 public:
  absl::Status Connect(const std::string& url) {
    PQconninfoOption* parsed = PQconninfoParse(url.c_str(), nullptr);
    if (parsed == nullptr) {
      return Invalid(
          "write the URL as postgresql://USER:PASSWORD@HOST:PORT/DATABASE, with special "
          "characters percent-encoded");
    }
    PQconninfoFree(parsed);
    // What the URL says overrides what stands before it.
    const std::array<const char*, 6> keys = {"connect_timeout", "tcp_user_timeout",
                                             "keepalives_idle", "application_name", "dbname"};
    const std::array<const char*, 6> values = {"5", "10000", "10", "wayfarer", url.c_str()};
    const auto connect = [&] {
      handle_.reset(PQconnectdbParams(keys.data(), values.data(), 1));
      return PQstatus(handle_.get()) == CONNECTION_OK;
    };
    if (!connect()) {
      if (PQpingParams(keys.data(), values.data(), 1) != PQPING_OK) return Lost();
      // It is up: either it has only just come up, or it refuses this user.
      if (!connect()) return absl::FailedPreconditionError(Lost().message());
    }
    PQsetNoticeProcessor(
        handle_.get(), [](void*, const char*) {}, nullptr);
    PQsetnonblocking(handle_.get(), 1);
    return Execute(kSessionSettings);
  }

  const Dialect& dialect() const override {
    static constexpr Dialect kDialect{
        .bytes_type = "BYTEA",
        .begin_write = "BEGIN ISOLATION LEVEL READ COMMITTED",
        .row_lock = " FOR UPDATE",
        .list_tables =
            "SELECT tablename::text FROM pg_tables WHERE schemaname = current_schema() "
            "AND tablename IN ('wayfarer_format', 'wayfarer_kinds', 'wayfarer_records')",
        .schema_lock = "SELECT pg_advisory_xact_lock(hashtext('wayfarer'))",
        .announce = "NOTIFY wayfarer"};
    return kDialect;
  }

  absl::StatusOr<bool> Listen(std::chrono::milliseconds patience) override {
    if (!std::exchange(listening_, true)) {
      WAYFARER_TRY(Execute("LISTEN wayfarer"));
      return true;
    }
    if (TakeAnnouncements()) return true;
    if (Ready(POLLIN, patience) && PQconsumeInput(handle_.get()) == 0) return Lost();
    return TakeAnnouncements();
  }

 private:
  using Result = std::unique_ptr<PGresult, void (*)(PGresult*)>;

  absl::StatusOr<std::vector<Row>> Run(const std::string& sql,
                                       const std::vector<Parameter>& parameters) override {
    WAYFARER_TRY(Send(sql, parameters));
    WAYFARER_ASSIGN(const Result result, NextResult());
    if (result == nullptr) return Lost();
    if (const char* state = PQresultErrorField(result.get(), PG_DIAG_SQLSTATE)) {
      NextResult().IgnoreError();
      return absl::Status(CodeOfSqlState(state), FirstLine(PQresultErrorMessage(result.get())));
    }
    if (PQresultStatus(result.get()) == PGRES_FATAL_ERROR) return Lost();
    WAYFARER_TRY(NextResult().status());  // The null that ends a statement's results.
    std::vector<Row> rows(PQntuples(result.get()));
    for (size_t r = 0; r < rows.size(); ++r) {
      for (int c = 0; c < PQnfields(result.get()); ++c) {
        std::string value(PQgetvalue(result.get(), r, c), PQgetlength(result.get(), r, c));
        if (uint64_t bits = 0;
            PQftype(result.get(), c) == kBigintType && value.size() == sizeof bits) {
          std::memcpy(&bits, value.data(), sizeof bits);
          value = absl::StrCat(static_cast<int64_t>(be64toh(bits)));
        }
        rows[r].push_back(std::move(value));
      }
    }
    return rows;
  }

  // Parameters and results travel in binary.
  absl::Status Send(const std::string& sql, const std::vector<Parameter>& parameters) {
    std::vector<uint64_t> numbers(parameters.size());
    std::vector<Oid> types;
    std::vector<const char*> values;
    std::vector<int> lengths;
    const auto add = [&](Oid type, absl::string_view value) {
      types.push_back(type);
      values.push_back(value.data());
      lengths.push_back(value.size());
    };
    for (size_t i = 0; i < parameters.size(); ++i) {
      if (const auto* number = std::get_if<int64_t>(&parameters[i])) {
        numbers[i] = htobe64(*number);
        add(kBigintType, {reinterpret_cast<const char*>(&numbers[i]), sizeof numbers[i]});
      } else if (const auto* text = std::get_if<absl::string_view>(&parameters[i])) {
        add(kTextType, *text);
      } else {
        add(kByteaType, std::get<Bytes>(parameters[i]).data);
      }
    }
    const std::vector<int> binary(parameters.size(), 1);
    const int sent = PQsendQueryParams(handle_.get(), sql.c_str(), parameters.size(), types.data(),
                                       values.data(), lengths.data(), binary.data(), 1);
    return sent == 1 ? absl::OkStatus() : Lost();
  }

  // libpq's blocking calls would wait for ever on a database that has frozen.
  absl::StatusOr<Result> NextResult() {
    while (true) {
      const int unsent = PQflush(handle_.get());
      if (unsent < 0) return Lost();
      if (unsent == 0 && PQisBusy(handle_.get()) == 0) {
        return Result(PQgetResult(handle_.get()), PQclear);
      }
      if (!Ready(unsent == 0 ? POLLIN : POLLIN | POLLOUT, kLongestSilence)) {
        return absl::UnavailableError(
            absl::StrCat("the database has not answered for ", kLongestSilence.count(), " s"));
      }
      if (PQconsumeInput(handle_.get()) == 0) return Lost();
    }
  }

  bool Ready(int16_t events, std::chrono::milliseconds patience) const {
    pollfd socket{.fd = PQsocket(handle_.get()), .events = events};
    return socket.fd < 0 || poll(&socket, 1, patience.count()) != 0;
  }

  bool TakeAnnouncements() {
    bool any = false;
    for (; PGnotify* announcement = PQnotifies(handle_.get()); any = true) PQfreemem(announcement);
    return any;
  }

  absl::Status Lost() const {
    return absl::UnavailableError(FirstLine(PQerrorMessage(handle_.get())));
  }

  std::unique_ptr<PGconn, void (*)(PGconn*)> handle_{nullptr, PQfinish};
  bool listening_ = false;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Database>> OpenPostgres(const std::string& url) {
  auto database = std::make_unique<Postgres>();
  WAYFARER_TRY(database->Connect(url));
  return database;
}

}  // namespace wayfarer::server
