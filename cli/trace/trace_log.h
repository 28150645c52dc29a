// The log of an external game, which is its golden: all of a trace, as a little text that can be
// reviewed. State is written only when it changes, and numbers that keep changing are packed.
// docs/reference/traces.md has the format.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "cli/trace/trace.h"
#include "io/log/header.h"

namespace projsim {

/// A log's lines are grouped by spans of this many ticks, and no packed series leaves its span.
inline constexpr std::int64_t kTicksInASpan = 60;

/// Puts fields and rows in an order that depends only on their content, and drops the earlier of
/// two fields with one name.
void put_in_canonical_order(TraceTick& tick);

/// Adds a tick, which must be in canonical order, to the digest of those before it.
Hash add_to_digest(Hash digest, const TraceTick& tick);

class TraceLogWriter {
 public:
  TraceLogWriter(const std::string& engine, const Fingerprints& inputs);

  /// Takes the ticks in rising order.
  void add(TraceTick tick);
  /// Returns the whole log. Nothing may be added afterwards.
  std::string finish();
  Hash digest() const { return digest_; }

 private:
  using Fields = std::map<std::string, RowValue>;
  /// A value for each tick of the span that has state, or null where there is none.
  using Track = std::vector<const RowValue*>;
  struct EntityLines;

  void write_span();
  void write_entity(const std::string& entity, const std::vector<const TraceRow*>& rows,
                    const std::vector<Tick>& ticks, std::vector<std::string>& lines);
  static void write_track(const std::string& field, const Track& track, const RowValue* before,
                          std::vector<EntityLines>& lines);

  std::string text_;
  Hash digest_ = 0;
  std::vector<TraceTick> span_;
  std::map<std::string, Fields> state_;  ///< Each entity as it was before this span.
};

/// Returns whether a log's text is that of an external game.
bool is_external_log(std::string_view text);

/// A log of either kind, read as a trace.
class LogSource : public TraceSource {
 public:
  using TraceSource::TraceSource;

  LogHeader header;
};

/// Reads an external game's log, or the events of the simulator's log or recording. Throws
/// `FileError`, naming the file `name`.
std::unique_ptr<LogSource> read_log_as_trace(std::string bytes, const std::string& name);

}  // namespace projsim
