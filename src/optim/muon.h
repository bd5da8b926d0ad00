#pragma once

#include "base/check.h"

namespace everygrad::optim {

/// Converts Muon's `adjust_lr_fn` to the hyperparameter flag "match_rms_adamw".
inline bool matches_adamw(std::string_view adjust_lr_fn) {
  check(adjust_lr_fn == "original" || adjust_lr_fn == "match_rms_adamw",
        R"(Muon: adjust_lr_fn must be "original" or "match_rms_adamw", not ")", adjust_lr_fn, "\"");
  return adjust_lr_fn != "original";
}

}  // namespace everygrad::optim
