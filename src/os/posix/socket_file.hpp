// Unix sockets in the file system, between processes of one user.
#pragma once

#include <sys/un.h>

#include <string>

#include "base/clock.hpp"
#include "os/posix/system.hpp"

namespace deskhand {

class SocketFile {
 public:
  SocketFile(const std::string& folder, const std::string& name);

  /// Replaces the file, and lets only this user connect.
  Descriptor listen() const;
  /// The descriptor is empty unless a process of this user listens.
  Descriptor connect() const;
  void remove() const;

 private:
  ShortPath folder_;
  std::string path_;
  sockaddr_un address_{};
};

/// Accepts a waiting connection. The descriptor is empty unless the peer runs as this user.
Descriptor accept_own_user(const Descriptor& listener);

/// One byte, and a descriptor that may be empty.
struct Parcel {
  char label = 0;
  Descriptor enclosed;
};

/// Sends a copy of `enclosed`, unless that is negative. Returns false on failure.
bool send_parcel(const Descriptor& socket, char label, int enclosed);
/// The label is 0 if no parcel comes in that time.
Parcel receive_parcel(const Descriptor& socket, Duration patience);

}  // namespace deskhand
