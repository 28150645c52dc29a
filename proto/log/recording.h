// The binary log, which projsim/v1/recording.proto describes.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "proto/io/output.h"
#include "proto/log/header.h"
#include "proto/log/sink.h"

namespace projsim {

class RecordingWriter : public Sink {
 public:
  /// `scenario` is in the binary form, and needs no other file.
  RecordingWriter(Output& output, const Fingerprints& inputs, const std::string& scenario);

  void on_tick(const TickReport& report, const Simulation& simulation) override;
  void on_end(const Simulation& simulation) override;

 private:
  Output& output_;
  std::vector<SubsystemHash> hashes_;
};

/// The text log of the same run. Throws `FileError`, for the file `name`, if it is damaged.
std::string recording_to_text(std::string_view bytes, const std::string& name);

}  // namespace projsim
