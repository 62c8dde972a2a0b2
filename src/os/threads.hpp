// Prepares deskhand's threads to run inside another program's process.
#pragma once

namespace deskhand {

/// Gives the calling thread the settings that the deskhand program gets from its start-up and its
/// manifest: a closed connection raises no signal, and coordinates are physical pixels.
void prepare_thread();

}  // namespace deskhand
