// Operates an MSAA object.
#pragma once

#include <functional>

#include "platform/windows/accessibility/msaa/tree.hpp"

namespace deskhand::win {

/// Returns the call that performs the operation, and sends nothing itself. The call must run inside
/// a `Job`.
std::function<HRESULT()> msaa_call(const std::shared_ptr<const KeptObject>& kept, const Node& node,
                                   Operation operation, std::string value);

/// Throws if the result of that call shows that the program refused the operation or failed.
void check_msaa_result(HRESULT result);

}  // namespace deskhand::win
