#include "cli/view/trace_states.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "cli/diff/log_report.h"
#include "cli/trace/series.h"
#include "cli/trace/values.h"

namespace projsim {
namespace {

/// Writes values, of which a null one is missing, as runs that repeat a value or pack a series.
std::string block_json(std::span<const RowValue* const> values) {
  std::string runs;
  while (!values.empty()) {
    const RowValue* first = values.front();
    const auto differs = [&](const RowValue* value) {
      return first == nullptr || value == nullptr ? first != value : *first != *value;
    };
    const auto repeats = static_cast<std::size_t>(
        std::find_if(values.begin(), values.end(), differs) - values.begin());
    const PackedSeries packed =
        first != nullptr && repeats < values.size() ? pack_series(values) : PackedSeries();
    const std::size_t count = std::max(repeats, packed.count);
    runs += fmt::format("{}[{},{}{}]", runs.empty() ? "" : ",", count,
                        first != nullptr ? cell_json(*first) : "null",
                        count > repeats ? ',' + json_string(packed.text) : "");
    values = values.subspan(count);
  }
  return '[' + runs + ']';
}

}  // namespace

std::string cell_json(const RowValue& value) {
  const std::optional<double> number = number_in(value);
  const bool is_exact =
      number &&
      (std::holds_alternative<Real>(value) ? std::isfinite(*number) : std::abs(*number) < 0x1p53);
  return is_exact ? value_text(value) : json_string(spell_value(value));
}

void TickList::add(Tick tick) {
  const std::int64_t step = (tick - std::exchange(last_, tick)).count;
  if (size_++ > 0 && (runs_.back() == 1 || runs_[runs_.size() - 2] == step)) {
    runs_[runs_.size() - 2] = step;
    ++runs_.back();
  } else {
    runs_.insert(runs_.end(), {tick.count, 0, 1});
  }
}

std::string TickList::json() const { return fmt::format("[{}]", fmt::join(runs_, ",")); }

void StatePacker::add(Tick tick, const TickRows& rows) {
  for (std::size_t trace = 0; trace < rows.size(); ++trace) {
    for (const TraceRow& row : rows[trace]) {
      if (row.kind == RowKind::kState) {
        add_row(trace, row);
      }
    }
    if (has_state(rows[trace])) {
      ticks_[trace].add(tick);
    }
  }
  constexpr std::size_t kTicksInABlock = 240;
  constexpr std::size_t kMostPendingBytes = 1 << 25;
  if (++pending_ticks_ == kTicksInABlock || pending_bytes_ > kMostPendingBytes) {
    pack_pending();
  }
}

void StatePacker::add_row(std::size_t trace, const TraceRow& row) {
  constexpr std::size_t kBytesAroundAName = 20;
  const auto [entity, is_new_entity] = entities_.try_emplace(row.entity);
  size_ += is_new_entity ? row.entity.size() + kBytesAroundAName : 0;
  for (const auto& [name, value] : row.fields) {
    const auto [field, is_new] = entity->second.fields.try_emplace(name);
    if (is_new) {
      field->second.tolerance = rules_.tolerance_for(row, name);
      size_ += name.size() + kBytesAroundAName;
    }
    add_value(field->second, trace, value);
  }
  if (const std::optional<Real3> at = row.position()) {
    for (const Axis axis : kAxes) {
      add_value(entity->second.position.at(static_cast<std::size_t>(axis)), trace,
                canonical_number((*at)[axis]));
    }
  }
}

void StatePacker::add_value(Field& field, std::size_t trace, const RowValue& value) {
  field.tracks.resize(ticks_.size());
  Track& track = field.tracks[trace];
  if (track.pending.empty()) {
    pending_tracks_.push_back(&track);
  }
  track.pending.emplace_back(ticks_[trace].size(), value);
  const auto* text = std::get_if<std::string>(&value);
  pending_bytes_ += sizeof value + (text != nullptr ? text->size() : 0);
}

std::size_t StatePacker::id_of_block(std::string text) {
  const auto [block, is_new] = blocks_.try_emplace(std::move(text), blocks_.size());
  size_ += is_new ? block->first.size() : 0;
  return block->second;
}

void StatePacker::pack_pending() {
  constexpr std::size_t kBytesOfAReference = 10;
  // Packing is slow, and most tracks repeat another. Each is looked up by the sum of its numbers.
  std::unordered_map<std::uint64_t, const Track*> packed;
  for (Track* track : pending_tracks_) {
    const auto& pending = track->pending;
    const std::size_t start = pending.front().first;
    std::vector<const RowValue*> values(pending.back().first - start + 1);
    std::uint64_t sum = 0;
    for (const auto& [index, value] : pending) {
      values[index - start] = &value;
      sum += Real{number_in(value).value_or(0)}.bits();
    }
    const Track* like = std::exchange(packed[sum], track);
    const std::size_t id = like != nullptr && like->pending == pending
                               ? like->blocks.back()
                               : id_of_block(block_json(values));
    track->blocks.insert(track->blocks.end(), {start, id});
    size_ += kBytesOfAReference;
  }
  for (Track* track : std::exchange(pending_tracks_, {})) {
    track->pending.clear();
    track->pending.shrink_to_fit();
  }
  pending_ticks_ = pending_bytes_ = 0;
}

std::string StatePacker::tracks_json(const Field& field) {
  std::vector<std::string> tracks;
  tracks.reserve(field.tracks.size());
  for (const Track& track : field.tracks) {
    tracks.push_back(fmt::format("[{}]", fmt::join(track.blocks, ",")));
  }
  return fmt::format("[{}]", fmt::join(tracks, ","));
}

std::string StatePacker::finish() {
  pack_pending();
  std::vector<std::string> entities;
  for (const auto& [name, entity] : entities_) {
    std::vector<std::string> fields;
    fields.reserve(entity.fields.size());
    for (const auto& [field_name, field] : entity.fields) {
      fields.push_back(fmt::format("[{},{},{}]", json_string(field_name),
                                   field.tolerance.value_or(-1), tracks_json(field)));
    }
    const auto& [x, y, z] = entity.position;
    entities.push_back(fmt::format(
        "[{},[{}],[{}]]", json_string(name), fmt::join(fields, ","),
        x.tracks.empty() ? "" : tracks_json(x) + ',' + tracks_json(y) + ',' + tracks_json(z)));
  }
  std::vector<std::string_view> blocks(blocks_.size());
  for (const auto& [text, id] : blocks_) {
    blocks[id] = text;
  }
  return fmt::format(R"("entities":[{}],"blocks":[{}])", fmt::join(entities, ","),
                     fmt::join(blocks, ","));
}

}  // namespace projsim
