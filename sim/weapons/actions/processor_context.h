#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "sim/weapons/actor_control.h"

namespace projsim {

class Behaviour;
class ItemRunner;
struct ReadyAction;

/// One processor of one launcher.
struct Station {
  LauncherId launcher{};
  const ReadyAction* action = nullptr;
  std::uint32_t processor = 0;
};

/// All that a processor has to work with, for one call.
class ProcessorContext {
 public:
  ProcessorContext(ItemRunner& runner, const Station& station, Cause cause);

  /// For what reaches past its own action: other items, modes and switches.
  ItemRunner& runner() const { return runner_; }
  const WeaponContext& context() const { return context_; }
  const Station& station() const { return station_; }
  const Launcher& launcher() const { return context_.scenario[station_.launcher]; }
  /// Only for a processor that requires one.
  BodyId owner() const { return *launcher().owner; }
  std::string_view name_of(BodyId body) const { return context_.scenario[body].name; }
  Item& item() const { return context_.items.edit(station_.launcher); }
  const Cause& cause() const { return cause_; }

  /// Null unless its own action is playing.
  Playing* playing() const;
  /// From 0 to 1: now, or as it was when the action ended.
  Fixed charge() const;
  /// What set it off, or else all that the trigger touches.
  std::vector<Touched> touched() const;
  /// The actors among those, or else the one that its owner aims at.
  std::vector<BodyId> targets() const;

  Author author() const;
  void emit(const Event::Details& details) const { context_.emit(author(), details); }
  auto emitter() const {
    return [this](const Event::Details& details) { emit(details); };
  }
  /// Others each time, and no other processor's draws move them.
  RandomStream random() const;

  /// These trigger the later processors that listen.
  void complete() const;
  void cut_short() const;
  void complete_if(bool succeeded) const { succeeded ? complete() : cut_short(); }

  /// Until `after_wait`. Only a forced interruption cancels it, and it keeps a held action going.
  void wait(Tick duration) const;
  /// Calls `on_cut_short` for each of its waits.
  void stop_waiting() const;
  /// Until `on_reminder`, whatever happens.
  void remind(Tick later) const;

  void remember(std::string_view subject = {}, Fixed value = {}) const;
  bool remembers(std::string_view subject = {}) const;
  /// Returns what it had: about one subject, or about any.
  std::vector<Memo> forget(std::optional<std::string_view> subject = {}) const;

  /// A processor of its kind, on any of its owner's items, that has a memo of `subject`.
  std::optional<std::pair<ProcessorContext, Memo>> holder_of(std::string_view subject = {}) const;

  const Behaviour& behaviour() const;
  /// The turns of the active processors above it.
  std::vector<ProcessorContext> above() const;

 private:
  bool is_mine(const Memo& memo) const;

  ItemRunner& runner_;
  const WeaponContext& context_;
  Station station_;
  Cause cause_;
};

}  // namespace projsim
