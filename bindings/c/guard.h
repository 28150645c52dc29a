// Turns exceptions into the C API's results.
#pragma once

#include <projsim/projsim.h>

#include <new>
#include <stdexcept>
#include <string>

namespace projsim {

class LastError {
 public:
  static const char* text() noexcept { return of_this_thread().text_; }

  static projsim_result set(projsim_result result, const char* text) noexcept {
    LastError& last = of_this_thread();
    try {
      last.kept_ = text;
      last.text_ = last.kept_.c_str();
    } catch (const std::bad_alloc&) {
      last.text_ = "out of memory";
    }
    return result;
  }

 private:
  static LastError& of_this_thread() noexcept {
    thread_local LastError last;
    return last;
  }

  std::string kept_;
  const char* text_ = "";
};

projsim_result guarded(const auto& call) noexcept {
  try {
    call();
    return PROJSIM_OK;
  } catch (const std::invalid_argument& error) {
    return LastError::set(PROJSIM_ERROR_ARGUMENT, error.what());
  } catch (const std::out_of_range& error) {
    return LastError::set(PROJSIM_ERROR_INTERNAL, error.what());
  } catch (const std::length_error& error) {
    return LastError::set(PROJSIM_ERROR_INTERNAL, error.what());
  } catch (const std::logic_error& error) {
    return LastError::set(PROJSIM_ERROR_MISUSE, error.what());
  } catch (const std::runtime_error& error) {
    return LastError::set(PROJSIM_ERROR_FILE, error.what());
  } catch (const std::bad_alloc&) {
    return LastError::set(PROJSIM_ERROR_INTERNAL, "out of memory");
  } catch (...) {
    return LastError::set(PROJSIM_ERROR_INTERNAL, "an unknown failure");
  }
}

/// `name` is that of the parameter.
template <class T>
T* not_null(T* pointer, const char* name) {
  if (pointer == nullptr) {
    throw std::invalid_argument(std::string(name) + " is null");
  }
  return pointer;
}

}  // namespace projsim
