// The flags that name data, and say how to train on it.
#pragma once

#include <CLI/CLI.hpp>

#include "commands.h"

namespace everygrad::cli {

void add_reading_flags(CLI::App& command, io::TableOptions& reading);
void add_data_flags(CLI::App& command, DataFlags& data, const char* heading = "Data (with none, Fashion-MNIST)");
/// Those that `train` and `serve` share.
void add_job_flags(CLI::App& command, TrainFlags& train);
void add_train_flags(CLI::App& command, TrainFlags& train);
/// Flags under a heading belong to that kind of data. CLI11 would repeat that on each line of the help.
void check_groups(const CLI::App& command, const DataFlags& data);

}  // namespace everygrad::cli
