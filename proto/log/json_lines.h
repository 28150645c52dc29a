#pragma once

#include "proto/io/output.h"
#include "proto/log/sink.h"

namespace projsim {

/// Writes one JSON object to a line for each event, and nothing else.
class JsonLinesWriter : public Sink {
 public:
  explicit JsonLinesWriter(Output& output) : output_(output) {}

  void on_tick(const TickReport& report, const Simulation& simulation) override;

 private:
  Output& output_;
};

}  // namespace projsim
