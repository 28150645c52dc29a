// What bindings/cpp/live.cpp calls until it uses `parse_and_diagnose`. Delete this file then.
#pragma once

#include <memory>

#include "io/message/document.h"

namespace projsim {

using TextFault = Problem;
struct Survey {
  std::vector<Problem> faults;
};

inline Survey survey(const std::string& text, Format format, const MessageType& type) {
  const std::unique_ptr<Message> message(
      google::protobuf::MessageFactory::generated_factory()->GetPrototype(&type)->New());
  try {
    return {parse_and_diagnose(text, format, {}, *message)};
  } catch (const FileError& error) {
    return {error.problems()};
  }
}

inline void check_content(const Message& message, std::string_view, const ReportField& report) {
  check_content(message, report);
}

}  // namespace projsim
