#include "cli/trace/peers.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "io/file/problem.h"
#include "io/file/text.h"

namespace projsim {
namespace {

using Rows = std::span<TraceRow>;
using Group = std::vector<std::size_t>;

/// One peer's rows of a tick.
struct PeerTick {
  Rows rows;
  bool has_state = false;  ///< The peer wrote its state in this tick, even if that has no entity.
};

/// Peers may write their state at different intervals, so state counts only if both wrote it.
std::array<Rows, 2> comparable_parts(const PeerTick& a, const PeerTick& b) {
  const auto before_state = [](Rows rows) {
    const auto is_not_state = [](const TraceRow& row) { return row.kind != RowKind::kState; };
    return Rows(rows.begin(), std::partition_point(rows.begin(), rows.end(), is_not_state));
  };
  return a.has_state && b.has_state ? std::array{a.rows, b.rows}
                                    : std::array{before_state(a.rows), before_state(b.rows)};
}

/// Returns whether the way in which a peer's tick differs from another's shows that the peer had
/// not finished it. The other's side of each change is first.
bool is_unfinished(const std::vector<TraceChange>& changes, const TickDoubts& own,
                   const TickDoubts& other) {
  if (changes.empty()) {
    return false;
  }
  // A wrong input that the peer had no time to put right is a prediction.
  if (own.may_be_predicted && changes.front().kind == RowKind::kInput &&
      (other.ticks_left > own.ticks_left ||
       (other.ticks_left == own.ticks_left && !own.is_rewritten))) {
    return true;
  }
  // A peer that is killed between two rows leaves no other sign of it than the rows that it lacks.
  return own.is_last_written && !other.is_last_written &&
         std::all_of(changes.begin(), changes.end(), [&](const TraceChange& change) {
           return !change.rows[1] || (own.may_be_cut && !change.is_whole_row());
         });
}

/// What is known of a peer from its ticks so far.
struct PeerHistory {
  std::size_t ticks_with_state = 0;
  bool has_skipped_state = false;
  bool shares_a_tick = false;
  bool shares_state = false;
  bool has_stopped = false;  ///< The rest of its ticks are taken as unfinished.

  bool always_writes_state() const { return ticks_with_state >= 2 && !has_skipped_state; }
};

class PeerMerger {
 public:
  PeerMerger(const std::vector<std::unique_ptr<TraceSource>>& peers, FieldRules& rules)
      : peers_(peers), rules_(rules), heads_(peers.size()), histories_(peers.size()) {
    result_.ticks.resize(peers.size());
    result_.unfinished.resize(peers.size());
  }

  PeerComparison run() {
    for (std::size_t peer = 0; peer < peers_.size(); ++peer) {
      advance(peer);
    }
    while (const std::optional<Tick> now = earliest_tick()) {
      compare_tick(*now);
      for (std::size_t peer = 0; peer < peers_.size(); ++peer) {
        if (heads_[peer] != nullptr && heads_[peer]->tick == now) {
          PeerHistory& history = histories_[peer];
          history.ticks_with_state += heads_[peer]->has_state() ? 1U : 0U;
          history.has_skipped_state |= !heads_[peer]->has_state() && !history.always_writes_state();
          result_.ticks[peer].add(*now);
          advance(peer);
        }
      }
    }
    require_shared_ticks();
    result_.difference = comparer_.result();
    return result_;
  }

 private:
  void advance(std::size_t peer) {
    TraceTick*& head = heads_[peer];
    while ((head = peers_[peer]->next()) != nullptr &&
           (head->is_unfinished || histories_[peer].has_stopped)) {
      result_.unfinished[peer].add(head->tick);
    }
    if (head != nullptr) {
      rules_.remove_ignored(*head);
      std::erase_if(head->rows, std::mem_fn(&TraceRow::is_marker));  // A marker is not state.
    }
  }

  std::optional<Tick> earliest_tick() const {
    std::optional<Tick> earliest;
    for (const TraceTick* head : heads_) {
      earliest = head != nullptr ? std::min(head->tick, earliest.value_or(head->tick)) : earliest;
    }
    return earliest;
  }

  /// Returns each peer's rows, or nothing for a peer that does not share the tick. If only events
  /// are written in this tick, a peer that was running and wrote none shares it too.
  std::vector<std::optional<PeerTick>> rows_at(Tick now) const {
    const auto is_now = [&](const TraceTick* head) { return head != nullptr && head->tick == now; };
    const bool has_state = std::any_of(heads_.begin(), heads_.end(), [&](const TraceTick* head) {
      return is_now(head) && head->has_state();
    });
    std::vector<std::optional<PeerTick>> rows(peers_.size());
    for (std::size_t peer = 0; peer < peers_.size(); ++peer) {
      if (is_now(heads_[peer])) {
        rows[peer] = {
            heads_[peer]->rows,
            heads_[peer]->has_state() || (has_state && histories_[peer].always_writes_state())};
      } else if (!has_state && heads_[peer] != nullptr && result_.ticks[peer].count > 0) {
        rows[peer].emplace();
      }
    }
    return rows;
  }

  /// Leaves out, from this tick on, each peer that differs only because of where it stops.
  void drop_unfinished_peers(Tick now, std::vector<std::optional<PeerTick>>& rows) {
    const auto doubts_of = [&](std::size_t peer) {
      return heads_[peer]->tick == now ? heads_[peer]->doubts : TickDoubts();
    };
    for (std::size_t peer = 0; peer < rows.size(); ++peer) {
      const bool is_in_doubt =
          rows[peer] && (doubts_of(peer).is_last_written || doubts_of(peer).may_be_predicted);
      for (std::size_t other = 0; is_in_doubt && rows[peer] && other < rows.size(); ++other) {
        if (other != peer && rows[other] &&
            is_unfinished(difference_of(*rows[other], *rows[peer]).first, doubts_of(peer),
                          doubts_of(other))) {
          rows[peer].reset();
          histories_[peer].has_stopped = true;
          result_.unfinished[peer].add(now);
          advance(peer);
        }
      }
    }
  }

  void compare_tick(Tick now) {
    std::vector<std::optional<PeerTick>> rows = rows_at(now);
    drop_unfinished_peers(now, rows);
    Group present;
    for (std::size_t peer = 0; peer < rows.size(); ++peer) {
      if (rows[peer]) {
        present.push_back(peer);
      }
    }
    if (present.size() < 2) {
      return;
    }
    result_.compared.add(now);
    if (present.size() == peers_.size()) {
      result_.shared_by_all.add(now);
    }
    const auto with_state = std::count_if(present.begin(), present.end(),
                                          [&](std::size_t peer) { return rows[peer]->has_state; });
    result_.ticks_with_state += with_state >= 2 ? 1U : 0U;
    for (const std::size_t peer : present) {
      histories_[peer].shares_a_tick = true;
      histories_[peer].shares_state |= with_state >= 2 && rows[peer]->has_state;
    }
    if (peers_.size() > 2 && result_.odd_ones.empty()) {
      vote(now, rows, present);
    }
    // Until some peers disagree, any two stand for all.
    const bool has_pair = !result_.groups.empty();
    const std::optional<PeerTick>& a = rows[has_pair ? result_.pair[0] : present[0]];
    const std::optional<PeerTick>& b = rows[has_pair ? result_.pair[1] : present[1]];
    if (a && b) {
      const auto [x, y] = comparable_parts(*a, *b);
      comparer_.add(now, x, y);
    }
  }

  TraceDifference difference_of(const PeerTick& a, const PeerTick& b) {
    const auto [x, y] = comparable_parts(a, b);
    TraceComparer comparer(rules_);
    comparer.add({}, x, y);
    return comparer.result();
  }

  /// Groups the peers that agree. If there are several groups, it chooses the pair to report, and
  /// names the odd ones out as soon as one group is the largest.
  void vote(Tick now, const std::vector<std::optional<PeerTick>>& rows, Group present) {
    // A peer with no state in this tick would agree with any state, so it has no vote.
    const auto voters = std::stable_partition(
        present.begin(), present.end(), [&](std::size_t peer) { return rows[peer]->has_state; });
    std::vector<Group> groups;
    for (auto peer = present.begin(); peer != present.end(); ++peer) {
      const auto group = std::find_if(groups.begin(), groups.end(), [&](const Group& known) {
        return !difference_of(*rows[known.front()], *rows[*peer]).differs();
      });
      if (group == groups.end()) {
        groups.push_back({*peer});
      } else if (peer < voters || voters == present.begin()) {
        group->push_back(*peer);
      }
    }
    if (groups.size() == 1) {
      return;
    }
    std::stable_sort(groups.begin(), groups.end(),
                     [](const Group& a, const Group& b) { return a.size() > b.size(); });
    const bool has_majority = groups[0].size() > groups[1].size();
    if (result_.groups.empty()) {
      result_.pair = {groups[0][0], groups[1][0]};
    }
    if (result_.groups.empty() || has_majority) {
      result_.groups = groups;
      result_.vote_tick = now;
    }
    for (std::size_t i = 1; has_majority && i < groups.size(); ++i) {
      result_.odd_ones.insert(result_.odd_ones.end(), groups[i].begin(), groups[i].end());
    }
    std::sort(result_.odd_ones.begin(), result_.odd_ones.end());
  }

  void require_shared_ticks() const {
    const bool any_has_state =
        std::any_of(histories_.begin(), histories_.end(),
                    [](const PeerHistory& one) { return one.ticks_with_state > 0; });
    auto alone = std::find_if(histories_.begin(), histories_.end(),
                              [](const PeerHistory& one) { return !one.shares_a_tick; });
    if (alone == histories_.end() && any_has_state && !comparer_.result().differs()) {
      alone = std::find_if(histories_.begin(), histories_.end(),
                           [](const PeerHistory& one) { return !one.shares_state; });
    }
    if (alone == histories_.end()) {
      return;
    }
    std::string ranges;
    for (std::size_t peer = 0; peer < peers_.size(); ++peer) {
      const TickSet& ticks = result_.ticks[peer];
      ranges +=
          fmt::format("{}{} has ", ranges.empty() ? "" : "; ", printable(peers_[peer]->name()));
      ranges += ticks.count == 0
                    ? "no finished tick"
                    : fmt::format("ticks {} to {}", ticks.first.count, ticks.last.count);
    }
    throw FileError(
        {.file = peers_[static_cast<std::size_t>(alone - histories_.begin())]->name(),
         .message = alone->shares_a_tick
                        ? "this peer never writes state in the same tick as another peer, so its "
                          "state cannot be compared"
                        : "this peer shares no tick with another peer, so it cannot be compared",
         .hint =
             alone->shares_a_tick ? "have every peer write its state in the same ticks" : ranges});
  }

  const std::vector<std::unique_ptr<TraceSource>>& peers_;
  FieldRules& rules_;
  std::vector<TraceTick*> heads_;  ///< Each peer's next tick, or null after its last.
  std::vector<PeerHistory> histories_;
  TraceComparer comparer_{rules_};
  PeerComparison result_;
};

}  // namespace

PeerComparison compare_peers(const std::vector<std::unique_ptr<TraceSource>>& peers,
                             FieldRules& rules) {
  return PeerMerger(peers, rules).run();
}

}  // namespace projsim
