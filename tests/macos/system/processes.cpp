// Reads processes from Linux. This file takes the place of src/os/darwin/processes.cpp.
#include "os/darwin/processes.hpp"

#include "os/linux/proc.hpp"

namespace deskhand::mac {

std::optional<ProcessRecord> process_record(std::int64_t pid) {
  const std::optional<ProcessInfo> process = process_info(pid);
  if (!process) return std::nullopt;
  const std::vector<std::string> arguments = arguments_of(pid);
  return ProcessRecord{process->id, process->parent, arguments.empty() ? "" : arguments.front(),
                       start_time(process->id)};
}

// A stand-in application is a script, which counts as the program in place of Python.
std::vector<std::string> arguments_of(std::int64_t pid) {
  std::vector<std::string> words = command_line_of(pid);
  if (words.size() > 1 && words.front() == "/usr/bin/python3") words.erase(words.begin());
  return words;
}

}  // namespace deskhand::mac
