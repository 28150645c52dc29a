// Half-written files, which an interrupted program should not leave behind.
#pragma once

#include "proto/io/files.h"

namespace projsim {

/// Has Ctrl-C, a hang-up or a request to terminate remove the files noted here before it ends the
/// program. For a program's `main` to call; without it, noting a file does nothing.
void clean_up_on_signals();

/// `path` must stay as it is until `keep_on_signal`.
void remove_on_signal(const Path& path);
void keep_on_signal(const Path& path);

}  // namespace projsim
