// What deskhand's threads need in a process that is not its own.
#pragma once

namespace deskhand {

/// Does for this thread what the program's start-up and manifest do for all of its own: a closed
/// connection raises no signal, and coordinates are physical pixels.
void prepare_thread();

}  // namespace deskhand
