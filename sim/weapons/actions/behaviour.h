// What a kind of processor is. Each is one file in sim/processors, named for the kind, with a class
// and a function `make_KIND` that makes one from a `Setup`.
#pragma once

#include <array>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "sim/weapons/actions/phrase.h"
#include "sim/weapons/actions/processor_context.h"
#include "sim/weapons/actions/setup.h"

namespace projsim {

using On = Processor::On;

/// What a processor is told of, whatever its triggers.
enum class Hook : std::uint8_t {
  // Of its item: every action's processors hear these, unless the action is in another set.
  kWake,
  kEquip,
  kUnequip,
  kOwnerMode,
  kOwnerState,
  kOwnerStance,
  // Of its action's set.
  kSetEnter,
  kSetExit,
  // Of its action.
  kActionStart,
  kActionRelease,
  kActionExit,  ///< However it ended.
  kActionFailure,
  kTriggerEnter,
  kTriggerExit,
};

inline constexpr std::array<std::string_view, 14> kHookNames{
    "wake",         "equip",          "unequip",       "owner_mode",   "owner_state",
    "owner_stance", "set_enter",      "set_exit",      "action_start", "action_release",
    "action_exit",  "action_failure", "trigger_enter", "trigger_exit"};

/// The hit that a `do_damage` is about to deal.
struct Blow {
  Fixed multiplier = kOne;
  bool critical = false;
  bool missed = false;
  std::string_view element{};
  std::string_view reaction{};
};

/// It holds only its settings. Whatever changes goes through the `ProcessorContext`, and so is
/// hashed and saved.
class Behaviour {
 public:
  Behaviour() = default;
  Behaviour(const Behaviour&) = delete;
  Behaviour& operator=(const Behaviour&) = delete;
  virtual ~Behaviour() = default;

  /// One line, of its settings.
  virtual void summarise(Phrase& out) const = 0;
  virtual std::vector<On> default_triggers() const { return {On::kStart}; }
  /// Whether it ever completes or is interrupted.
  virtual bool signals() const { return true; }

  virtual void run(ProcessorContext& turn) const = 0;
  /// When a `ProcessorContext::wait` is over.
  virtual void after_wait(ProcessorContext& turn) const { turn.complete(); }
  /// When a wait is cancelled.
  virtual void on_cut_short(ProcessorContext& turn) const { turn.cut_short(); }
  /// When a `ProcessorContext::remind` is due.
  virtual void on_reminder(ProcessorContext& /*turn*/) const {}
  virtual void on_hook(Hook /*hook*/, ProcessorContext& /*turn*/) const {}

  /// Asked by each `do_damage` below it.
  virtual void change_blow(ProcessorContext& /*turn*/, BodyId /*target*/, Blow& /*blow*/) const {}
  /// Asked, while it has a memo, when another of its owner's items is to start an action.
  virtual bool blocks(const Action& /*action*/) const { return false; }
};

struct ProcessorKind {
  std::string_view name;
  std::unique_ptr<Behaviour> (*make)(Setup&);
};

/// The build lists them, from the names of the files.
std::span<const ProcessorKind> processor_kinds();

}  // namespace projsim
