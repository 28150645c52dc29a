#include "sim/weapons/actions/runner.h"

namespace projsim {
namespace {

class SetActive : public Behaviour {
 public:
  explicit SetActive(Setup& setup)
      : on_(setup.texts("on")), off_(setup.texts("off")), restores_(setup.flag("restore")) {
    for (const std::string& key : setup.keys_in("on")) {
      setup.require(!has(off_, setup.text(key)), key, "it is switched both on and off");
      switches_.push_back({setup.body(key).value_or(BodyId{}), true});
    }
    for (const std::string& key : setup.keys_in("off")) {
      switches_.push_back({setup.body(key).value_or(BodyId{}), false});
    }
    setup.require(!switches_.empty(), {}, "set_active needs something to switch on or off");
  }

  void summarise(Phrase& out) const override {
    out << "switch" << (on_.empty() ? "" : " on ") << on_
        << (on_.empty() || off_.empty() ? "" : " and") << (off_.empty() ? "" : " off ") << off_
        << (restores_ ? " until the action ends" : "");
  }

  bool signals() const override { return false; }

  void run(ProcessorContext& turn) const override {
    for (const SwitchCommand& one : switches_) {
      const BodyId body = std::get<BodyId>(one.subject);
      if (restores_ && turn.playing() != nullptr &&
          (turn.context().actors.exists(body) != one.on || turn.holder_of(turn.name_of(body)))) {
        turn.remember(turn.name_of(body));
      }
      turn.runner().switch_body(turn.author(), one);
    }
  }

  void on_hook(Hook hook, ProcessorContext& turn) const override {
    for (const auto& [subject, on] : switches_) {
      const std::string_view name = turn.name_of(std::get<BodyId>(subject));
      if (hook == Hook::kActionExit && !turn.forget(name).empty() && !turn.holder_of(name)) {
        turn.runner().switch_body(turn.author(), {subject, !on});
      }
    }
  }

 private:
  std::vector<std::string> on_;
  std::vector<std::string> off_;
  bool restores_;
  std::vector<SwitchCommand> switches_;
};

}  // namespace

std::unique_ptr<Behaviour> make_set_active(Setup& setup) {
  return std::make_unique<SetActive>(setup);
}

}  // namespace projsim
