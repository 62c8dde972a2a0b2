// Prepares a thread on a POSIX system.

#include <csignal>

#include "os/threads.hpp"

namespace deskhand {

void prepare_thread() {
  sigset_t signals{};
  sigemptyset(&signals);
  sigaddset(&signals, SIGPIPE);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
}

}  // namespace deskhand
