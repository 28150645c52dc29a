#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace projsim::test {

/// `text` as one word of `sh`.
std::string sh_quoted(std::string_view text);

struct Outcome {
  int code = 0;
  std::string out;
  std::string err;
};

/// A temporary folder in which to run the real program, as a user would.
class Workspace {
 public:
  Workspace();
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;
  ~Workspace();

  std::filesystem::path path(const std::string& name = {}) const { return root_ / "work" / name; }

  void write(const std::string& name, const std::string& content) const;
  std::string read(const std::string& name) const;
  bool exists(const std::string& name) const { return std::filesystem::exists(path(name)); }
  /// Replaces the first `from` in a file, which must have one.
  void edit(const std::string& name, const std::string& from, const std::string& to) const;
  /// Every file at any depth, in order.
  std::vector<std::string> files() const;

  /// Runs a line of `sh`, with `projsim`, `projsim_faulty` and the examples on the path and $SOURCE
  /// at the project's root.
  Outcome run(const std::string& command) const;

 private:
  std::filesystem::path root_;
};

}  // namespace projsim::test
