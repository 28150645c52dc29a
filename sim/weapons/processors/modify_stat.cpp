// The processor that changes a stat. It is a short example to copy for a new kind.
#include "sim/weapons/actions/processor_context.h"

namespace projsim {
namespace {

/// Completes if the stat takes the whole change, and is interrupted if it reaches a limit first.
void build_modify_stat(ProcessorSetup& setup, CompiledProcessor& processor) {
  constexpr Span kAnyValue{-limits::kPoints, limits::kPoints};
  const Fixed by = setup.number("by", {}, kAnyValue);
  const Fixed low = setup.number("min", kAnyValue.low, kAnyValue);
  const Fixed high = setup.number("max", kAnyValue.high, kAnyValue);
  const std::string stat = setup.name("stat");
  setup.require_stat("stat", stat);
  setup.require(low <= high, "max", "max is less than min");

  processor.summary << "change " << stat << " by " << by;
  processor.summary.add_if(low > kAnyValue.low, ", to at least ", low);
  processor.summary.add_if(high < kAnyValue.high, ", to at most ", high);

  processor.run = [=](const ProcessorContext& context) {
    const auto [holder, before] = find_stat(context, context.ref.launcher, stat);
    const Fixed after = std::clamp(before + by, low, high);
    set_stat(context, context.source(), holder, stat, after);
    context.complete_if(abs(before + by - after) < limits::kSmallestSize);
  };
}

}  // namespace

void register_modify_stat(ProcessorKinds& kinds) { kinds["modify_stat"] = build_modify_stat; }

}  // namespace projsim
