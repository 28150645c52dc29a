// Packs the state of every entity into JSON for the page, with no loss. page/trace_types.d.ts
// describes the result.
#pragma once

#include <unordered_map>

#include "cli/view/trace_sample.h"

namespace projsim {

/// Returns a number if JavaScript holds it exactly, and otherwise the value's spelling as a string.
std::string cell_json(const RowValue& value);

/// A rising list of ticks, kept as runs with an even step.
class TickList {
 public:
  void add(Tick tick);
  std::size_t size() const { return size_; }
  std::string json() const;

 private:
  std::vector<std::int64_t> runs_;  ///< Each run is its first tick, its step and its count.
  Tick last_;
  std::size_t size_ = 0;
};

class StatePacker {
 public:
  StatePacker(std::size_t traces, FieldRules& rules) : rules_(rules), ticks_(traces) {}

  void add(Tick tick, const TickRows& rows);
  /// Returns about how many bytes the JSON has so far.
  std::size_t size() const { return size_; }
  const TickList& ticks_of(std::size_t trace) const { return ticks_[trace]; }
  /// Returns the members "entities" and "blocks". Nothing may be added afterwards.
  std::string finish();

 private:
  /// The values of one field of one entity in one trace.
  struct Track {
    std::vector<std::size_t> blocks;  ///< Each block is the index of its first tick, and its id.
    std::vector<std::pair<std::size_t, RowValue>> pending;
  };

  struct Field {
    std::vector<Track> tracks{};
    std::optional<double> tolerance{};
  };

  struct NameOrder {
    bool operator()(const std::string& a, const std::string& b) const {
      return compare_names(a, b) < 0;
    }
  };

  struct Entity {
    std::map<std::string, Field, NameOrder> fields;
    /// These mostly repeat three fields, and then share those fields' blocks.
    std::array<Field, 3> position;
  };

  void add_row(std::size_t trace, const TraceRow& row);
  void add_value(Field& field, std::size_t trace, const RowValue& value);
  std::size_t id_of_block(std::string text);
  void pack_pending();
  static std::string tracks_json(const Field& field);

  FieldRules& rules_;
  std::vector<TickList> ticks_;  ///< The ticks in which each trace has state.
  std::map<std::string, Entity> entities_;
  std::vector<Track*> pending_tracks_;
  std::size_t pending_ticks_ = 0;
  std::size_t pending_bytes_ = 0;
  /// The id of each block's text. Traces that agree share their blocks.
  std::unordered_map<std::string, std::size_t> blocks_;
  std::size_t size_ = 0;
};

}  // namespace projsim
