// The processor that does nothing but wait, and then completes.
#include "sim/weapons/actions/processor_context.h"

namespace projsim {
namespace {

class Wait : public ProcessorLogic {
 public:
  explicit Wait(ProcessorSetup& setup) : duration_(setup.duration("seconds")) {}

  void summarise(SummaryWriter& out) const override { out << "wait " << duration_; }
  void run(const ProcessorContext& context) const override { context.wait(duration_); }

 private:
  Tick duration_;
};

}  // namespace

void register_wait(ProcessorKinds& kinds) { kinds["wait"] = make_processor<Wait>; }

}  // namespace projsim
