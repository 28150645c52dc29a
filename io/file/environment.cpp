#include "io/file/environment.h"

#include <cstdlib>

namespace projsim {

std::string environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

}  // namespace projsim
