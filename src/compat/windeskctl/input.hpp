// Implements windeskctl's commands `capture`, `record` and `input`.
#pragma once

#include "compat/windeskctl/frames.hpp"

namespace deskhand {

Result windeskctl_capture(WindeskctlFrames& frames, Invocation& invocation,
                          const Arguments& arguments);
Result windeskctl_record(WindeskctlFrames& frames, Invocation& invocation,
                         const Arguments& arguments);
Result windeskctl_input(WindeskctlFrames& frames, Invocation& invocation,
                        const Arguments& arguments);

}  // namespace deskhand
