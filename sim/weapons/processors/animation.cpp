// The processors that play modes, which are timed animations of the owner.
#include "sim/weapons/actions/processor_context.h"

namespace projsim {
namespace {

/// The base of the processors that play a mode. Each completes when its mode ends, and is
/// interrupted if its mode is.
class ModePlayer : public ProcessorLogic {
 public:
  void on_wait_end(const ProcessorContext& context) const override {
    end_mode(context, {});
    context.complete();
  }

  void on_wait_cancelled(const ProcessorContext& context) const override {
    end_mode(context, {.name = {}, .interrupted = true});
    context.report_interrupted();
  }

 protected:
  /// Interrupts any mode that the owner is playing, and waits for the end of this one.
  static void start_mode(const ProcessorContext& context, const Mode& mode) {
    ItemRunner& runner = context.runner();
    for (const LauncherId launcher : context.inventory()) {
      if (const std::optional<ActiveMode>& old = context.items[launcher].mode) {
        ProcessorContext(runner, runner.ref_of(launcher, *old)).cancel_waits();
      }
    }
    context.item().mode = {mode.name, context.now, context.ref().action->key, context.ref().index};
    context.emit(events::ModeStart{mode.name});
    for (const Mark& mark : mode.marks) {
      TriggerPayload payload = context.payload();
      payload.mark = mark.name;
      runner.schedule(context.ref(), Timer::Kind::kModeMark, mark.time, std::move(payload));
    }
    context.wait(mode.duration);
    notify_inventory(context);
  }

  static const Mode* read_mode(ProcessorSetup& setup, const std::string& key) {
    setup.require_known(key, "mode", names_of(setup.launcher().modes));
    return find_mode(setup.launcher(), setup.text(key));
  }

 private:
  static void end_mode(const ProcessorContext& context, events::ModeEnd event) {
    if (const std::optional<ActiveMode> mode = std::exchange(context.item().mode, std::nullopt)) {
      event.name = find_mode(context.launcher(), mode->name)->name;
      context.emit(event);
      notify_inventory(context);
    }
  }

  static void notify_inventory(const ProcessorContext& context) {
    for (const LauncherId launcher : context.inventory()) {
      context.runner().notify_item(launcher, Hook::kOwnerMode);
    }
  }
};

class PlayMode : public ModePlayer {
 public:
  explicit PlayMode(ProcessorSetup& setup)
      : name_(setup.text("name")), mode_(read_mode(setup, "name")) {}

  void summarise(SummaryWriter& out) const override { out << "play the mode " << name_; }
  void run(const ProcessorContext& context) const override { start_mode(context, *mode_); }

 private:
  std::string name_;
  const Mode* mode_;
};

/// Plays the next of a series of modes. An item has one step counter for all its branches, so a
/// press can change branch in the middle of a combo.
class Combo : public ModePlayer {
 public:
  explicit Combo(ProcessorSetup& setup)
      : branch_(setup.has("branch") ? setup.name("branch") : setup.action().name),
        names_(setup.texts("steps")),
        window_(setup.duration("window")) {
    setup.require(!names_.empty(), "steps", "combo needs the modes that are its steps");
    for (const std::string& key : setup.keys_in("steps")) {
      steps_.push_back(read_mode(setup, key));
    }
  }

  void summarise(SummaryWriter& out) const override {
    out << "advance the combo " << branch_ << " (" << names_ << "), within " << window_
        << " of the last step's end";
  }

  void run(const ProcessorContext& context) const override {
    ItemState& item = context.item();
    const Tick now = context.now;
    const std::uint32_t done = item.combo_step_at(now);
    item.combo_step = done < steps_.size() ? done + 1 : 1;
    const Mode& mode = *steps_[item.combo_step - 1];
    item.combo_until = now + mode.duration + window_;
    context.emit(events::Combo{branch_, as_fixed(item.combo_step)});
    start_mode(context, mode);
  }

 private:
  std::string branch_;
  std::vector<std::string> names_;
  Tick window_;
  std::vector<const Mode*> steps_;
};

}  // namespace

void register_animation(ProcessorKinds& kinds) {
  kinds["play_mode"] = make_processor<PlayMode>;
  kinds["combo"] = make_processor<Combo>;
}

}  // namespace projsim
