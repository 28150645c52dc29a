// The interface that each kind of processor implements. The kinds are in sim/weapons/processors.
#pragma once

#include <projsim/math/algebra.h>

#include <array>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "sim/weapons/actions/setup.h"

namespace projsim {

class ProcessorContext;
using On = Processor::On;

/// A notification that every active processor receives, whatever its triggers are.
enum class Hook : std::uint8_t {
  // These concern the item. They reach each of its actions that is not in another set.
  kWake,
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
  kActionExit,  ///< Sent however the action ended.
  kActionFailure,
  kTriggerEnter,
  kTriggerExit,
};

inline constexpr std::array<std::string_view, 14> kHookNames{
    "wake",         "equip",          "unequip",       "owner_mode",   "owner_state",
    "owner_stance", "set_enter",      "set_exit",      "action_start", "action_release",
    "action_exit",  "action_failure", "trigger_enter", "trigger_exit"};

/// The hit that a `do_damage` is about to deal.
struct MeleeHit {
  Fixed multiplier = kOne;
  bool critical = false;
  bool missed = false;
  std::string_view element{};
  std::string_view reaction{};
};

/// Builds one line of the text that `projsim describe` prints.
class SummaryWriter {
 public:
  explicit SummaryWriter(const Clock& clock) : clock_(clock) {}

  SummaryWriter& operator<<(std::string_view words);
  SummaryWriter& operator<<(Fixed number);  ///< Writes at most four decimal places.
  SummaryWriter& operator<<(Unit share) { return *this << Fixed::whole(100) * share << "%"; }
  SummaryWriter& operator<<(Tick duration) {
    return *this << to_fixed(clock_.seconds(duration)) << " s";
  }
  SummaryWriter& operator<<(const Vec3& v) {
    return *this << "(" << v.x << ", " << v.y << ", " << v.z << ")";
  }
  SummaryWriter& operator<<(const Span& span) {
    return span.low == span.high ? *this << span.low : *this << span.low << " to " << span.high;
  }
  SummaryWriter& operator<<(const std::vector<std::string>& names);

  /// Writes `parts` only if `condition` holds.
  SummaryWriter& add_if(bool condition, const auto&... parts) {
    return condition ? (*this << ... << parts) : *this;
  }

  const std::string& text() const { return text_; }

 private:
  const Clock& clock_;
  std::string text_;
};

/// What one kind of processor does. An object holds only its settings. Everything that changes goes
/// through the `ProcessorContext`, so that it is hashed and saved.
class ProcessorLogic {
 public:
  ProcessorLogic() = default;
  ProcessorLogic(const ProcessorLogic&) = delete;
  ProcessorLogic& operator=(const ProcessorLogic&) = delete;
  virtual ~ProcessorLogic() = default;

  /// Describes the settings in one line.
  virtual void summarise(SummaryWriter& out) const = 0;
  virtual std::vector<On> default_triggers() const { return {On::kStart}; }
  /// Returns whether the processor ever reports that it completed or was interrupted.
  virtual bool reports_result() const { return true; }

  virtual void run(const ProcessorContext& context) const = 0;
  /// Called when a `ProcessorContext::wait` ends. By default the processor completes.
  virtual void on_wait_end(const ProcessorContext& context) const;
  /// Called when a wait is cancelled. By default the processor is interrupted.
  virtual void on_wait_cancelled(const ProcessorContext& context) const;
  /// Called when a `ProcessorContext::set_alarm` is due.
  virtual void on_alarm(const ProcessorContext& /*context*/) const {}
  virtual void on_hook(Hook /*hook*/, const ProcessorContext& /*context*/) const {}

  /// Called by each later `do_damage` of the action, before it deals `hit`.
  virtual void modify_hit(const ProcessorContext& /*context*/, BodyId /*target*/,
                          MeleeHit& /*hit*/) const {}
  /// Returns whether another of the owner's items is barred from starting `action`. Only a
  /// processor that has a stored value is asked.
  virtual bool blocks(const Action& /*action*/) const { return false; }
};

/// The factory of each kind of processor, by the kind's name in the schema.
using ProcessorKinds =
    std::map<std::string_view, std::unique_ptr<ProcessorLogic> (*)(ProcessorSetup&)>;

template <class Logic>
std::unique_ptr<ProcessorLogic> make_processor(ProcessorSetup& setup) {
  return std::make_unique<Logic>(setup);
}

/// Each FILE.cpp in sim/weapons/processors defines `register_FILE(ProcessorKinds&)`. The build
/// generates this function, which calls them all.
const ProcessorKinds& processor_kinds();

}  // namespace projsim
