#pragma once

#include <cstdint>
#include <string_view>

#include "proto/io/output.h"
#include "proto/log/sink.h"

namespace projsim {

inline constexpr std::string_view kLogMagic = "projsim-log";
inline constexpr std::uint32_t kLogFormatVersion = 1;

/// Writes the golden format, which docs/log-format.md describes.
class TextLogWriter : public Sink {
 public:
  explicit TextLogWriter(Output& output);

  void on_tick(const TickReport& report, const Simulation& simulation) override;
  void on_end(const Simulation& simulation) override;

 private:
  Output& output_;
};

/// With no line end.
void append_event_line(std::string& out, const Event& event);

}  // namespace projsim
