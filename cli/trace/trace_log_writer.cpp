#include <fmt/format.h>
#include <projsim/encoding.h>

#include <algorithm>

#include "cli/trace/series.h"
#include "cli/trace/trace_log.h"
#include "cli/trace/values.h"
#include "io/file/files.h"
#include "io/log/sinks.h"

namespace projsim {
namespace {

std::int64_t span_of(Tick tick) {
  return tick.count / kTicksInASpan - (tick.count % kTicksInASpan < 0 ? 1 : 0);
}

/// Returns the line "ticks 0-57 59".
std::string ticks_line(const std::vector<Tick>& ticks) {
  std::string line = "ticks";
  for (std::size_t first = 0, last = 0; first < ticks.size(); first = ++last) {
    for (; last + 1 < ticks.size() && ticks[last + 1] == ticks[last] + Tick{1}; ++last) {
    }
    line += fmt::format(" {}", ticks[first].count);
    line += last > first ? fmt::format("-{}", ticks[last].count) : "";
  }
  return line + '\n';
}

bool is_same_value(const RowValue* a, const RowValue* b) {
  return a == nullptr || b == nullptr ? a == b : *a == *b;
}

/// Counts the changes among the first `count` values.
std::size_t changes_in(std::span<const RowValue* const> values, std::size_t count) {
  std::size_t changes = 0;
  for (std::size_t i = 1; i < count; ++i) {
    changes += is_same_value(values[i - 1], values[i]) ? 0U : 1U;
  }
  return changes;
}

void encode(Encoder& out, const RowValue& value) {
  if (const auto* real = std::get_if<Real>(&value)) {
    out.add(std::uint64_t{'r'}, real->bits());
  } else {
    const std::string text = as_text(value);
    out.add(static_cast<std::uint64_t>(std::holds_alternative<std::string>(value) ? 't' : 'v'),
            std::string_view(text));
  }
}

}  // namespace

void put_in_canonical_order(TraceTick& tick) {
  for (TraceRow& row : tick.rows) {
    row.sort_fields();
    const auto same_name = [](const TraceField& a, const TraceField& b) {
      return a.name == b.name;
    };
    row.fields.erase(row.fields.begin(),
                     std::unique(row.fields.rbegin(), row.fields.rend(), same_name).base());
  }
  const auto state = std::find_if(tick.rows.begin(), tick.rows.end(),
                                  [](const TraceRow& row) { return row.kind == RowKind::kState; });
  std::sort(tick.rows.begin(), state, [](const TraceRow& a, const TraceRow& b) {
    const int order = compare_subjects(a, b);
    return order != 0 ? order < 0 : describe_row(a) < describe_row(b);
  });
}

Hash add_to_digest(Hash digest, const TraceTick& tick) {
  Encoder out;
  out.add(digest, tick.tick);
  for (const TraceRow& row : tick.rows) {
    out.add(static_cast<std::uint64_t>(row.kind), std::string_view(row.entity),
            std::string_view(row.event), std::uint64_t{row.fields.size()});
    for (const TraceField& field : row.fields) {
      encode(out.add(std::string_view(field.name)), field.value);
    }
  }
  return hash_bytes(out.bytes());
}

/// What the log says about one entity in one tick.
struct TraceLogWriter::EntityLines {
  std::string set;
  std::string unset;
  std::vector<std::string> series;
};

TraceLogWriter::TraceLogWriter(const std::string& engine, const Fingerprints& inputs)
    : text_(fmt::format("{} {}\n{} {}\n", kLogMagic, kLogFormatVersion, kExternalLogWord,
                        spell_name(engine))) {
  for (const auto& [input, hash] : inputs) {
    text_ += fmt::format("input {} {}\n", input, to_hex(hash));
  }
}

void TraceLogWriter::add(TraceTick tick) {
  if (tick.rows.empty()) {
    return;
  }
  if (!span_.empty() && span_of(span_.back().tick) != span_of(tick.tick)) {
    write_span();
  }
  put_in_canonical_order(tick);
  digest_ = add_to_digest(digest_, tick);
  span_.push_back(std::move(tick));
}

std::string TraceLogWriter::finish() {
  write_span();
  append_digest(text_, digest_);
  return std::move(text_);
}

void TraceLogWriter::write_span() {
  std::vector<Tick> ticks;
  std::map<std::string, std::vector<const TraceRow*>> rows_by_entity;
  for (const auto& [entity, fields] : state_) {
    rows_by_entity[entity];
  }
  for (const TraceTick& tick : span_) {
    for (const TraceRow& row : tick.rows) {
      if (row.kind == RowKind::kState) {
        rows_by_entity[row.entity].resize(ticks.size());
        rows_by_entity[row.entity].push_back(&row);
      }
    }
    if (tick.has_state()) {
      ticks.push_back(tick.tick);
    }
  }
  std::vector<std::string> state_lines(ticks.size());
  if (!ticks.empty()) {
    text_ += ticks_line(ticks);
    for (auto& [entity, rows] : rows_by_entity) {
      rows.resize(ticks.size());
      write_entity(entity, rows, ticks, state_lines);
    }
  }
  auto state = state_lines.begin();
  for (const TraceTick& tick : span_) {
    for (const TraceRow& row : tick.rows) {
      if (row.kind != RowKind::kState) {
        text_ += fmt::format("{} {} {}\n", tick.tick.count,
                             row.kind == RowKind::kInput ? "input" : "event", describe_row(row));
      }
    }
    text_ += tick.has_state() ? *state++ : "";
  }
  span_.clear();
}

/// Appends to `lines`, which has an item for each of `ticks`. A row is null where the entity is
/// not.
void TraceLogWriter::write_entity(const std::string& entity,
                                  const std::vector<const TraceRow*>& rows,
                                  const std::vector<Tick>& ticks, std::vector<std::string>& lines) {
  auto node = state_.extract(entity);
  const Fields before = node ? std::move(node.mapped()) : Fields();
  std::map<std::string, Track> tracks;
  for (const auto& [field, value] : before) {
    tracks[field].resize(rows.size());
  }
  for (std::size_t i = 0; i < rows.size(); ++i) {
    for (const TraceField& field :
         rows[i] != nullptr ? std::span(rows[i]->fields) : std::span<const TraceField>()) {
      tracks.try_emplace(field.name, rows.size()).first->second[i] = &field.value;
    }
  }
  std::vector<EntityLines> parts(rows.size());
  for (const auto& [field, track] : tracks) {
    write_track(field, track, before.contains(field) ? &before.at(field) : nullptr, parts);
    if (track.back() != nullptr) {
      state_[entity][field] = *track.back();
    }
  }
  if (rows.back() != nullptr) {
    state_[entity];
  }

  bool was_there = !node.empty();
  for (std::size_t i = 0; i < rows.size(); was_there = rows[i++] != nullptr) {
    const auto add_line = [&](std::string_view kind, const std::string& rest) {
      lines[i] += fmt::format("{} {} {}{}\n", ticks[i].count, kind, spell_name(entity), rest);
    };
    if (rows[i] == nullptr) {
      if (was_there) {
        add_line("gone", "");
      }
      continue;
    }
    if (!was_there || !parts[i].set.empty()) {
      add_line("state", parts[i].set);
    }
    if (!parts[i].unset.empty()) {
      add_line("unset", parts[i].unset);
    }
    for (const std::string& series : parts[i].series) {
      add_line("series", series);
    }
  }
}

void TraceLogWriter::write_track(const std::string& field, const Track& track,
                                 const RowValue* before, std::vector<EntityLines>& lines) {
  // A value that changes this seldom, as health does, is worth reading, and so is not packed.
  constexpr std::size_t kMostListed = 4;
  for (std::size_t i = 0; i < track.size(); before = track[i++]) {
    if (is_same_value(before, track[i])) {
      continue;
    }
    if (track[i] == nullptr) {
      lines[i].unset += ' ' + spell_name(field);
      continue;
    }
    const auto rest = std::span(track).subspan(i);
    const PackedSeries packed =
        changes_in(rest, rest.size()) > kMostListed ? pack_series(rest) : PackedSeries();
    const std::string assignment = fmt::format(" {}={}", spell_name(field), spell_value(*track[i]));
    if (changes_in(rest, packed.count) > kMostListed) {
      lines[i].series.push_back(assignment + ' ' + packed.text);
      i += packed.count - 1;
    } else {
      lines[i].set += assignment;
    }
  }
}

}  // namespace projsim
