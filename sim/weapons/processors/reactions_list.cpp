#include "sim/weapons/actions/behaviour.h"

namespace projsim {
namespace {

class ReactionsList : public Behaviour {
 public:
  explicit ReactionsList(Setup& setup)
      : reactions_(setup.texts("reactions")), is_on_target_(setup.flag("on_target")) {
    setup.require(!reactions_.empty(), "reactions", "reactions_list needs reactions");
    if (!is_on_target_ || !setup.action().trigger) {
      setup.require_owner();
    }
  }

  void summarise(Phrase& out) const override {
    out << "make the " << (is_on_target_ ? "target" : "owner") << " react with " << reactions_;
  }

  bool signals() const override { return false; }

  void run(ProcessorContext& turn) const override {
    for (const BodyId actor : is_on_target_ ? turn.targets() : std::vector{turn.owner()}) {
      for (const std::string& reaction : reactions_) {
        turn.emit(events::Reaction{turn.name_of(actor), reaction});
      }
    }
  }

 private:
  std::vector<std::string> reactions_;
  bool is_on_target_;
};

}  // namespace

std::unique_ptr<Behaviour> make_reactions_list(Setup& setup) {
  return std::make_unique<ReactionsList>(setup);
}

}  // namespace projsim
