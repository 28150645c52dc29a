// Wraps the C library where platforms differ. Files are C streams, which unlike C++ streams say
// why they failed.
#pragma once

#include <cstdio>
#include <memory>
#include <string>

#include "io/file/files.h"

namespace projsim {

using CFile = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

/// Returns null on failure, with the cause in `errno`.
CFile open_file(const Path& path, const char* mode);

/// Puts a standard stream in binary mode. Destroying the result flushes it and leaves it open.
CFile borrow_stream(std::FILE* stream);

/// Waits until what has been flushed is on the disk. Returns false on failure.
bool sync_to_disk(std::FILE* file);

/// Opens /dev/null in place of each standard stream that is closed. Otherwise the next file to be
/// opened would take that descriptor, and get what is printed. A program's `main` calls this.
void reserve_standard_streams();

bool is_terminal(std::FILE* stream);

/// The text of `errno`.
std::string last_system_error();

/// The value of an environment variable, which is empty if it is not set.
std::string environment(const char* name);

}  // namespace projsim
