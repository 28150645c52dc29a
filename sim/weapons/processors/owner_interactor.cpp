#include "sim/combat/damage.h"
#include "sim/weapons/actions/behaviour.h"
#include "sim/weapons/weapon_context.h"

namespace projsim {
namespace {

/// It completes if something answers, and is interrupted if nothing does.
class OwnerInteractor : public Behaviour {
 public:
  explicit OwnerInteractor(Setup& setup) {
    if (const Actor* owner = setup.require_owner()) {
      setup.require_of_owner(owner->interactor.has_value(), {},
                             "owner_interactor needs the owner to have an interactor");
    }
  }

  void summarise(Phrase& out) const override {
    out << "use the owner's interactor on the nearest thing";
  }

  void run(ProcessorContext& turn) const override {
    const Scenario& scenario = turn.context().scenario;
    const Interactor& interactor = *scenario[turn.owner()].actor->interactor;
    const std::optional<BodyId> found =
        nearest_to(turn.context(), turn.owner(), interactor.radius,
                   [&](BodyId body) { return answers(scenario[body], interactor.id); });
    if (found) {
      turn.emit(events::Interact{turn.name_of(*found), Fixed::whole(interactor.id)});
    }
    turn.complete_if(found.has_value());
  }
};

}  // namespace

std::unique_ptr<Behaviour> make_owner_interactor(Setup& setup) {
  return std::make_unique<OwnerInteractor>(setup);
}

}  // namespace projsim
