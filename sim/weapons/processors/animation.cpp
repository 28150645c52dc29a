// The processors that wait, or that play modes, which are timed animations of the owner. Each
// completes when its time is over, and is interrupted if it is cut short.
#include "sim/weapons/actions/processor_context.h"

namespace projsim {
namespace {

void notify_of_mode_change(const ProcessorContext& context) {
  for (const LauncherId launcher : context.inventory()) {
    context.runner.notify_item(launcher, Hook::kOwnerMode);
  }
}

/// Interrupts any mode that the owner is playing, and waits for the end of this one.
void start_mode(const ProcessorContext& context, const Mode& mode) {
  ItemRunner& runner = context.runner;
  for (const LauncherId launcher : context.inventory()) {
    if (const std::optional<ActiveMode>& old = context.items[launcher].mode) {
      ProcessorContext{context, runner, runner.ref_of(launcher, *old)}.cancel_waits();
    }
  }
  context.item().mode = {mode.name, context.now, context.ref.action->key, context.ref.index};
  context.emit(events::ModeStart{mode.name});
  for (const Mark& mark : mode.marks) {
    TriggerPayload payload = context.payload;
    payload.mark = mark.name;
    runner.schedule(context.ref, Timer::Kind::kModeMark, mark.time, std::move(payload));
  }
  context.wait(mode.duration);
  notify_of_mode_change(context);
}

void end_mode(const ProcessorContext& context, WaitEnd end) {
  if (const std::optional<ActiveMode> mode = std::exchange(context.item().mode, std::nullopt)) {
    context.emit(events::ModeEnd{.name = find_by_name(context.launcher().modes, mode->name)->name,
                                 .interrupted = end == WaitEnd::kCancelled});
    notify_of_mode_change(context);
  }
}

void build_wait(ProcessorSetup& setup, CompiledProcessor& processor) {
  const Tick duration = setup.duration("seconds");
  processor.summary << "wait " << duration;
  processor.run = [=](const ProcessorContext& context) { context.wait(duration); };
}

void build_play_mode(ProcessorSetup& setup, CompiledProcessor& processor) {
  const std::uint32_t mode = setup.choice("name", "mode", names_of(setup.launcher.modes));
  processor.summary << "play the mode " << setup.text("name");
  processor.run = [=](const ProcessorContext& context) {
    start_mode(context, context.launcher().modes[mode]);
  };
  processor.on_wait_end = end_mode;
}

/// Plays the next of a series of modes. An item has one step counter for all its branches, so a
/// press can change branch in the middle of a combo.
void build_combo(ProcessorSetup& setup, CompiledProcessor& processor) {
  const std::string branch = setup.has("branch") ? setup.name("branch") : setup.action().name;
  const Tick window = setup.duration("window");
  std::vector<std::uint32_t> steps;
  for (const std::string& key : setup.keys_in("steps")) {
    steps.push_back(setup.choice(key, "mode", names_of(setup.launcher.modes)));
  }
  setup.require(!steps.empty(), "steps", "combo needs the modes that are its steps");
  processor.summary << "advance the combo " << branch << " (" << setup.texts("steps")
                    << "), within " << window << " of the last step's end";

  processor.run = [=](const ProcessorContext& context) {
    ItemState& item = context.item();
    const std::uint32_t done = item.combo_step_at(context.now);
    item.combo_step = done < steps.size() ? done + 1 : 1;
    const Mode& mode = context.launcher().modes[steps[item.combo_step - 1]];
    item.combo_until = context.now + mode.duration + window;
    context.emit(events::Combo{branch, as_fixed(item.combo_step)});
    start_mode(context, mode);
  };
  processor.on_wait_end = end_mode;
}

}  // namespace

void register_animation(ProcessorKinds& kinds) {
  kinds["wait"] = build_wait;
  kinds["play_mode"] = build_play_mode;
  kinds["combo"] = build_combo;
}

}  // namespace projsim
