#pragma once

#include <string>
#include <string_view>

#include "io/file/output.h"
#include "io/log/sink.h"

namespace projsim {

/// Writes a row of CSV for each projectile that is live at the end of each tick.
class TraceWriter : public Sink {
 public:
  TraceWriter(Output& output, const Scenario& scenario);

  void on_tick(const TickReport& report, const Simulation& simulation) override;

 private:
  Output& output_;
  bool has_orientation_;
};

/// Quoted as RFC 4180 asks. Text that a spreadsheet would take for a formula gets an apostrophe
/// in front.
std::string to_csv_cell(std::string_view text);

}  // namespace projsim
