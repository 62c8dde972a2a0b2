// The few things that POSIX systems do differently. The rest of os/posix is shared, and each
// system implements this header in its own folder, such as os/linux.
#pragma once

#include <sys/types.h>

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "os/posix/posix.hpp"
#include "os/posix/spawn.hpp"
#include "os/process.hpp"

namespace deskhand {

/// The file name of a shared library that os/posix loads with `DELAY_LOAD`.
extern const char* const curl_library;

/// Returns the hint for a shared library that is missing.
std::string how_to_install(std::string_view library);

/// The environment variable that lists extra folders of shared libraries.
extern const char* const library_path_variable;

/// Returns this process's "NAME=VALUE" entries. A null pointer ends the array.
char** environment_entries();

struct Pipe {
  Descriptor read_end;
  Descriptor write_end;
};

/// Makes a pipe whose ends close on exec.
Pipe make_pipe();

/// Returns a stream socket that does not block and that closes on exec. On failure, the descriptor
/// is empty.
Descriptor new_socket(int family);
/// Accepts a waiting connection. The result has the same properties as that of `new_socket`.
Descriptor accept_connection(const Descriptor& listener);

struct Peer {
  uid_t user = 0;
  pid_t pid = 0;
};

/// Returns the process at the other end of a Unix socket, or nothing on failure.
std::optional<Peer> peer_of(const Descriptor& socket);
/// Returns whether this process may work for the peer, and may let the peer work for it.
bool is_trusted(const Peer& peer);

/// A path to a folder that is short enough for the address of a Unix socket. Where `folder` is set,
/// the path is valid only while it is open.
struct ShortPath {
  Descriptor folder;
  std::string path;
};

ShortPath short_path_to(const std::string& folder);

/// Returns whether a folder holds devices or the kernel's virtual files. `folder` must end in "/",
/// and its symbolic links must be resolved.
bool is_device_folder(std::string_view folder);

/// Returns once the file's data would survive a loss of power. Returns false on failure.
bool flush_to_disk(const Descriptor& file);

/// Starts the file `path` with the folder and the descriptors of the request, and with default
/// signal handling. A null pointer ends each array. Stores the child's id in `pid` and returns 0,
/// or returns an error number.
int start_process(pid_t& pid, const char* path, char* const* arguments, char* const* variables,
                  const SpawnRequest& request);

/// Starts to watch the process that has this pid now.
std::unique_ptr<ExitWatch> watch_exit_of(std::int64_t pid);

}  // namespace deskhand
