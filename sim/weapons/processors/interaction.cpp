// The processors that face a target or interact with a body.
#include "sim/combat/combat.h"
#include "sim/weapons/actions/processor_context.h"

namespace projsim {
namespace {

/// Turns the owner toward its target. It completes after the turn, and is interrupted if there is
/// no target.
class AlignToTarget : public ProcessorLogic {
 public:
  explicit AlignToTarget(ProcessorSetup& setup)
      : duration_(setup.duration("seconds")),
        radius_(setup.number("radius", {}, {{}, limits::kCoordinate})),
        turns_target_(!setup.flag("only_owner")) {
    setup.require_owner();
  }

  void summarise(SummaryWriter& out) const override {
    out << (turns_target_ ? "turn the owner and the target to face each other"
                          : "turn the owner to its target");
    out.add_if(duration_ != Tick{}, " over ", duration_);
    out.add_if(radius_ != Fixed{}, ", looking within ", radius_);
  }

  void run(const ProcessorContext& context) const override {
    const auto place_of = [&](BodyId body) {
      return context.world.pose_of(body, context.instant()).position;
    };
    const LauncherId item = context.launcher_id();
    const std::vector<BodyId> targets = context.targets();
    const auto is_foe = [&](BodyId body) {
      return context.scenario[body].actor &&
             may_hit({.skip_team = true}, context.owner(), body, context.scenario);
    };
    const std::optional<BodyId> target =
        targets.empty()
            ? nearest_body_to(context, context.owner(), radius_, is_foe, context.launcher().rewind)
            : targets.front();
    if (!target) {
      context.report_interrupted();
      return;
    }
    face(context, context.owner(),
         place_of(context.owner()) + rewound_offset_to(context, item, *target), duration_);
    if (turns_target_) {
      face(context, *target, place_of(context.owner()), duration_);
    }
    context.emit(events::Align{context.name_of(*target)});
    context.wait(duration_);
  }

 private:
  Tick duration_;
  Fixed radius_;
  bool turns_target_;
};

/// Interacts with the nearest body that answers the owner's interactor. It is interrupted if none
/// does.
class OwnerInteractor : public ProcessorLogic {
 public:
  explicit OwnerInteractor(ProcessorSetup& setup) {
    if (const Actor* owner = setup.require_owner()) {
      setup.require_of_owner(owner->interactor.has_value(), {},
                             "owner_interactor needs the owner to have an interactor");
    }
  }

  void summarise(SummaryWriter& out) const override {
    out << "use the owner's interactor on the nearest thing";
  }

  void run(const ProcessorContext& context) const override {
    const Scenario& scenario = context.scenario;
    const Interactor& interactor = *scenario[context.owner()].actor->interactor;
    const std::optional<BodyId> found =
        nearest_body_to(context, context.owner(), interactor.radius,
                        [&](BodyId body) { return answers(scenario[body], interactor.id); });
    if (found) {
      context.emit(events::Interact{context.name_of(*found), Fixed::whole(interactor.id)});
    }
    context.complete_if(found.has_value());
  }
};

/// Interacts with the bodies that the trigger shape touches. It is interrupted if none answers.
class TriggerInteract : public ProcessorLogic {
 public:
  explicit TriggerInteract(ProcessorSetup& setup)
      : id_(setup.number("interactor", {}, {{}, Fixed::whole(INT32_MAX)})) {
    setup.require_trigger();
  }

  void summarise(SummaryWriter& out) const override {
    out << "interact with what is touched, as " << id_;
  }
  std::vector<On> default_triggers() const override { return {On::kTriggerEnter}; }

  void run(const ProcessorContext& context) const override {
    bool is_answered = false;
    for (const TriggerContact& contact : context.contacts()) {
      const Body& body = context.scenario[contact.body];
      if (answers(body, static_cast<std::int32_t>(id_.raw >> Fixed::kFractionBits))) {
        context.emit(events::Interact{body.name, id_});
        is_answered = true;
      }
    }
    context.complete_if(is_answered);
  }

 private:
  Fixed id_;
};

}  // namespace

void register_interaction(ProcessorKinds& kinds) {
  kinds["align_to_target"] = make_processor<AlignToTarget>;
  kinds["owner_interactor"] = make_processor<OwnerInteractor>;
  kinds["trigger_interact"] = make_processor<TriggerInteract>;
}

}  // namespace projsim
