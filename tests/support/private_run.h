// A small private run, whose messages can be tampered with. Its keys are new each time, so no recording can replay it.
#pragma once

#include "support/transcript.h"

namespace everygrad::testing {

/// The kinds of run: secure or not, with noise or with held-out samples, and of a job or of the workers' own model.
inline constexpr int kPrivateRuns = 8;

/// Runs one round with two workers. Edit i applies to message i: it replaces the message if its flag is set, and
/// otherwise flips its bits. Returns whether the run finished, and the messages as they were sent.
std::pair<bool, Transcript> run_privately(int kind, const Transcript& edits);

}  // namespace everygrad::testing
