// Stands in for the parts of Unreal that the starter uses.
#pragma once

#include <map>
#include <string>

using TCHAR = char16_t;
#define TEXT(text) u##text
#define TCHAR_TO_UTF8(text) std::string(text, text + std::u16string(text).size())
#define IMPLEMENT_MODULE(type, name) \
  int main(int count, char** arguments) { return run_commands(count, arguments); }

struct FString {
  const TCHAR* operator*() const;
};
struct FName {
  FString ToString() const;
};
struct FVector2D {
  double X, Y;
};
struct FVector {
  FVector(double x, double y, double z) : X(x), Y(y), Z(z) {}
  double X, Y, Z;
};
struct FQuat {
  double X, Y, Z, W;
};
struct FRotator {
  double Pitch, Yaw, Roll;
};

inline bool exit_requested = false;
inline std::map<std::string, void (*)()> commands;

struct FPlatformMisc {
  static void RequestExit(bool) { exit_requested = true; }
};
struct FConsoleCommandDelegate {
  static auto CreateStatic(void (*function)()) { return function; }
};
struct FAutoConsoleCommand {
  FAutoConsoleCommand(const TCHAR* name, const TCHAR*, void (*function)()) {
    commands["-ExecCmds=" + TCHAR_TO_UTF8(name)] = function;
  }
};

inline int run_commands(int count, char** arguments) {
  for (int i = 1; i < count; ++i) {
    if (commands.count(arguments[i]) != 0) commands[arguments[i]]();
  }
  return exit_requested ? 0 : 1;
}
