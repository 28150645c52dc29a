// The summary log: a few kilobytes in place of every event, with the same digest.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "io/file/output.h"
#include "io/log/header.h"
#include "io/log/sink.h"
#include "io/log/tally.h"

namespace projsim {

class SummaryWriter : public Sink {
 public:
  SummaryWriter(Output& output, const Fingerprints& inputs);

  void on_tick(const TickReport& report, const Simulation& simulation) override;
  void on_end(const Simulation& simulation) override;

 private:
  Output& output_;
  Tally tally_;
  std::vector<StateSpan> spans_;
};

/// Keeps at most 24 launchers and 24 targets, actors first, and gathers the rest as the others.
Tally shortened(Tally tally);

/// Merges spans into ones of `width` ticks, a multiple of their own. Hashes are summed, so the
/// result can be merged again.
std::vector<StateSpan> widened(const std::vector<StateSpan>& spans, std::int64_t width);

/// The rest of a `total` line. False if it is not one.
bool read_total(std::string_view line, Tally& tally);

}  // namespace projsim
