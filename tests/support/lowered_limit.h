#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <string>
#include <string_view>

#include "io/file/limits.h"

namespace projsim::test {

/// Changes one of this process's limits for as long as it exists.
class LoweredLimit {
 public:
  LoweredLimit(std::string_view name, std::uint64_t value)
      : before_(fmt::format("{}={}", name, limit_value(find_limit(name).value()))) {
    set_limits(fmt::format("{}={}", name, value));
  }
  LoweredLimit(const LoweredLimit&) = delete;
  LoweredLimit& operator=(const LoweredLimit&) = delete;
  ~LoweredLimit() { set_limits(before_); }

 private:
  std::string before_;
};

}  // namespace projsim::test
