// C streams, which unlike C++ streams say why they failed. What differs by platform is here.
#pragma once

#include <cstdio>
#include <memory>
#include <string>

#include "io/file/files.h"

namespace projsim {

using CFile = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

/// Null on failure, with the cause in `errno`.
CFile open_file(const Path& path, const char* mode);

/// A standard stream, in binary mode. Letting go of it flushes it and leaves it open.
CFile borrow_stream(std::FILE* stream);

/// Waits until what has been flushed is on the disk. False on failure.
bool sync_to_disk(std::FILE* file);

/// If one was closed, the next file opened would take its place, and get what is printed. For a
/// program's `main` to call.
void reserve_standard_streams();

bool is_terminal(std::FILE* stream);

/// The text of `errno`.
std::string last_system_error();

}  // namespace projsim
