#include "sim/weapons/actions/behaviour.h"

namespace projsim {
namespace {

/// It completes when they have turned, and is interrupted if there is no target.
class AlignToTarget : public Behaviour {
 public:
  explicit AlignToTarget(Setup& setup)
      : length_(setup.duration("seconds")),
        radius_(setup.number("radius", {}, {{}, limits::kCoordinate})),
        turns_target_(!setup.flag("only_owner")) {
    setup.require_owner();
  }

  void summarise(Phrase& out) const override {
    out << (turns_target_ ? "turn the owner and the target to face each other"
                          : "turn the owner to its target");
    if (length_ != Tick{}) {
      out << " over " << length_;
    }
    if (radius_ != Fixed{}) {
      out << ", looking within " << radius_;
    }
  }

  void run(ProcessorContext& turn) const override {
    const WeaponContext& context = turn.context();
    const auto place_of = [&](BodyId body) {
      return context.world.pose_of(body, context.instant()).position;
    };
    const LauncherId item = turn.station().launcher;
    const std::vector<BodyId> targets = turn.targets();
    const auto is_foe = [&](BodyId body) {
      return context.scenario[body].actor &&
             may_hit({.skip_team = true}, turn.owner(), body, context.scenario);
    };
    const std::optional<BodyId> target =
        targets.empty() ? nearest_to(context, turn.owner(), radius_, is_foe, turn.launcher().rewind)
                        : targets.front();
    if (!target) {
      turn.cut_short();
      return;
    }
    face(context, turn.owner(), place_of(turn.owner()) + seen_offset(context, item, *target),
         length_);
    if (turns_target_) {
      face(context, *target, place_of(turn.owner()), length_);
    }
    turn.emit(events::Align{turn.name_of(*target)});
    turn.wait(length_);
  }

 private:
  Tick length_;
  Fixed radius_;
  bool turns_target_;
};

}  // namespace

std::unique_ptr<Behaviour> make_align_to_target(Setup& setup) {
  return std::make_unique<AlignToTarget>(setup);
}

}  // namespace projsim
