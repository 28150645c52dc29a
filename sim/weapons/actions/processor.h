// A processor is one step of an action, such as "fire". Each kind is in sim/weapons/processors.
#pragma once

#include <functional>
#include <map>

#include "sim/weapons/actions/setup.h"

namespace projsim {

struct ProcessorContext;
using On = Processor::On;

/// A notification that any active processor can receive, whatever its triggers are.
enum class Hook : std::uint8_t {
  // These concern the item. They reach each of its actions that is not in another set.
  kWake,  ///< This hook is sent at tick 0, and when the owner spawns.
  kEquip,
  kUnequip,
  kOwnerMode,
  kOwnerState,
  kOwnerStance,
  // These concern the set that the processor's action is in.
  kSetEnter,
  kSetExit,
  // These concern the processor's action.
  kActionStart,
  kActionRelease,
  kActionExit,  ///< This hook is sent however the action ended.
  kActionFailure,
  kTriggerEnter,
  kTriggerExit,
};

/// The name of each `Hook`, in the same order.
inline constexpr std::array kHookNames{
    "wake",         "equip",          "unequip",       "owner_mode",   "owner_state",
    "owner_stance", "set_enter",      "set_exit",      "action_start", "action_release",
    "action_exit",  "action_failure", "trigger_enter", "trigger_exit"};

enum class WaitEnd : std::uint8_t { kElapsed, kCancelled };

/// The hit that a `do_damage` is about to deal.
struct MeleeHit {
  Fixed multiplier = kOne;
  bool critical = false;
  bool missed = false;
  std::string_view element{};
  std::string_view reaction{};
};

/// One line of the text that `projsim describe` prints.
struct SummaryLine {
  const Clock& clock;
  std::string text{};

  SummaryLine& operator<<(std::string_view words);
  SummaryLine& operator<<(const std::vector<std::string>& names);
  SummaryLine& operator<<(Fixed number);  ///< Writes at most four decimal places.
  SummaryLine& operator<<(Unit fraction) { return *this << Fixed::whole(100) * fraction << "%"; }
  SummaryLine& operator<<(Tick time) { return *this << to_fixed(clock.seconds(time)) << " s"; }
  SummaryLine& operator<<(const Vec3& v) {
    return *this << "(" << v.x << ", " << v.y << ", " << v.z << ")";
  }
  SummaryLine& operator<<(const Span& span) {
    return span.low == span.high ? *this << span.low : *this << span.low << " to " << span.high;
  }

  /// Writes `parts` only if `condition` holds.
  SummaryLine& add_if(bool condition, const auto&... parts) {
    return condition ? (*this << ... << parts) : *this;
  }
};

/// A processor's behaviour, as callbacks that have captured its settings. Only `run` is required.
/// Whatever a callback changes goes through its `ProcessorContext`, so that it is hashed and saved.
struct CompiledProcessor {
  template <class... Arguments>
  using Handler = std::function<void(const ProcessorContext&, Arguments...)>;

  const Processor& definition;
  SummaryLine summary;
  /// A builder may replace the default trigger. Triggers in the definition replace the builder's.
  std::vector<On> on{On::kStart};
  bool reports_result = true;  ///< The processor can complete or be interrupted.
  /// Seeds the processor's random numbers. It is the kind, and how many of that kind come before.
  std::string random_key{};

  Handler<> run{};
  std::map<Hook, Handler<>> hooks{};
  /// Runs when a `ProcessorContext::wait` ends, before the processor completes or is interrupted.
  Handler<WaitEnd> on_wait_end{};
  /// Runs when a `Timer::Kind::kAlarm` that the processor has scheduled is due.
  Handler<> on_alarm{};
  /// Changes the hit of each later `do_damage` in the action: see processors/melee.cpp.
  Handler<MeleeHit&> modify_hit{};
  /// Overrides a property of the owner: see processors/owner_overrides.cpp.
  Handler<std::optional<std::uint32_t>> apply_override{};
  /// Returns whether the owner's other items are barred from starting an action. The processor is
  /// asked only while it has a stored value.
  std::function<bool(const Action&)> blocks{};

  bool runs_on(On trigger) const { return definition.active && has(on, trigger); }
};

/// The builder of each kind of processor, by the kind's name in the schema.
using ProcessorKinds = std::map<std::string_view, void (*)(ProcessorSetup&, CompiledProcessor&)>;

/// Each FILE.cpp in sim/weapons/processors defines `register_FILE(ProcessorKinds&)`. The build
/// generates this function, which calls them all.
const ProcessorKinds& processor_kinds();

}  // namespace projsim
