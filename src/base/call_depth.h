#pragma once

namespace everygrad {

/// Returns how many `Call` guards are alive. An op that the user calls starts at depth 0, and the ops inside it deeper.
int call_depth();

}  // namespace everygrad
