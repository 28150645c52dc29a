#pragma once

#include <optional>
#include <string>
#include <vector>

#include "io/log/sink.h"
#include "io/scenario/load.h"

namespace projsim {

/// Holds a run against its scenario's expectations, as it goes.
class ExpectationCheck : public Sink {
 public:
  /// `loaded` must outlast this. Its simulator's data may be moved away.
  explicit ExpectationCheck(const LoadedScenario& loaded);

  void on_tick(const TickReport& report, const Simulation& simulation) override;

  /// After the run. Each has the nearest event, or one too many, as its hint.
  std::vector<Problem> failures() const;
  bool all_hold() const;

 private:
  /// How far an event is from a pattern: in conditions, and then in numbers.
  struct Miss {
    int conditions = 0;
    Quantity distance;

    bool is_nearer_than(const Miss& other) const {
      return conditions != other.conditions ? conditions < other.conditions
                                            : distance < other.distance;
    }
  };

  /// The nearest to a pattern of the events that did not match it.
  struct Nearest {
    std::optional<Miss> miss;
    std::string line;

    void consider(const Event& event, const Miss& by, std::string_view note = {});
  };

  /// The event that `after` or `before` picks out.
  struct Landmark {
    bool passed = false;
    Nearest nearest;

    void look_at(const Event& event, const std::optional<Pattern>& pattern);
  };

  struct Complaint {
    std::string message;
    std::string hint;
  };

  struct Watch {
    const Expectation* expectation = nullptr;
    Landmark after{};
    Landmark before{};
    Nearest nearest{};
    std::int64_t count = 0;
    Quantity damage{};
    std::optional<Fixed> first_hit{};
    std::optional<Fixed> time_to_kill{};
    std::string last_match{};

    void look_at(const Event& event);
    /// Nothing if the expectation holds.
    std::optional<Complaint> complaint() const;
  };

  static Miss miss_of(const Event& event, const Pattern& pattern);

  const LoadedScenario& loaded_;
  std::vector<Watch> watches_;
};

/// "FILE:LINE:COLUMN: expected ...", and the hint indented below it.
std::string describe_failures(const std::vector<Problem>& failures);

}  // namespace projsim
