#include "tests/support/workspace.h"

#include <fmt/format.h>
#include <sys/wait.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>

#include "io/file/files.h"

namespace projsim::test {

namespace fs = std::filesystem;

std::string sh_quoted(std::string_view text) {
  std::string word = "'";
  for (const char c : text) {
    word += c == '\'' ? std::string(R"('\'')") : std::string(1, c);
  }
  return word + "'";
}

Workspace::Workspace() {
  std::string name = (fs::temp_directory_path() / "projsim-test-XXXXXX").string();
  if (mkdtemp(name.data()) == nullptr) {
    throw std::runtime_error("cannot make a temporary folder");
  }
  root_ = name;
  fs::create_directory(path());
}

Workspace::~Workspace() {
  std::error_code ignored;
  fs::remove_all(root_, ignored);
}

void Workspace::write(const std::string& name, const std::string& content) const {
  fs::create_directories(path(name).parent_path());
  std::ofstream(path(name), std::ios::binary) << content;
}

std::string Workspace::read(const std::string& name) const { return read_file(path(name)); }

void Workspace::edit(const std::string& name, const std::string& from,
                     const std::string& to) const {
  std::string content = read(name);
  write(name, content.replace(content.find(from), from.size(), to));
}

std::vector<std::string> Workspace::files() const {
  std::vector<std::string> names;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(path())) {
    if (!entry.is_directory()) {
      names.push_back(to_string(entry.path().lexically_relative(path())));
    }
  }
  std::sort(names.begin(), names.end());
  return names;
}

Outcome Workspace::run(const std::string& command) const {
  // A clean environment, so that the CI that runs these tests cannot shard or colour them.
  const std::string script = fmt::format(
      "cd {0}/work && env -i HOME={0} PATH={1}:\"$PATH\" SOURCE={2} PROTOC={3} sh -c {4} "
      "</dev/null >../out 2>../err",
      sh_quoted(root_.string()),
      sh_quoted(PROJSIM_PROGRAM_DIR ":" PROJSIM_FAULTY_DIR ":" PROJSIM_EXAMPLES_DIR),
      sh_quoted(PROJSIM_SOURCE_DIR), sh_quoted(PROJSIM_PROTOC), sh_quoted(command));
  const int status =
      std::system(script.c_str());  // NOLINT(bugprone-command-processor): a shell is the point.
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read("../out"), read("../err")};
}

}  // namespace projsim::test
