// The flags that name data, and say how to train on it.
#pragma once

#include <CLI/CLI.hpp>

#include "commands.h"

namespace everygrad::cli {

void add_reading_flags(CLI::App& command, io::TableOptions& reading);
void add_data_flags(CLI::App& command, DataFlags& data, const char* heading = "Data (with none, Fashion-MNIST)");
void add_report_flag(CLI::App& command, std::string& file);
/// Adds --precision, which takes the name of a floating-point dtype.
void add_precision_flag(CLI::App& command, std::optional<DType>& precision, const char* help);
/// The flags that `train` and `serve` share.
void add_job_flags(CLI::App& command, TrainFlags& train);
void add_train_flags(CLI::App& command, TrainFlags& train);
/// Throws if a flag was given that stands under the heading of another kind of data. CLI11's `needs` could check this,
/// but would repeat it on each line of the help.
void check_groups(const CLI::App& command, const DataFlags& data);
/// As `check_groups`, for a command that trains. The chosen task must take the data, and may allow further flags.
void check_task_flags(const CLI::App& command, const TrainFlags& train);

}  // namespace everygrad::cli
