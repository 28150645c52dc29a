// A trace is what any game writes down as it runs: its inputs, events and state, tick by tick.
// docs/reference/traces.md describes the files. This header has the form that a trace takes in
// memory.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/diff/rows.h"

namespace projsim {

/// The entity of a row that names none.
inline constexpr std::string_view kWorld = "world";

/// A nested value is named by its path, as "gun.ammo" and "pos[0]" are.
struct TraceField {
  std::string name;
  RowValue value;

  friend bool operator==(const TraceField&, const TraceField&) = default;
};

/// In the order in which a tick is compared, since each kind can be the cause of the next.
enum class RowKind : std::uint8_t { kInput, kEvent, kState };

struct TraceRow {
  RowKind kind = RowKind::kState;
  std::string entity{};  ///< For an input, this is the player or source.
  std::string event{};   ///< This is empty unless the row is an event.
  std::vector<TraceField> fields{};
  std::uint64_t line = 0;

  /// These find a field by its name, in any letter case.
  const RowValue* find(std::string_view name) const;
  std::optional<double> number(std::string_view name) const;
  /// Returns a text as it is, spells any other value, and returns "" for a missing field.
  std::string text(std::string_view name) const;
  /// Finds NAME[0] to NAME[2], or NAME.x to NAME.z. A vector of two parts has a z of 0.
  std::optional<Real3> vector(std::string_view name) const;
  /// These find the vector "position", "pos" or "location", or else the fields x, y and z; and the
  /// vector "velocity" or "vel", or else the fields vx, vy and vz.
  std::optional<Real3> position() const;
  std::optional<Real3> velocity() const;

  /// Returns whether the row has only a tick, as a writer's first row of each tick does.
  bool is_marker() const { return fields.empty() && kind == RowKind::kState && entity == kWorld; }

  /// Sorts the fields by name, in which letter case only breaks ties.
  void sort_fields();
};

/// Orders names without regard to letter case. Returns a number below, at or above 0.
int compare_names(std::string_view a, std::string_view b);

/// Orders texts by their bytes. Names are so short that a call to `memcmp` would take longer.
inline int compare_bytes(std::string_view a, std::string_view b) {
  for (std::size_t i = 0; i < a.size() && i < b.size(); ++i) {
    if (a[i] != b[i]) {
      return static_cast<unsigned char>(a[i]) - static_cast<unsigned char>(b[i]);
    }
  }
  return a.size() == b.size() ? 0 : a.size() < b.size() ? -1 : 1;
}

inline bool same_bytes(std::string_view a, std::string_view b) {
  return a.size() == b.size() && compare_bytes(a, b) == 0;
}

/// Orders rows by kind, entity and event.
inline int compare_subjects(const TraceRow& a, const TraceRow& b) {
  if (a.kind != b.kind) {
    return a.kind < b.kind ? -1 : 1;
  }
  const int order = compare_bytes(a.entity, b.entity);
  return order != 0 ? order : compare_bytes(a.event, b.event);
}

/// Why a tick near the end of a trace may not be what the game would have gone on to confirm.
struct TickDoubts {
  std::int64_t ticks_left = INT64_MAX;  ///< How much higher the trace's highest tick is.
  bool is_last_written = false;         ///< The file's last row is in this tick.
  bool may_be_cut = false;  ///< That row is CSV with no line end, so a number may lack digits.
  /// The game has rolled back by more ticks than are left, so it might yet have rolled this back.
  bool may_be_predicted = false;
  bool is_rewritten = false;
};

/// What a tick holds once every rollback has been applied.
struct TraceTick {
  Tick tick;
  /// These are in the order of `compare_subjects`, and each entity has at most one row of state.
  std::vector<TraceRow> rows{};
  /// The trace stops before this tick is finished: in the middle of a line, just after a marker, or
  /// in a rollback that had not yet written the tick again.
  bool is_unfinished = false;
  TickDoubts doubts{};

  /// Removes a marker, unless it is all that shows that the trace has this tick.
  void drop_marker() {
    if (rows.size() > 1) {
      std::erase_if(rows, [](const TraceRow& row) { return row.is_marker(); });
    }
  }
  bool has_state() const { return !rows.empty() && rows.back().kind == RowKind::kState; }
};

/// No game rolls back by more ticks than this, which is four seconds at 60 Hz.
inline constexpr std::int64_t kLongestRollback = 240;

/// What a source has learnt about its file.
struct TraceFacts {
  std::optional<std::uint64_t> cut_line{};  ///< The last line, if it is half written.
  std::uint64_t rewritten_ticks = 0;
  bool has_markers = false;
  std::int64_t longest_rollback = 0;         ///< The most ticks by which the file ever goes back.
  std::vector<std::string> columns_found{};  ///< The headers of `Columns` that some row has.
  bool lacks_state = false;  ///< The file is the simulator's log, whose state is only hashes.
  bool is_edited = false;    ///< The file is a log whose lines are not those of its digest.
};

/// Gives the ticks of a trace or a log in rising order. Every member throws `FileError`.
class TraceSource {
 public:
  explicit TraceSource(std::string name) : name_(std::move(name)) {}
  TraceSource(const TraceSource&) = delete;
  TraceSource& operator=(const TraceSource&) = delete;
  virtual ~TraceSource() = default;

  /// Returns null after the last tick. The caller may change the tick, until it calls again.
  virtual TraceTick* next() = 0;
  /// Call this only after the last tick.
  virtual TraceFacts facts() const = 0;
  const std::string& name() const { return name_; }

 private:
  std::string name_;
};

/// Returns a tick's events in the order of their lines, for rules in which one follows another.
std::vector<const TraceRow*> events_as_written(const TraceTick& tick);
/// Returns the row's `time`, or else that of its tick, in seconds.
double time_of(const TraceRow& row, Tick tick, double tick_rate);

/// Appends a row as a line of JSON.
void append_json_row(std::string& out, Tick tick, const TraceRow& row);
/// Appends " NAME=VALUE" for each field.
void append_fields(std::string& out, const std::vector<TraceField>& fields);
/// Returns "hit bullet7 damage=25" for an event, and the entity and its fields for another row.
std::string describe_row(const TraceRow& row);

}  // namespace projsim
