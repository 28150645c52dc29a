#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "cli/command.h"
#include "cli/lines.h"

namespace projsim {

/// Prints reports to standard output, in colour if that is a terminal and NO_COLOR is not set.
class Painter {
 public:
  void declare(Options& options);
  void print(const Lines& lines) const;

 private:
  std::string when_ = "auto";
};

/// A line on standard error that is written over and over, if that is a terminal.
class StatusLine {
 public:
  StatusLine();
  StatusLine(const StatusLine&) = delete;
  StatusLine& operator=(const StatusLine&) = delete;
  ~StatusLine() { erase(); }

  void show(std::string_view text);
  /// Before anything else is printed.
  void erase();

 private:
  bool enabled_;
  std::size_t width_ = 0;  ///< Of the longest since it was erased.
};

/// One that counts up.
class Progress : public StatusLine {
 public:
  /// `unit` follows the total, and must outlast this.
  explicit Progress(std::size_t total, std::string_view unit = {}) : total_(total), unit_(unit) {}

  void show_count(std::size_t done);

 private:
  std::size_t total_;
  std::string_view unit_;
};

}  // namespace projsim
