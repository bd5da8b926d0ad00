// A description says what some data holds, without showing any of it: its columns and their ranges, or its classes. A
// model that is made from one has learnt nothing from the data, not even a scale. docs/privacy.md gives the format.
#pragma once

#include "io/json_fwd.h"
#include "tasks/job.h"

namespace everygrad::tasks {

/// Returns the model for a description, which must be of that `kind` of data unless that is empty.
Spec read_description(const io::JsonObject& description, const std::optional<Pipeline>& base,
                      std::string_view kind = "");
/// The kind of data that a description is of, as in `TaskData::kind`.
std::string described_kind(const io::JsonObject& description);

/// Throws unless `object` is an object whose keys are all among `keys`.
void check_keys(const io::Json& object, std::initializer_list<std::string_view> keys);
/// Returns a list of at least two different names.
std::vector<std::string> described_names(const io::Json& list);

/// Gives a job the model of `spec`, with the base's weights and any adapters.
void set_described_model(Job::Impl& job, Spec spec, const DescribedJobOptions& options);
/// The learning rate that suits what a model trains, for Adam.
double default_rate(const Pipeline::Impl& pipeline);

}  // namespace everygrad::tasks
