// The processor that changes a stat. It is a short example to copy for a new kind.
#include "sim/weapons/actions/processor_context.h"

namespace projsim {
namespace {

constexpr Span kAnyValue{-limits::kPoints, limits::kPoints};

/// Completes if the stat takes the whole change, and is interrupted if the stat reaches a limit
/// first.
class ModifyStat : public ProcessorLogic {
 public:
  explicit ModifyStat(ProcessorSetup& setup)
      : stat_(setup.text("stat")),
        by_(setup.number("by", {}, kAnyValue)),
        limits_{setup.number("min", kAnyValue.low, kAnyValue),
                setup.number("max", kAnyValue.high, kAnyValue)} {
    setup.require_stat("stat");
    setup.require(limits_.low <= limits_.high, "max", "max is less than min");
  }

  void summarise(SummaryWriter& out) const override {
    out << "change " << stat_ << " by " << by_;
    out.add_if(limits_.low > kAnyValue.low, ", to at least ", limits_.low);
    out.add_if(limits_.high < kAnyValue.high, ", to at most ", limits_.high);
  }

  void run(const ProcessorContext& context) const override {
    const auto [holder, before] = *find_stat(context, context.launcher_id(), stat_);
    const Fixed after = std::clamp(before + by_, limits_.low, limits_.high);
    set_stat(context, context.source(), holder, stat_, after);
    context.complete_if(abs(before + by_ - after) < limits::kSmallestSize);
  }

 private:
  std::string stat_;
  Fixed by_;
  Span limits_;
};

}  // namespace

void register_modify_stat(ProcessorKinds& kinds) {
  kinds["modify_stat"] = make_processor<ModifyStat>;
}

}  // namespace projsim
