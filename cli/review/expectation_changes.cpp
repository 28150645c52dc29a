#include "cli/review/expectation_changes.h"

#include <google/protobuf/text_format.h>

#include <algorithm>
#include <set>

#include "cli/diff/cause.h"
#include "cli/review/pairing.h"

namespace projsim {
namespace {

/// What an edit does to an expectation, in rising order of concern.
enum class Effect : std::uint8_t { kStricter, kUnknown, kLooser };

Effect looser_if(bool is_looser) { return is_looser ? Effect::kLooser : Effect::kStricter; }

std::string one_line(std::string_view name, const Message& message) {
  google::protobuf::TextFormat::Printer printer;
  printer.SetSingleLineMode(true);
  std::string text;
  printer.PrintToString(message, &text);
  return std::string(name) + " { " + text + '}';
}

/// Writes out the defaults, so that two ways to say one thing compare as equal.
v1::Expectation with_defaults(v1::Expectation expectation) {
  constexpr double kDefaultTolerance = 0.001;
  expectation.clear_description();
  if (expectation.has_count()) {
    expectation.mutable_count_range()->set_min(expectation.count());
    expectation.mutable_count_range()->set_max(expectation.count());
    expectation.clear_count();
  } else if (!expectation.has_count_range() &&
             (!expectation.has_total_damage() || expectation.has_time_to_kill())) {
    expectation.mutable_count_range()->set_min(1);
  }
  if (!expectation.has_tolerance()) {
    expectation.set_tolerance(kDefaultTolerance);
  }
  if (!expectation.has_share_of_runs()) {
    expectation.mutable_share_of_runs()->set_min(1);
  }
  expectation.set_seeds(std::max(expectation.seeds(), 1U));
  return expectation;
}

/// Returns whether the new value of a `min` or a `max` lets more through than the old one.
bool is_wider(const MessageDifference& bound) {
  const std::optional<double> before = parse_double(bound.values[0]);
  const std::optional<double> after = parse_double(bound.values[1]);
  return !after || (before && (bound.path.ends_with(".min") ? *after < *before : *after > *before));
}

/// Returns whether both ends of a range moved the same way, as from `count: 3` to `count: 4`.
bool is_shifted(const v1::Expectation::Range& before, const v1::Expectation::Range& after) {
  return before.has_min() && before.has_max() && after.has_min() && after.has_max() &&
         (after.min() - before.min()) * (after.max() - before.max()) > 0;
}

/// Compares an old expectation with a new one.
class ExpectationComparer {
 public:
  ExpectationComparer(v1::Expectation before, v1::Expectation after)
      : before_(std::move(before)), after_(std::move(after)) {
    take_conditions();
    for (const MessageDifference& edit : compare_messages(before_, after_)) {
      edits.push_back(FieldChange{.field = edit.path, .values = edit.values}.words());
    }
    before_ = with_defaults(before_);
    after_ = with_defaults(after_);
    for (const MessageDifference& edit : compare_messages(before_, after_)) {
      judge(edit);
    }
    if (has_wider_condition_) {
      add_within_a_run(effect_of_matching(Matches::kMore));
    }
    if (has_narrower_condition_) {
      add_within_a_run(effect_of_matching(Matches::kFewer));
    }
  }

  Effect effect = Effect::kStricter;  ///< That of the most worrying edit.
  std::vector<std::string> edits;

 private:
  enum class Matches : std::uint8_t { kMore, kFewer };

  /// Compares the two lists of `where`, in which order does not matter, and then empties them.
  void take_conditions() {
    const auto old_conditions = before_.where();
    const auto conditions = after_.where();
    before_.clear_where();
    after_.clear_where();
    auto [removed, added] = unmatched_items(old_conditions, conditions);
    for (const int index : removed) {
      const auto& old = old_conditions[index];
      const auto edited = std::find_if(added.begin(), added.end(), [&](int other) {
        return conditions[other].field() == old.field();
      });
      if (edited == added.end()) {
        edits.push_back(one_line("where", old) + " removed");
        has_wider_condition_ = true;
        continue;
      }
      for (const MessageDifference& edit : compare_messages(old, conditions[*edited])) {
        edits.push_back(
            FieldChange{.name = "where " + old.field(), .field = edit.path, .values = edit.values}
                .words());
        if (edit.path == "min" || edit.path == "max") {
          (is_wider({'.' + edit.path, {}, edit.values}) ? has_wider_condition_
                                                        : has_narrower_condition_) = true;
        } else {
          effect = std::max(effect, Effect::kUnknown);
        }
      }
      added.erase(edited);
    }
    for (const int index : added) {
      edits.push_back(one_line("where", conditions[index]) + " added");
      has_narrower_condition_ = true;
    }
  }

  void judge(const MessageDifference& edit) {
    const std::set<std::string> ranges{"count_range", "total_damage", "time_to_kill"};
    std::set<std::string> filters{"projectile", "launcher", "target", "tick"};
    if (!before_.has_entity()) {
      filters.insert("event");  // An entity with no event is tested on its state instead.
    }
    const std::string field = edit.path.substr(0, edit.path.find('.'));
    if (field == "seeds") {
      effect = std::max(effect, looser_if(after_.seeds() < before_.seeds()));
    } else if (field == "share_of_runs") {
      effect = std::max(effect, looser_if(is_wider(edit)));
    } else if (ranges.contains(field)) {
      const auto range_in = [&](const Message& owner) -> const v1::Expectation::Range& {
        return static_cast<const v1::Expectation::Range&>(
            FieldValue::named(owner, field.c_str()).message());
      };
      add_within_a_run(is_shifted(range_in(before_), range_in(after_)) ? Effect::kUnknown
                                                                       : looser_if(is_wider(edit)));
    } else if (field == "tolerance") {
      add_within_a_run(effect_of_matching(
          after_.tolerance() > before_.tolerance() ? Matches::kMore : Matches::kFewer));
    } else if (filters.contains(field) && edit.values[1] == FieldChange::kAbsent) {
      add_within_a_run(effect_of_matching(Matches::kMore));
    } else if (filters.contains(field) && edit.values[0] == FieldChange::kAbsent) {
      add_within_a_run(effect_of_matching(Matches::kFewer));
    } else if (is_set(before_, field.c_str()) && !is_set(after_, field.c_str()) &&
               (field == "position" || field == "after" || field == "before")) {
      // More events now match, and those that `after` and `before` pick out need not happen.
      add_within_a_run(std::max(effect_of_matching(Matches::kMore), Effect::kUnknown));
    } else {
      effect = std::max(effect, Effect::kUnknown);
    }
  }

  /// More matches make it easier to reach a least count, and harder to stay under a greatest.
  Effect effect_of_matching(Matches matches) const {
    const bool needs_some = before_.count_range().min() > 0 || before_.total_damage().min() > 0 ||
                            before_.has_time_to_kill();
    const bool needs_few = before_.count_range().has_max() || before_.total_damage().has_max();
    return needs_some == needs_few ? Effect::kUnknown
                                   : looser_if(needs_some == (matches == Matches::kMore));
  }

  /// If the expectation may hold in at most some share of the runs, a stricter test of each run
  /// makes that easier.
  void add_within_a_run(Effect within) {
    effect = std::max(effect, before_.share_of_runs().has_max() ? Effect::kUnknown : within);
  }

  v1::Expectation before_;
  v1::Expectation after_;
  bool has_wider_condition_ = false;     ///< A condition was dropped or widened.
  bool has_narrower_condition_ = false;  ///< A condition was added or narrowed.
};

}  // namespace

std::vector<ExpectationChange> compare_expectations(const Document& before, const Document* after) {
  using enum ExpectationChange::Kind;
  const auto& old_list = before.scenario().expect();
  const auto& list =
      (after != nullptr ? after->scenario() : v1::Scenario::default_instance()).expect();
  std::array<std::vector<int>, 2> unmatched = unmatched_items(old_list, list);
  std::vector<int>& olds = unmatched[0];
  std::vector<int>& news = unmatched[1];
  std::erase_if(olds, [&](int index) {
    const auto stricter = std::find_if(news.begin(), news.end(), [&](int other) {
      return ExpectationComparer(old_list[index], list[other]).effect == Effect::kStricter;
    });
    if (stricter == news.end()) {
      return false;
    }
    news.erase(stricter);
    return true;
  });

  const auto partners = pair_by_score(olds.size(), news.size(), [&](std::size_t i, std::size_t k) {
    return similarity(features_of(old_list[olds[i]]), features_of(list[news[k]]));
  });
  const auto path_of = [](int index) { return "expect[" + std::to_string(index) + ']'; };
  std::vector<ExpectationChange> changes;
  for (std::size_t i = 0; i < olds.size(); ++i) {
    const v1::Expectation& old = old_list[olds[i]];
    if (!partners[i]) {
      changes.push_back({kRemoved, before.place_of(path_of(olds[i])), one_line("expect", old)});
      continue;
    }
    const int partner = news[*partners[i]];
    const ExpectationComparer comparer(old, list[partner]);
    changes.push_back({comparer.effect == Effect::kLooser ? kLoosened : kChanged,
                       after->place_of(path_of(partner)), one_line("expect", old), comparer.edits});
  }
  return changes;
}

}  // namespace projsim
