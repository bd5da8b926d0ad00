// What every classifier does with its classes.
#pragma once

#include "tasks/task.h"

namespace everygrad::tasks {

/// The index among a model's classes, `known`, of each of some data's `classes`. With `may_be_numbered`, classes that
/// have numbers for names on either side are matched by position.
std::vector<int32_t> match_classes(const std::vector<std::string>& classes, const std::vector<std::string>& known,
                                   bool may_be_numbered);

/// Sets the task's `class_weights` from the number of samples of each class, and says so if any class is rare.
void weigh_classes(Task& task, const std::vector<int64_t>& sizes, Notes& notes);

/// The number of times that each of `count` classes occurs.
std::vector<int64_t> class_sizes(const std::vector<int64_t>& labels, size_t count);

}  // namespace everygrad::tasks
