#include "sim/weapons/actions/behaviour.h"

namespace projsim {
namespace {

constexpr Span kAny{-limits::kPoints, limits::kPoints};

/// It completes if the stat took the whole change, and is interrupted at a limit.
class ModifyStat : public Behaviour {
 public:
  explicit ModifyStat(Setup& setup)
      : stat_(setup.text("stat")),
        by_(setup.number("by", {}, kAny)),
        limits_{setup.number("min", kAny.low, kAny), setup.number("max", kAny.high, kAny)} {
    setup.require_stat("stat");
    setup.require(limits_.low <= limits_.high, "max", "max is less than min");
  }

  void summarise(Phrase& out) const override {
    out << "change " << stat_ << " by " << by_;
    if (limits_.low > kAny.low) {
      out << ", to at least " << limits_.low;
    }
    if (limits_.high < kAny.high) {
      out << ", to at most " << limits_.high;
    }
  }

  void run(ProcessorContext& turn) const override {
    const auto [holder, before] = *find_stat(turn.context(), turn.station().launcher, stat_);
    const Fixed after = std::clamp(before + by_, limits_.low, limits_.high);
    set_stat(turn.context(), turn.author(), holder, stat_, after);
    turn.complete_if(abs(before + by_ - after) < limits::kSmallestSize);
  }

 private:
  std::string stat_;
  Fixed by_;
  Span limits_;
};

}  // namespace

std::unique_ptr<Behaviour> make_modify_stat(Setup& setup) {
  return std::make_unique<ModifyStat>(setup);
}

}  // namespace projsim
