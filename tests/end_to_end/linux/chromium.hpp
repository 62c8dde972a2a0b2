// The command line of a Chromium that reaches no other machine.
#pragma once

#include <unistd.h>

#include "end_to_end/driver.hpp"

namespace deskhand::test {

inline Words chromium_command(const std::string& profile, const std::string& address) {
  return Words{"chromium",
               "--user-data-dir=" + profile,
               "--no-first-run",
               "--disable-gpu",
               "--disable-background-networking",
               "--disable-component-update",
               "--disable-sync",
               "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
               "--password-store=basic",
               "--test-type",
               address} +
         (geteuid() == 0 ? Words{"--no-sandbox"} : Words{});
}

}  // namespace deskhand::test
