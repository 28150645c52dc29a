#include "sim/weapons/actions/behaviour.h"
#include "sim/weapons/actions/runner.h"

namespace projsim {
namespace {

/// Unity Event. It signals nothing down the chain.
class Signal : public Behaviour {
 public:
  explicit Signal(Setup& setup) : name_(setup.name("name")), hooks_(setup.texts("hooks")) {
    for (const std::string& key : setup.keys_in("hooks")) {
      setup.require_known(key, "hook", {kHookNames.begin(), kHookNames.end()});
    }
  }

  void summarise(Phrase& out) const override {
    out << "signal " << name_ << (hooks_.empty() ? "" : " at ") << hooks_;
  }

  std::vector<On> default_triggers() const override {
    return hooks_.empty() ? std::vector{On::kStart} : std::vector<On>();
  }

  bool signals() const override { return false; }

  void run(ProcessorContext& turn) const override { raise(turn, std::nullopt); }

  void on_hook(Hook hook, ProcessorContext& turn) const override {
    if (const std::string_view name = kHookNames.at(static_cast<std::size_t>(hook));
        has(hooks_, std::string(name))) {
      turn.runner().note_run(turn.station());
      raise(turn, name);
    }
  }

 private:
  void raise(const ProcessorContext& turn, std::optional<std::string_view> hook) const {
    const std::optional<Touched>& touched = turn.cause().touched;
    turn.emit(events::Signal{name_,
                             touched ? std::optional(turn.name_of(touched->body)) : std::nullopt,
                             turn.cause().elapsed, hook});
  }

  std::string name_;
  std::vector<std::string> hooks_;
};

}  // namespace

std::unique_ptr<Behaviour> make_signal(Setup& setup) { return std::make_unique<Signal>(setup); }

}  // namespace projsim
