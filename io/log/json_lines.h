#pragma once

#include <string>
#include <string_view>

#include "io/file/output.h"
#include "io/log/sink.h"

namespace projsim {

void append_json(std::string& out, std::string_view text);
void append_json(std::string& out, Fixed number);
inline void append_json(std::string& out, Flag /*flag*/) { out += "true"; }
void append_json(std::string& out, const Vec3& v);
void append_json(std::string& out, const Extra& extra);

/// Writes one JSON object to a line for each event, and nothing else.
class JsonLinesWriter : public Sink {
 public:
  explicit JsonLinesWriter(Output& output) : output_(output) {}

  void on_tick(const TickReport& report, const Simulation& simulation) override;

 private:
  Output& output_;
};

}  // namespace projsim
