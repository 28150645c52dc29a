#include <fmt/format.h>

#include <new>

#include "cli/command_line.h"
#include "cli/console.h"
#include "io/file/c_file.h"
#include "io/file/problem.h"
#include "io/file/temporaries.h"

int main(int argc, char** argv) {
  using namespace projsim;
  ExitCode code = ExitCode::kError;
  try {
    reserve_standard_streams();
    clean_up_on_signals();
    code = run_command_line(argc, argv);
  } catch (const Interrupted&) {
    print_error("projsim: interrupted");  // The signal itself has almost always ended it by now.
  } catch (const FileError& error) {
    print_error(error.what());
  } catch (const std::bad_alloc&) {
    print_error("projsim: error: out of memory");
  } catch (const std::exception& error) {
    print_error(fmt::format("projsim: error: {}", error.what()));
  }
  return static_cast<int>(code);
}
