#include "sim/weapons/processors/blow_changer.h"

namespace projsim {
namespace {

class AddElement : public BlowChanger {
 public:
  explicit AddElement(Setup& setup) : BlowChanger(setup), element_(setup.name("element")) {}

  void summarise(Phrase& out) const override { out << "add the element " << element_; }

 private:
  void change(ProcessorContext& /*turn*/, Blow& blow) const override { blow.element = element_; }

  std::string element_;
};

}  // namespace

std::unique_ptr<Behaviour> make_add_element(Setup& setup) {
  return std::make_unique<AddElement>(setup);
}

}  // namespace projsim
