#include "sim/combat/damage.h"
#include "sim/weapons/actions/behaviour.h"
#include "sim/weapons/weapon_context.h"

namespace projsim {
namespace {

/// It completes if something answers, and is interrupted if nothing does.
class TriggerInteract : public Behaviour {
 public:
  explicit TriggerInteract(Setup& setup)
      : id_(setup.number("interactor", {}, {{}, Fixed::whole(INT32_MAX)})) {
    setup.require_trigger();
  }

  void summarise(Phrase& out) const override { out << "interact with what is touched, as " << id_; }
  std::vector<On> default_triggers() const override { return {On::kTriggerEnter}; }

  void run(ProcessorContext& turn) const override {
    bool is_answered = false;
    for (const Touched& touched : turn.touched()) {
      const Body& body = turn.context().scenario[touched.body];
      if (answers(body, static_cast<std::int32_t>(id_.raw >> Fixed::kFractionBits))) {
        turn.emit(events::Interact{body.name, id_});
        is_answered = true;
      }
    }
    turn.complete_if(is_answered);
  }

 private:
  Fixed id_;
};

}  // namespace

std::unique_ptr<Behaviour> make_trigger_interact(Setup& setup) {
  return std::make_unique<TriggerInteract>(setup);
}

}  // namespace projsim
