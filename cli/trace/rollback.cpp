#include "cli/trace/rollback.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <numeric>
#include <set>
#include <unordered_map>

#include "cli/trace/values.h"
#include "io/file/problem.h"

namespace projsim {
namespace {

bool is_state(const TraceRow& row) { return row.kind == RowKind::kState; }

bool is_same_entity(const TraceRow* a, const TraceRow* b) {
  return is_state(*a) && is_state(*b) && same_bytes(a->entity, b->entity);
}

/// The state that one write of a tick has given an entity so far.
struct WrittenState {
  std::size_t block = 0;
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

}  // namespace

std::optional<std::size_t> TickAssembler::finish(TraceTick& tick) {
  const auto block_start = rows_.rend() - static_cast<std::ptrdiff_t>(block_starts_.back());
  const auto last_state = std::find_if(rows_.rbegin(), block_start, is_state);
  for (auto row = rows_.rbegin(); last_state != block_start && row != last_state; ++row) {
    follows_state_.at(static_cast<std::size_t>(row->kind)) = true;
  }

  sort_rows();
  std::optional<std::size_t> rewritten_in;
  if (std::adjacent_find(sorted_.begin(), sorted_.end(), is_same_entity) != sorted_.end()) {
    rewritten_in = keep_last_write(tick.tick);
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
  block_starts_.clear();
  return rewritten_in;
}

void TickAssembler::sort_rows() {
  const auto precedes = [](const TraceRow* a, const TraceRow* b) {
    const int order = compare_subjects(*a, *b);
    return order != 0 ? order < 0 : a < b;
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

std::optional<std::size_t> TickAssembler::keep_last_write(Tick tick) {
  std::optional<std::size_t> rewritten_in;
  std::size_t write_start = 0;
  std::unordered_map<std::string_view, WrittenState> written;
  for (std::size_t i = 0, block = 0; i < rows_.size();) {
    block += block + 1 < block_starts_.size() && i == block_starts_[block + 1] ? 1U : 0U;
    const TraceRow& row = rows_[i++];
    if (!is_state(row)) {
      continue;
    }
    const auto [entry, is_new] = written.try_emplace(row.entity, WrittenState{block, &row});
    WrittenState& state = entry->second;
    if (is_new || (state.block == block && state.add(row))) {
      continue;
    }
    if (state.block == block) {
      refuse_distinct_entities(*state.first, row, tick);
    }
    write_start = state.block == block ? start_of_rewrite(i - 1) : block_starts_[block];
    rewritten_in = block;
    written = {};
    i = write_start;
  }
  rows_.erase(rows_.begin(), rows_.begin() + static_cast<std::ptrdiff_t>(write_start));
  return rewritten_in;
}

/// A rollback of one tick writes that tick twice in a row, so nothing marks where the second write
/// starts. The inputs and events just before the row `repeat` may belong to either write, and the
/// file's habit decides. A repeated row with no field is a marker, and starts the write itself.
std::size_t TickAssembler::start_of_rewrite(std::size_t repeat) {
  const auto end = rows_.begin() + static_cast<std::ptrdiff_t>(repeat);
  if (end->fields.empty()) {
    return repeat;
  }
  const auto gap = std::find_if(std::make_reverse_iterator(end), rows_.rend(), is_state).base();
  const auto start = std::stable_partition(gap, end, [&](const TraceRow& row) {
    return follows_state_.at(static_cast<std::size_t>(row.kind));
  });
  return static_cast<std::size_t>(start - rows_.begin());
}

/// If a game names its entities by a member that is not known here, its rows look like rewrites of
/// one entity, and all but the last would go unchecked. Such a member gives itself away by having
/// the same two values in tick after tick.
void TickAssembler::refuse_distinct_entities(const TraceRow& first, const TraceRow& second,
                                             Tick tick) {
  const bool have_same_fields = std::equal(
      first.fields.begin(), first.fields.end(), second.fields.begin(), second.fields.end(),
      [](const TraceField& a, const TraceField& b) { return a.name == b.name; });
  if ((first.entity != kWorld && have_same_fields) || (clash_tick_ == tick && !clashes_.empty())) {
    return;
  }
  constexpr std::size_t kMostExamined = 32;
  std::vector<Clash> clashes;
  for (std::size_t i = 0; i < std::min(first.fields.size(), kMostExamined); ++i) {
    const auto& [name, value] = first.fields[i];
    const RowValue* other = second.find(name);
    if (other == nullptr || *other == value) {
      continue;
    }
    const Clash& clash = clashes.emplace_back(name, value, *other);
    if (std::find(clashes_.begin(), clashes_.end(), clash) != clashes_.end()) {
      throw FileError(
          {.file = file_,
           .line = static_cast<std::size_t>(second.line),
           .message =
               fmt::format("this row would replace that of line {}, since both are the state "
                           "of {} at tick {}; but their {} is {} and {}, as it was before",
                           first.line, spell_name(first.entity), tick.count, spell_name(name),
                           spell_value(value), spell_value(*other)),
           .hint = first.entity == kWorld
                       ? "if that names the entity, give --columns entity=" + spell_name(name)
                       : "give the rows of one entity no field in common"});
    }
  }
  clashes_ = std::move(clashes);
  clash_tick_ = tick;
}

}  // namespace projsim
