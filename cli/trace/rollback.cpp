#include "cli/trace/rollback.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <numeric>
#include <set>
#include <span>
#include <unordered_map>

#include "cli/trace/values.h"
#include "io/file/problem.h"

namespace projsim {
namespace {

bool is_state(const TraceRow& row) { return row.kind == RowKind::kState && !row.is_marker(); }

bool is_same_entity(const TraceRow* a, const TraceRow* b) {
  return a->kind == RowKind::kState && b->kind == RowKind::kState &&
         same_bytes(a->entity, b->entity);
}

bool has_a_field_not_in(const TraceRow& row, const TraceRow& other) {
  constexpr std::size_t kMostExamined = 32;
  const auto fields = std::span(row.fields).first(std::min(row.fields.size(), kMostExamined));
  // The length of a list may change, so a list's items do not count.
  return std::any_of(fields.begin(), fields.end(), [&](const TraceField& field) {
    return field.name.find('[') == std::string::npos && other.find(field.name) == nullptr;
  });
}

/// The state that one write of a tick has given an entity so far.
struct WrittenState {
  const TraceRow* first = nullptr;
  std::set<std::string_view> fields{};  ///< This is filled only once there is a second row.

  /// Adds a row, and returns false if it repeats a field. Rows with other fields add up, as those
  /// of an entity's components do. A row with no field counts as the field "".
  bool add(const TraceRow& row) {
    if (fields.empty() && &row != first) {
      add(*first);
    }
    bool is_new = !row.fields.empty() || fields.insert("").second;
    for (const TraceField& field : row.fields) {
      is_new = fields.insert(field.name).second && is_new;
    }
    return is_new;
  }
};

using Write = std::unordered_map<std::string_view, WrittenState>;

/// Adds the state of a later block to a write, and returns false if it repeats any. The world is
/// not one thing, so a checksum that is logged late repeats nothing unless the field does.
bool add_block(Write& write, std::span<const TraceRow> rows) {
  const auto repeats = [&](const TraceRow& row) {
    const auto known = is_state(row) ? write.find(row.entity) : write.end();
    return known != write.end() && (row.entity != kWorld || !known->second.add(row));
  };
  if (std::any_of(rows.begin(), rows.end(), repeats)) {
    return false;
  }
  for (const TraceRow& row : rows) {
    if (is_state(row)) {
      write.try_emplace(row.entity, WrittenState{&row});
    }
  }
  return true;
}

}  // namespace

void TickAssembler::start_block() {
  last_block_start_ = rows_.size();
  parts_.push_back({rows_.size()});
}

void TickAssembler::add(TraceRow&& row) {
  if (row.is_marker()) {
    has_seen_a_marker_ = true;
    if (parts_.back().is_marked) {
      parts_.push_back({rows_.size()});
    }
    parts_.back().is_marked = !parts_.back().has_state;
  } else if (row.kind == RowKind::kState) {
    parts_.back().has_state = true;
  }
  rows_.push_back(std::move(row));
}

TickAssembler::Rewrite TickAssembler::finish(TraceTick& tick) {
  tick_ = tick.tick;
  for (auto row = rows_.rbegin(); parts_.back().has_state && !is_state(*row); ++row) {
    if (!row->is_marker()) {
      follows_state_.at(static_cast<std::size_t>(row->kind)) = true;
    }
  }
  sort_rows();
  const auto may_repeat = [](const TraceRow* a, const TraceRow* b) {
    return is_same_entity(a, b) && a->is_marker() == b->is_marker();
  };
  Rewrite rewrite = Rewrite::kNone;
  if (std::adjacent_find(sorted_.begin(), sorted_.end(), may_repeat) != sorted_.end()) {
    rewrite = keep_last_write();
    sort_rows();
  }
  tick.rows.clear();
  tick.rows.reserve(sorted_.size());
  for (TraceRow* row : sorted_) {
    if (!tick.rows.empty() && is_same_entity(&tick.rows.back(), row)) {
      std::move(row->fields.begin(), row->fields.end(),
                std::back_inserter(tick.rows.back().fields));
    } else {
      tick.rows.push_back(std::move(*row));
    }
  }
  tick.drop_marker();
  rows_.clear();
  parts_.clear();
  return rewrite;
}

void TickAssembler::sort_rows() {
  const auto precedes = [](const TraceRow* a, const TraceRow* b) {
    const int order = compare_subjects(*a, *b);
    return order != 0 ? order < 0 : a->is_marker() != b->is_marker() ? a->is_marker() : a < b;
  };
  // A game writes its rows in much the same order in each tick, so the last tick's order may serve.
  if (sorted_.size() != rows_.size() || sorted_from_ != rows_.data()) {
    sorted_from_ = rows_.data();
    sorted_.resize(rows_.size());
    std::iota(sorted_.begin(), sorted_.end(), rows_.data());
  }
  if (!std::is_sorted(sorted_.begin(), sorted_.end(), precedes)) {
    std::sort(sorted_.begin(), sorted_.end(), precedes);
  }
}

TickAssembler::Rewrite TickAssembler::keep_last_write() {
  std::size_t write_start = 0;
  Write write;
  bool is_marked = false;
  for (std::size_t i = 0; i < parts_.size(); ++i) {
    const std::size_t end = i + 1 < parts_.size() ? parts_[i + 1].start : rows_.size();
    const std::size_t start = last_write_in(parts_[i], end);
    const auto rows = std::span(rows_).subspan(start, end - start);
    // If a tick has no state to repeat, only its marker can show that it is written again.
    if (start != parts_[i].start || (is_marked && parts_[i].is_marked && write.empty()) ||
        !add_block(write, rows)) {
      write_start = start;
      is_marked = false;
      write = {};
      add_block(write, rows);
    }
    is_marked = is_marked || parts_[i].is_marked;
  }
  rows_.erase(rows_.begin(), rows_.begin() + static_cast<std::ptrdiff_t>(write_start));
  return write_start == 0                   ? Rewrite::kNone
         : write_start >= last_block_start_ ? Rewrite::kInTheLastBlock
                                            : Rewrite::kInAnEarlierBlock;
}

/// A rollback of one tick writes that tick twice in a row, and so in one block. So does a game that
/// gives two entities one name, and to take that for a rollback would leave most rows unchecked.
std::size_t TickAssembler::last_write_in(const Part& part, std::size_t end) {
  std::size_t start = part.start;
  Write write;
  for (std::size_t i = start; i < end; ++i) {
    const TraceRow& row = rows_[i];
    if (!is_state(row)) {
      continue;
    }
    const auto [entry, is_new] = write.try_emplace(row.entity, WrittenState{&row});
    if (is_new || entry->second.add(row)) {
      continue;
    }
    if (const TraceRow& first = *entry->second.first;
        part.is_marked || looks_like_two_entities(first, row) ||
        (start == part.start && only_one_entity_repeats(start, i, end))) {
      refuse_repeat(first, row);
    }
    start = start_of_rewrite(i);
    write = {{row.entity, WrittenState{&row}}};
  }
  return start;
}

/// With no marker, the inputs and events just before the row `repeat` may belong to either write.
/// The file's habit decides.
std::size_t TickAssembler::start_of_rewrite(std::size_t repeat) {
  const auto end = rows_.begin() + static_cast<std::ptrdiff_t>(repeat);
  const auto gap = std::find_if(std::make_reverse_iterator(end), rows_.rend(), is_state).base();
  const auto start = std::stable_partition(gap, end, [&](const TraceRow& row) {
    return row.is_marker() || follows_state_.at(static_cast<std::size_t>(row.kind));
  });
  return static_cast<std::size_t>(start - rows_.begin());
}

/// Two writes of one entity have much the same fields. If rows name no entity, a member that does
/// name one gives itself away by having the same two values in tick after tick.
bool TickAssembler::looks_like_two_entities(const TraceRow& first, const TraceRow& second) {
  if (has_a_field_not_in(first, second) && has_a_field_not_in(second, first)) {
    return true;
  }
  if (first.entity != kWorld || (clash_tick_ == tick_ && !clashes_.empty())) {
    return false;
  }
  constexpr std::size_t kMostExamined = 32;
  std::vector<Clash> clashes;
  for (const auto& [name, value] :
       std::span(first.fields).first(std::min(first.fields.size(), kMostExamined))) {
    if (const RowValue* other = second.find(name); other != nullptr && *other != value) {
      const Clash& clash = clashes.emplace_back(name, value, *other);
      if (compare_names(name, "name") == 0 ||
          std::find(clashes_.begin(), clashes_.end(), clash) != clashes_.end()) {
        return true;
      }
    }
  }
  clashes_ = std::move(clashes);
  clash_tick_ = tick_;
  return false;
}

/// A rollback writes most entities again. Returns true once a single one of several has repeated in
/// a few ticks running.
bool TickAssembler::only_one_entity_repeats(std::size_t start, std::size_t repeat,
                                            std::size_t end) {
  std::array<std::set<std::string_view>, 2> entities;
  for (std::size_t i = start; i < end; ++i) {
    if (is_state(rows_[i])) {
      entities[i < repeat ? 0 : 1].insert(rows_[i].entity);
    }
  }
  const auto repeats =
      std::count_if(entities[1].begin(), entities[1].end(),
                    [&](std::string_view name) { return entities[0].contains(name); });
  auto& ticks = ticks_with_a_lone_repeat_;
  constexpr std::int64_t kLongestInterval = 60;
  if (!ticks.empty() && (tick_ - ticks.back()).count > kLongestInterval) {
    ticks.clear();
  }
  if (repeats > 1 || entities[0] == entities[1]) {
    ticks.clear();
    return false;
  }
  constexpr std::size_t kEnough = 4;
  ticks.push_back(tick_);
  return ticks.size() >= kEnough;
}

void TickAssembler::refuse_repeat(const TraceRow& first, const TraceRow& second) const {
  const auto naming = std::find_if(first.fields.begin(), first.fields.end(), [&](auto& field) {
    const RowValue* other = second.find(field.name);
    return other != nullptr && *other != field.value && !std::holds_alternative<Real>(*other);
  });
  const std::string member = first.find("name") != nullptr  ? "name"
                             : naming != first.fields.end() ? spell_name(naming->name)
                                                            : "NAME";
  throw FileError(
      {.file = file_,
       .line = static_cast<std::size_t>(second.line),
       .message = fmt::format("this row and that of line {} are both the state of {} at tick {}, "
                              "and it does not look like a rollback",
                              first.line, spell_name(first.entity), tick_.count),
       .hint = fmt::format(
           R"({}; if it is a rollback, start each write with the row {{"tick":{}}})",
           first.entity == kWorld
               ? "if a member names the entity, give it as in --columns entity=" + member
               : "give each entity a name of its own, and each field one row",
           tick_.count)});
}

}  // namespace projsim
