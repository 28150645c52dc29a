#include "sim/weapons/processors/blow_changer.h"

namespace projsim {
namespace {

class OverrideHitReaction : public BlowChanger {
 public:
  explicit OverrideHitReaction(Setup& setup)
      : BlowChanger(setup), reaction_(setup.name("reaction")) {}

  void summarise(Phrase& out) const override { out << "make the target react with " << reaction_; }

 private:
  void change(ProcessorContext& /*turn*/, Blow& blow) const override { blow.reaction = reaction_; }

  std::string reaction_;
};

}  // namespace

std::unique_ptr<Behaviour> make_override_hit_reaction(Setup& setup) {
  return std::make_unique<OverrideHitReaction>(setup);
}

}  // namespace projsim
