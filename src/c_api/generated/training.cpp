// Generated from the public headers by `npm run generate`. Do not edit.
// clang-format off
// NOLINTBEGIN
#include "c_api/generated/conversions.h"
#include "everygrad/data.h"
#include "everygrad/device.h"
#include "everygrad/io/files.h"
#include "everygrad/lr_scheduler.h"
#include "everygrad/module.h"
#include "everygrad/optim.h"
#include "everygrad/optim_8bit.h"
#include "everygrad/samplers.h"
#include "everygrad/swa_utils.h"
#include "everygrad/tensor.h"
#include "everygrad/train.h"

namespace everygrad::c_api {

constexpr Parameter k_data_BatchSampler_0[] = {parameter<std::function<std::vector<int64_t>()>>("sampler", true), parameter<int64_t>("batch_size", true), parameter<bool>("drop_last", false)};
static eg_value call_data_BatchSampler_0(const Arguments& a) { return a.adopt<data::BatchSampler>(new data::BatchSampler(a.get<std::function<std::vector<int64_t>()>>(0), a.get<int64_t>(1), a.get<bool>(2, false))); }
extern constexpr Overload k_data_BatchSampler[] = {{k_data_BatchSampler_0, call_data_BatchSampler_0}};
constexpr Parameter k_data_BatchSampler_batches_0[] = {parameter<data::BatchSampler>("self", true)};
static eg_value call_data_BatchSampler_batches_0(const Arguments& a) { return to_value(a.get<data::BatchSampler>(0).batches()); }
extern constexpr Overload k_data_BatchSampler_batches[] = {{k_data_BatchSampler_batches_0, call_data_BatchSampler_batches_0}};
constexpr Parameter k_data_DataLoader_0[] = {parameter<std::vector<Tensor>>("dataset", true), parameter<int64_t>("batch_size", false), parameter<bool>("shuffle", false), parameter<bool>("drop_last", false), parameter<std::optional<int64_t>>("seed", false), parameter<data::Collate>("collate_fn", false), parameter<data::Transform>("transform", false), parameter<std::optional<Device>>("device", false), parameter<int64_t>("prefetch", false), parameter<std::vector<int64_t>>("lengths", false), parameter<std::function<std::vector<int64_t>()>>("sampler", false), parameter<std::function<std::vector<std::vector<int64_t>>()>>("batch_sampler", false)};
static eg_value call_data_DataLoader_0(const Arguments& a) { data::DataLoaderOptions options; a.assign(1, options.batch_size); a.assign(2, options.shuffle); a.assign(3, options.drop_last); a.assign(4, options.seed); a.assign(5, options.collate_fn); a.assign(6, options.transform); a.assign(7, options.device); a.assign(8, options.prefetch); a.assign(9, options.lengths); a.assign(10, options.sampler); a.assign(11, options.batch_sampler); return a.adopt<data::DataLoader>(new data::DataLoader(a.get<std::vector<Tensor>>(0), options)); }
constexpr Parameter k_data_DataLoader_1[] = {parameter<data::Dataset>("dataset", true), parameter<int64_t>("batch_size", false), parameter<bool>("shuffle", false), parameter<bool>("drop_last", false), parameter<std::optional<int64_t>>("seed", false), parameter<data::Collate>("collate_fn", false), parameter<data::Transform>("transform", false), parameter<std::optional<Device>>("device", false), parameter<int64_t>("prefetch", false), parameter<std::vector<int64_t>>("lengths", false), parameter<std::function<std::vector<int64_t>()>>("sampler", false), parameter<std::function<std::vector<std::vector<int64_t>>()>>("batch_sampler", false)};
static eg_value call_data_DataLoader_1(const Arguments& a) { data::DataLoaderOptions options; a.assign(1, options.batch_size); a.assign(2, options.shuffle); a.assign(3, options.drop_last); a.assign(4, options.seed); a.assign(5, options.collate_fn); a.assign(6, options.transform); a.assign(7, options.device); a.assign(8, options.prefetch); a.assign(9, options.lengths); a.assign(10, options.sampler); a.assign(11, options.batch_sampler); return a.adopt<data::DataLoader>(new data::DataLoader(a.get<data::Dataset>(0), options)); }
constexpr Parameter k_data_DataLoader_2[] = {parameter<data::IterableDataset>("dataset", true), parameter<int64_t>("batch_size", false), parameter<bool>("shuffle", false), parameter<bool>("drop_last", false), parameter<std::optional<int64_t>>("seed", false), parameter<data::Collate>("collate_fn", false), parameter<data::Transform>("transform", false), parameter<std::optional<Device>>("device", false), parameter<int64_t>("prefetch", false), parameter<std::vector<int64_t>>("lengths", false), parameter<std::function<std::vector<int64_t>()>>("sampler", false), parameter<std::function<std::vector<std::vector<int64_t>>()>>("batch_sampler", false)};
static eg_value call_data_DataLoader_2(const Arguments& a) { data::DataLoaderOptions options; a.assign(1, options.batch_size); a.assign(2, options.shuffle); a.assign(3, options.drop_last); a.assign(4, options.seed); a.assign(5, options.collate_fn); a.assign(6, options.transform); a.assign(7, options.device); a.assign(8, options.prefetch); a.assign(9, options.lengths); a.assign(10, options.sampler); a.assign(11, options.batch_sampler); return a.adopt<data::DataLoader>(new data::DataLoader(a.get<data::IterableDataset>(0), options)); }
extern constexpr Overload k_data_DataLoader[] = {{k_data_DataLoader_0, call_data_DataLoader_0}, {k_data_DataLoader_1, call_data_DataLoader_1}, {k_data_DataLoader_2, call_data_DataLoader_2}};
constexpr Parameter k_data_DataLoader_begin_epoch_0[] = {parameter<data::DataLoader>("self", true)};
static eg_value call_data_DataLoader_begin_epoch_0(const Arguments& a) { a.get<data::DataLoader>(0).begin_epoch(); return kNone; }
extern constexpr Overload k_data_DataLoader_begin_epoch[] = {{k_data_DataLoader_begin_epoch_0, call_data_DataLoader_begin_epoch_0}};
static eg_value call_data_DataLoader_has_size_0(const Arguments& a) { return to_value(a.get<data::DataLoader>(0).has_size()); }
extern constexpr Overload k_data_DataLoader_has_size[] = {{k_data_DataLoader_begin_epoch_0, call_data_DataLoader_has_size_0}};
constexpr Parameter k_data_DataLoader_load_state_dict_0[] = {parameter<data::DataLoader>("self", true), parameter<Numbers>("state_dict", true)};
static eg_value call_data_DataLoader_load_state_dict_0(const Arguments& a) { a.get<data::DataLoader>(0).load_state_dict(a.get<Numbers>(1)); return kNone; }
extern constexpr Overload k_data_DataLoader_load_state_dict[] = {{k_data_DataLoader_load_state_dict_0, call_data_DataLoader_load_state_dict_0}};
static eg_value call_data_DataLoader_next_0(const Arguments& a) { return to_value(a.get<data::DataLoader>(0).next(), a.owner()); }
extern constexpr Overload k_data_DataLoader_next[] = {{k_data_DataLoader_begin_epoch_0, call_data_DataLoader_next_0}};
static eg_value call_data_DataLoader_size_0(const Arguments& a) { return to_value(a.get<data::DataLoader>(0).size()); }
extern constexpr Overload k_data_DataLoader_size[] = {{k_data_DataLoader_begin_epoch_0, call_data_DataLoader_size_0}};
static eg_value call_data_DataLoader_state_dict_0(const Arguments& a) { return to_value(a.get<data::DataLoader>(0).state_dict()); }
extern constexpr Overload k_data_DataLoader_state_dict[] = {{k_data_DataLoader_begin_epoch_0, call_data_DataLoader_state_dict_0}};
constexpr Parameter k_data_Dataset_get_0[] = {parameter<data::Dataset>("self", true), parameter<int64_t>("index", true)};
static eg_value call_data_Dataset_get_0(const Arguments& a) { return to_value(a.get<data::Dataset>(0).get(a.get<int64_t>(1)), a.owner()); }
extern constexpr Overload k_data_Dataset_get[] = {{k_data_Dataset_get_0, call_data_Dataset_get_0}};
constexpr Parameter k_data_Dataset_get_batch_0[] = {parameter<data::Dataset>("self", true), parameter<std::vector<int64_t>>("indices", true)};
static eg_value call_data_Dataset_get_batch_0(const Arguments& a) { return to_value(a.get<data::Dataset>(0).get_batch(a.get<std::vector<int64_t>>(1)), a.owner()); }
extern constexpr Overload k_data_Dataset_get_batch[] = {{k_data_Dataset_get_batch_0, call_data_Dataset_get_batch_0}};
constexpr Parameter k_data_Dataset_size_0[] = {parameter<data::Dataset>("self", true)};
static eg_value call_data_Dataset_size_0(const Arguments& a) { return to_value(a.get<data::Dataset>(0).size()); }
extern constexpr Overload k_data_Dataset_size[] = {{k_data_Dataset_size_0, call_data_Dataset_size_0}};
constexpr Parameter k_data_IterableDataset_next_0[] = {parameter<data::IterableDataset>("self", true)};
static eg_value call_data_IterableDataset_next_0(const Arguments& a) { return to_value(a.get<data::IterableDataset>(0).next(), a.owner()); }
extern constexpr Overload k_data_IterableDataset_next[] = {{k_data_IterableDataset_next_0, call_data_IterableDataset_next_0}};
constexpr Parameter k_data_IterableDataset_restart_0[] = {parameter<data::IterableDataset>("self", true), parameter<int64_t>("epoch", true)};
static eg_value call_data_IterableDataset_restart_0(const Arguments& a) { a.get<data::IterableDataset>(0).restart(a.get<int64_t>(1)); return kNone; }
extern constexpr Overload k_data_IterableDataset_restart[] = {{k_data_IterableDataset_restart_0, call_data_IterableDataset_restart_0}};
constexpr Parameter k_data_RandomSampler_0[] = {parameter<int64_t>("size", true), parameter<bool>("replacement", false), parameter<std::optional<int64_t>>("num_samples", false)};
static eg_value call_data_RandomSampler_0(const Arguments& a) { return a.adopt<data::RandomSampler>(new data::RandomSampler(a.get<int64_t>(0), a.get<bool>(1, false), a.get_or_empty<std::optional<int64_t>>(2))); }
extern constexpr Overload k_data_RandomSampler[] = {{k_data_RandomSampler_0, call_data_RandomSampler_0}};
constexpr Parameter k_data_RandomSampler_indices_0[] = {parameter<data::RandomSampler>("self", true)};
static eg_value call_data_RandomSampler_indices_0(const Arguments& a) { return to_value(a.get<data::RandomSampler>(0).indices()); }
extern constexpr Overload k_data_RandomSampler_indices[] = {{k_data_RandomSampler_indices_0, call_data_RandomSampler_indices_0}};
constexpr Parameter k_data_Subset_0[] = {parameter<data::Dataset>("dataset", true), parameter<std::vector<int64_t>>("indices", true)};
static eg_value call_data_Subset_0(const Arguments& a) { return a.adopt<data::Dataset>(new data::Subset(a.get<data::Dataset>(0), a.get<std::vector<int64_t>>(1))); }
extern constexpr Overload k_data_Subset[] = {{k_data_Subset_0, call_data_Subset_0}};
constexpr Parameter k_data_SubsetRandomSampler_0[] = {parameter<std::vector<int64_t>>("indices", true)};
static eg_value call_data_SubsetRandomSampler_0(const Arguments& a) { return a.adopt<data::SubsetRandomSampler>(new data::SubsetRandomSampler(a.get<std::vector<int64_t>>(0))); }
extern constexpr Overload k_data_SubsetRandomSampler[] = {{k_data_SubsetRandomSampler_0, call_data_SubsetRandomSampler_0}};
constexpr Parameter k_data_SubsetRandomSampler_indices_0[] = {parameter<data::SubsetRandomSampler>("self", true)};
static eg_value call_data_SubsetRandomSampler_indices_0(const Arguments& a) { return to_value(a.get<data::SubsetRandomSampler>(0).indices()); }
extern constexpr Overload k_data_SubsetRandomSampler_indices[] = {{k_data_SubsetRandomSampler_indices_0, call_data_SubsetRandomSampler_indices_0}};
constexpr Parameter k_data_TensorDataset_0[] = {parameter<std::vector<Tensor>>("tensors", true)};
static eg_value call_data_TensorDataset_0(const Arguments& a) { return a.adopt<data::Dataset>(new data::TensorDataset(a.get<std::vector<Tensor>>(0))); }
extern constexpr Overload k_data_TensorDataset[] = {{k_data_TensorDataset_0, call_data_TensorDataset_0}};
constexpr Parameter k_data_TokenDataset_0[] = {parameter<Tensor>("tokens", true), parameter<int64_t>("block_size", true), parameter<std::optional<int64_t>>("stride", false)};
static eg_value call_data_TokenDataset_0(const Arguments& a) { return a.adopt<data::Dataset>(new data::TokenDataset(a.get<Tensor>(0), a.get<int64_t>(1), a.get_or_empty<std::optional<int64_t>>(2))); }
extern constexpr Overload k_data_TokenDataset[] = {{k_data_TokenDataset_0, call_data_TokenDataset_0}};
constexpr Parameter k_data_WeightedRandomSampler_0[] = {parameter<std::vector<double>>("weights", true), parameter<int64_t>("num_samples", true), parameter<bool>("replacement", false)};
static eg_value call_data_WeightedRandomSampler_0(const Arguments& a) { return a.adopt<data::WeightedRandomSampler>(new data::WeightedRandomSampler(a.get<std::vector<double>>(0), a.get<int64_t>(1), a.get<bool>(2, true))); }
extern constexpr Overload k_data_WeightedRandomSampler[] = {{k_data_WeightedRandomSampler_0, call_data_WeightedRandomSampler_0}};
constexpr Parameter k_data_WeightedRandomSampler_indices_0[] = {parameter<data::WeightedRandomSampler>("self", true)};
static eg_value call_data_WeightedRandomSampler_indices_0(const Arguments& a) { return to_value(a.get<data::WeightedRandomSampler>(0).indices()); }
extern constexpr Overload k_data_WeightedRandomSampler_indices[] = {{k_data_WeightedRandomSampler_indices_0, call_data_WeightedRandomSampler_indices_0}};
constexpr Parameter k_data_color_jitter_0[] = {parameter<Tensor>("images", true), parameter<double>("brightness", false), parameter<double>("contrast", false), parameter<double>("saturation", false), parameter<double>("hue", false)};
static eg_value call_data_color_jitter_0(const Arguments& a) { return to_value(everygrad::data::color_jitter(a.get<Tensor>(0), a.get<double>(1, 0), a.get<double>(2, 0), a.get<double>(3, 0), a.get<double>(4, 0))); }
extern constexpr Overload k_data_color_jitter[] = {{k_data_color_jitter_0, call_data_color_jitter_0}};
constexpr Parameter k_data_default_collate_0[] = {parameter<std::vector<data::Batch>>("samples", true)};
static eg_value call_data_default_collate_0(const Arguments& a) { return to_value(everygrad::data::default_collate(a.get<std::vector<data::Batch>>(0))); }
extern constexpr Overload k_data_default_collate[] = {{k_data_default_collate_0, call_data_default_collate_0}};
constexpr Parameter k_data_normalize_0[] = {parameter<Tensor>("images", true), parameter<std::vector<double>>("mean", true), parameter<std::vector<double>>("std", true)};
static eg_value call_data_normalize_0(const Arguments& a) { return to_value(everygrad::data::normalize(a.get<Tensor>(0), a.get<std::vector<double>>(1), a.get<std::vector<double>>(2))); }
extern constexpr Overload k_data_normalize[] = {{k_data_normalize_0, call_data_normalize_0}};
static eg_value call_data_pace_0(const Arguments& a) { return to_value(everygrad::data::pace(), a.owner()); }
extern constexpr Overload k_data_pace[] = {{{}, call_data_pace_0}};
constexpr Parameter k_data_pad_collate_0[] = {parameter<std::vector<data::Batch>>("samples", true), parameter<std::vector<double>>("padding_value", false), parameter<int64_t>("pad_to_multiple_of", false)};
static eg_value call_data_pad_collate_0(const Arguments& a) { data::PadCollateOptions options; a.assign(1, options.padding_value); a.assign(2, options.pad_to_multiple_of); return to_value(everygrad::data::pad_collate(a.get<std::vector<data::Batch>>(0), options)); }
extern constexpr Overload k_data_pad_collate[] = {{k_data_pad_collate_0, call_data_pad_collate_0}};
constexpr Parameter k_data_random_crop_0[] = {parameter<Tensor>("images", true), parameter<IntList>("size", true), parameter<int64_t>("padding", false)};
static eg_value call_data_random_crop_0(const Arguments& a) { return to_value(everygrad::data::random_crop(a.get<Tensor>(0), a.get<IntList>(1), a.get<int64_t>(2, 0))); }
extern constexpr Overload k_data_random_crop[] = {{k_data_random_crop_0, call_data_random_crop_0}};
constexpr Parameter k_data_random_horizontal_flip_0[] = {parameter<Tensor>("images", true), parameter<double>("p", false)};
static eg_value call_data_random_horizontal_flip_0(const Arguments& a) { return to_value(everygrad::data::random_horizontal_flip(a.get<Tensor>(0), a.get<double>(1, 0.5))); }
extern constexpr Overload k_data_random_horizontal_flip[] = {{k_data_random_horizontal_flip_0, call_data_random_horizontal_flip_0}};
constexpr Parameter k_data_random_resized_crop_0[] = {parameter<Tensor>("images", true), parameter<IntList>("size", true), parameter<std::array<double, 2>>("scale", false), parameter<std::array<double, 2>>("ratio", false)};
static eg_value call_data_random_resized_crop_0(const Arguments& a) { data::ResizedCropOptions options; a.assign(2, options.scale); a.assign(3, options.ratio); return to_value(everygrad::data::random_resized_crop(a.get<Tensor>(0), a.get<IntList>(1), options)); }
extern constexpr Overload k_data_random_resized_crop[] = {{k_data_random_resized_crop_0, call_data_random_resized_crop_0}};
static eg_value call_data_random_vertical_flip_0(const Arguments& a) { return to_value(everygrad::data::random_vertical_flip(a.get<Tensor>(0), a.get<double>(1, 0.5))); }
extern constexpr Overload k_data_random_vertical_flip[] = {{k_data_random_horizontal_flip_0, call_data_random_vertical_flip_0}};
constexpr Parameter k_data_split_indices_0[] = {parameter<int64_t>("size", true), parameter<std::vector<double>>("lengths", true), parameter<std::optional<int64_t>>("seed", false)};
static eg_value call_data_split_indices_0(const Arguments& a) { return to_value(everygrad::data::split_indices(a.get<int64_t>(0), a.get<std::vector<double>>(1), a.get_or_empty<std::optional<int64_t>>(2))); }
extern constexpr Overload k_data_split_indices[] = {{k_data_split_indices_0, call_data_split_indices_0}};
constexpr Parameter k_optim_Adadelta_0[] = {parameter<std::vector<Tensor>>("params", true), parameter<double>("lr", false), parameter<double>("rho", false), parameter<double>("eps", false), parameter<double>("weight_decay", false), parameter<bool>("maximize", false)};
static eg_value call_optim_Adadelta_0(const Arguments& a) { optim::AdadeltaOptions options; a.assign(1, options.lr); a.assign(2, options.rho); a.assign(3, options.eps); a.assign(4, options.weight_decay); a.assign(5, options.maximize); return a.adopt<optim::Optimizer>(new optim::Adadelta(a.get<std::vector<Tensor>>(0), options)); }
constexpr Parameter k_optim_Adadelta_1[] = {parameter<std::vector<optim::ParamGroup>>("params", true), parameter<double>("lr", false), parameter<double>("rho", false), parameter<double>("eps", false), parameter<double>("weight_decay", false), parameter<bool>("maximize", false)};
static eg_value call_optim_Adadelta_1(const Arguments& a) { optim::AdadeltaOptions options; a.assign(1, options.lr); a.assign(2, options.rho); a.assign(3, options.eps); a.assign(4, options.weight_decay); a.assign(5, options.maximize); return a.adopt<optim::Optimizer>(new optim::Adadelta(a.get<std::vector<optim::ParamGroup>>(0), options)); }
extern constexpr Overload k_optim_Adadelta[] = {{k_optim_Adadelta_0, call_optim_Adadelta_0}, {k_optim_Adadelta_1, call_optim_Adadelta_1}};
constexpr Parameter k_optim_Adagrad_0[] = {parameter<std::vector<Tensor>>("params", true), parameter<double>("lr", false), parameter<double>("lr_decay", false), parameter<double>("weight_decay", false), parameter<double>("initial_accumulator_value", false), parameter<double>("eps", false), parameter<bool>("maximize", false)};
static eg_value call_optim_Adagrad_0(const Arguments& a) { optim::AdagradOptions options; a.assign(1, options.lr); a.assign(2, options.lr_decay); a.assign(3, options.weight_decay); a.assign(4, options.initial_accumulator_value); a.assign(5, options.eps); a.assign(6, options.maximize); return a.adopt<optim::Optimizer>(new optim::Adagrad(a.get<std::vector<Tensor>>(0), options)); }
constexpr Parameter k_optim_Adagrad_1[] = {parameter<std::vector<optim::ParamGroup>>("params", true), parameter<double>("lr", false), parameter<double>("lr_decay", false), parameter<double>("weight_decay", false), parameter<double>("initial_accumulator_value", false), parameter<double>("eps", false), parameter<bool>("maximize", false)};
static eg_value call_optim_Adagrad_1(const Arguments& a) { optim::AdagradOptions options; a.assign(1, options.lr); a.assign(2, options.lr_decay); a.assign(3, options.weight_decay); a.assign(4, options.initial_accumulator_value); a.assign(5, options.eps); a.assign(6, options.maximize); return a.adopt<optim::Optimizer>(new optim::Adagrad(a.get<std::vector<optim::ParamGroup>>(0), options)); }
extern constexpr Overload k_optim_Adagrad[] = {{k_optim_Adagrad_0, call_optim_Adagrad_0}, {k_optim_Adagrad_1, call_optim_Adagrad_1}};
constexpr Parameter k_optim_Adam_0[] = {parameter<std::vector<Tensor>>("params", true), parameter<double>("lr", false), parameter<std::array<double, 2>>("betas", false), parameter<double>("eps", false), parameter<double>("weight_decay", false), parameter<bool>("amsgrad", false), parameter<bool>("maximize", false)};
static eg_value call_optim_Adam_0(const Arguments& a) { optim::AdamOptions options; a.assign(1, options.lr); a.assign(2, options.betas); a.assign(3, options.eps); a.assign(4, options.weight_decay); a.assign(5, options.amsgrad); a.assign(6, options.maximize); return a.adopt<optim::Optimizer>(new optim::Adam(a.get<std::vector<Tensor>>(0), options)); }
constexpr Parameter k_optim_Adam_1[] = {parameter<std::vector<optim::ParamGroup>>("params", true), parameter<double>("lr", false), parameter<std::array<double, 2>>("betas", false), parameter<double>("eps", false), parameter<double>("weight_decay", false), parameter<bool>("amsgrad", false), parameter<bool>("maximize", false)};
static eg_value call_optim_Adam_1(const Arguments& a) { optim::AdamOptions options; a.assign(1, options.lr); a.assign(2, options.betas); a.assign(3, options.eps); a.assign(4, options.weight_decay); a.assign(5, options.amsgrad); a.assign(6, options.maximize); return a.adopt<optim::Optimizer>(new optim::Adam(a.get<std::vector<optim::ParamGroup>>(0), options)); }
extern constexpr Overload k_optim_Adam[] = {{k_optim_Adam_0, call_optim_Adam_0}, {k_optim_Adam_1, call_optim_Adam_1}};
static eg_value call_optim_AdamW_0(const Arguments& a) { optim::AdamWOptions options; a.assign(1, options.lr); a.assign(2, options.betas); a.assign(3, options.eps); a.assign(4, options.weight_decay); a.assign(5, options.amsgrad); a.assign(6, options.maximize); return a.adopt<optim::Optimizer>(new optim::AdamW(a.get<std::vector<Tensor>>(0), options)); }
static eg_value call_optim_AdamW_1(const Arguments& a) { optim::AdamWOptions options; a.assign(1, options.lr); a.assign(2, options.betas); a.assign(3, options.eps); a.assign(4, options.weight_decay); a.assign(5, options.amsgrad); a.assign(6, options.maximize); return a.adopt<optim::Optimizer>(new optim::AdamW(a.get<std::vector<optim::ParamGroup>>(0), options)); }
extern constexpr Overload k_optim_AdamW[] = {{k_optim_Adam_0, call_optim_AdamW_0}, {k_optim_Adam_1, call_optim_AdamW_1}};
constexpr Parameter k_optim_AdamW8bit_0[] = {parameter<std::vector<Tensor>>("params", true), parameter<double>("lr", false), parameter<std::array<double, 2>>("betas", false), parameter<double>("eps", false), parameter<double>("weight_decay", false)};
static eg_value call_optim_AdamW8bit_0(const Arguments& a) { optim::AdamW8bitOptions options; a.assign(1, options.lr); a.assign(2, options.betas); a.assign(3, options.eps); a.assign(4, options.weight_decay); return a.adopt<optim::Optimizer>(new optim::AdamW8bit(a.get<std::vector<Tensor>>(0), options)); }
constexpr Parameter k_optim_AdamW8bit_1[] = {parameter<std::vector<optim::ParamGroup>>("params", true), parameter<double>("lr", false), parameter<std::array<double, 2>>("betas", false), parameter<double>("eps", false), parameter<double>("weight_decay", false)};
static eg_value call_optim_AdamW8bit_1(const Arguments& a) { optim::AdamW8bitOptions options; a.assign(1, options.lr); a.assign(2, options.betas); a.assign(3, options.eps); a.assign(4, options.weight_decay); return a.adopt<optim::Optimizer>(new optim::AdamW8bit(a.get<std::vector<optim::ParamGroup>>(0), options)); }
extern constexpr Overload k_optim_AdamW8bit[] = {{k_optim_AdamW8bit_0, call_optim_AdamW8bit_0}, {k_optim_AdamW8bit_1, call_optim_AdamW8bit_1}};
constexpr Parameter k_optim_Muon_0[] = {parameter<std::vector<Tensor>>("params", true), parameter<double>("lr", false), parameter<double>("weight_decay", false), parameter<double>("momentum", false), parameter<bool>("nesterov", false), parameter<std::array<double, 3>>("ns_coefficients", false), parameter<double>("eps", false), parameter<int64_t>("ns_steps", false), parameter<std::string>("adjust_lr_fn", false)};
static eg_value call_optim_Muon_0(const Arguments& a) { optim::MuonOptions options; a.assign(1, options.lr); a.assign(2, options.weight_decay); a.assign(3, options.momentum); a.assign(4, options.nesterov); a.assign(5, options.ns_coefficients); a.assign(6, options.eps); a.assign(7, options.ns_steps); a.assign(8, options.adjust_lr_fn); return a.adopt<optim::Optimizer>(new optim::Muon(a.get<std::vector<Tensor>>(0), options)); }
constexpr Parameter k_optim_Muon_1[] = {parameter<std::vector<optim::ParamGroup>>("params", true), parameter<double>("lr", false), parameter<double>("weight_decay", false), parameter<double>("momentum", false), parameter<bool>("nesterov", false), parameter<std::array<double, 3>>("ns_coefficients", false), parameter<double>("eps", false), parameter<int64_t>("ns_steps", false), parameter<std::string>("adjust_lr_fn", false)};
static eg_value call_optim_Muon_1(const Arguments& a) { optim::MuonOptions options; a.assign(1, options.lr); a.assign(2, options.weight_decay); a.assign(3, options.momentum); a.assign(4, options.nesterov); a.assign(5, options.ns_coefficients); a.assign(6, options.eps); a.assign(7, options.ns_steps); a.assign(8, options.adjust_lr_fn); return a.adopt<optim::Optimizer>(new optim::Muon(a.get<std::vector<optim::ParamGroup>>(0), options)); }
extern constexpr Overload k_optim_Muon[] = {{k_optim_Muon_0, call_optim_Muon_0}, {k_optim_Muon_1, call_optim_Muon_1}};
constexpr Parameter k_optim_Optimizer_add_param_group_0[] = {parameter<optim::Optimizer>("self", true), parameter<optim::ParamGroup>("param_group", true)};
static eg_value call_optim_Optimizer_add_param_group_0(const Arguments& a) { a.get<optim::Optimizer>(0).add_param_group(a.get<optim::ParamGroup>(1)); return kNone; }
extern constexpr Overload k_optim_Optimizer_add_param_group[] = {{k_optim_Optimizer_add_param_group_0, call_optim_Optimizer_add_param_group_0}};
constexpr Parameter k_optim_Optimizer_load_state_dict_0[] = {parameter<optim::Optimizer>("self", true), parameter<optim::OptimizerState>("state_dict", true)};
static eg_value call_optim_Optimizer_load_state_dict_0(const Arguments& a) { a.get<optim::Optimizer>(0).load_state_dict(a.get<optim::OptimizerState>(1)); return kNone; }
extern constexpr Overload k_optim_Optimizer_load_state_dict[] = {{k_optim_Optimizer_load_state_dict_0, call_optim_Optimizer_load_state_dict_0}};
constexpr Parameter k_optim_Optimizer_option_0[] = {parameter<optim::Optimizer>("self", true), parameter<int64_t>("group", true), parameter<std::string_view>("name", true)};
static eg_value call_optim_Optimizer_option_0(const Arguments& a) { return to_value(a.get<optim::Optimizer>(0).option(a.get<int64_t>(1), a.get<std::string_view>(2))); }
extern constexpr Overload k_optim_Optimizer_option[] = {{k_optim_Optimizer_option_0, call_optim_Optimizer_option_0}};
constexpr Parameter k_optim_Optimizer_set_option_0[] = {parameter<optim::Optimizer>("self", true), parameter<int64_t>("group", true), parameter<std::string_view>("name", true), parameter<double>("value", true)};
static eg_value call_optim_Optimizer_set_option_0(const Arguments& a) { a.get<optim::Optimizer>(0).set_option(a.get<int64_t>(1), a.get<std::string_view>(2), a.get<double>(3)); return kNone; }
extern constexpr Overload k_optim_Optimizer_set_option[] = {{k_optim_Optimizer_set_option_0, call_optim_Optimizer_set_option_0}};
constexpr Parameter k_optim_Optimizer_state_dict_0[] = {parameter<optim::Optimizer>("self", true)};
static eg_value call_optim_Optimizer_state_dict_0(const Arguments& a) { return to_value(a.get<optim::Optimizer>(0).state_dict()); }
extern constexpr Overload k_optim_Optimizer_state_dict[] = {{k_optim_Optimizer_state_dict_0, call_optim_Optimizer_state_dict_0}};
static eg_value call_optim_Optimizer_step_0(const Arguments& a) { a.get<optim::Optimizer>(0).step(); return kNone; }
extern constexpr Overload k_optim_Optimizer_step[] = {{k_optim_Optimizer_state_dict_0, call_optim_Optimizer_step_0}};
constexpr Parameter k_optim_Optimizer_zero_grad_0[] = {parameter<optim::Optimizer>("self", true), parameter<bool>("set_to_none", false)};
static eg_value call_optim_Optimizer_zero_grad_0(const Arguments& a) { a.get<optim::Optimizer>(0).zero_grad(a.get<bool>(1, true)); return kNone; }
extern constexpr Overload k_optim_Optimizer_zero_grad[] = {{k_optim_Optimizer_zero_grad_0, call_optim_Optimizer_zero_grad_0}};
constexpr Parameter k_optim_RMSprop_0[] = {parameter<std::vector<Tensor>>("params", true), parameter<double>("lr", false), parameter<double>("alpha", false), parameter<double>("eps", false), parameter<double>("weight_decay", false), parameter<double>("momentum", false), parameter<bool>("centered", false), parameter<bool>("maximize", false)};
static eg_value call_optim_RMSprop_0(const Arguments& a) { optim::RMSpropOptions options; a.assign(1, options.lr); a.assign(2, options.alpha); a.assign(3, options.eps); a.assign(4, options.weight_decay); a.assign(5, options.momentum); a.assign(6, options.centered); a.assign(7, options.maximize); return a.adopt<optim::Optimizer>(new optim::RMSprop(a.get<std::vector<Tensor>>(0), options)); }
constexpr Parameter k_optim_RMSprop_1[] = {parameter<std::vector<optim::ParamGroup>>("params", true), parameter<double>("lr", false), parameter<double>("alpha", false), parameter<double>("eps", false), parameter<double>("weight_decay", false), parameter<double>("momentum", false), parameter<bool>("centered", false), parameter<bool>("maximize", false)};
static eg_value call_optim_RMSprop_1(const Arguments& a) { optim::RMSpropOptions options; a.assign(1, options.lr); a.assign(2, options.alpha); a.assign(3, options.eps); a.assign(4, options.weight_decay); a.assign(5, options.momentum); a.assign(6, options.centered); a.assign(7, options.maximize); return a.adopt<optim::Optimizer>(new optim::RMSprop(a.get<std::vector<optim::ParamGroup>>(0), options)); }
extern constexpr Overload k_optim_RMSprop[] = {{k_optim_RMSprop_0, call_optim_RMSprop_0}, {k_optim_RMSprop_1, call_optim_RMSprop_1}};
constexpr Parameter k_optim_SGD_0[] = {parameter<std::vector<Tensor>>("params", true), parameter<double>("lr", false), parameter<double>("momentum", false), parameter<double>("dampening", false), parameter<double>("weight_decay", false), parameter<bool>("nesterov", false), parameter<bool>("maximize", false)};
static eg_value call_optim_SGD_0(const Arguments& a) { optim::SGDOptions options; a.assign(1, options.lr); a.assign(2, options.momentum); a.assign(3, options.dampening); a.assign(4, options.weight_decay); a.assign(5, options.nesterov); a.assign(6, options.maximize); return a.adopt<optim::Optimizer>(new optim::SGD(a.get<std::vector<Tensor>>(0), options)); }
constexpr Parameter k_optim_SGD_1[] = {parameter<std::vector<optim::ParamGroup>>("params", true), parameter<double>("lr", false), parameter<double>("momentum", false), parameter<double>("dampening", false), parameter<double>("weight_decay", false), parameter<bool>("nesterov", false), parameter<bool>("maximize", false)};
static eg_value call_optim_SGD_1(const Arguments& a) { optim::SGDOptions options; a.assign(1, options.lr); a.assign(2, options.momentum); a.assign(3, options.dampening); a.assign(4, options.weight_decay); a.assign(5, options.nesterov); a.assign(6, options.maximize); return a.adopt<optim::Optimizer>(new optim::SGD(a.get<std::vector<optim::ParamGroup>>(0), options)); }
extern constexpr Overload k_optim_SGD[] = {{k_optim_SGD_0, call_optim_SGD_0}, {k_optim_SGD_1, call_optim_SGD_1}};
constexpr Parameter k_optim_lr_scheduler_ConstantLR_0[] = {parameter<optim::Optimizer>("optimizer", true), parameter<double>("factor", false), parameter<int64_t>("total_iters", false)};
static eg_value call_optim_lr_scheduler_ConstantLR_0(const Arguments& a) { return a.adopt<optim::lr_scheduler::LRScheduler>(new optim::lr_scheduler::ConstantLR(a.get<optim::Optimizer>(0), a.get<double>(1, 1.0 / 3), a.get<int64_t>(2, 5))); }
extern constexpr Overload k_optim_lr_scheduler_ConstantLR[] = {{k_optim_lr_scheduler_ConstantLR_0, call_optim_lr_scheduler_ConstantLR_0}};
constexpr Parameter k_optim_lr_scheduler_CosineAnnealingLR_0[] = {parameter<optim::Optimizer>("optimizer", true), parameter<int64_t>("t_max", true), parameter<double>("eta_min", false)};
static eg_value call_optim_lr_scheduler_CosineAnnealingLR_0(const Arguments& a) { optim::lr_scheduler::CosineAnnealingLROptions options; a.assign(2, options.eta_min); return a.adopt<optim::lr_scheduler::LRScheduler>(new optim::lr_scheduler::CosineAnnealingLR(a.get<optim::Optimizer>(0), a.get<int64_t>(1), options)); }
extern constexpr Overload k_optim_lr_scheduler_CosineAnnealingLR[] = {{k_optim_lr_scheduler_CosineAnnealingLR_0, call_optim_lr_scheduler_CosineAnnealingLR_0}};
constexpr Parameter k_optim_lr_scheduler_ExponentialLR_0[] = {parameter<optim::Optimizer>("optimizer", true), parameter<double>("gamma", true)};
static eg_value call_optim_lr_scheduler_ExponentialLR_0(const Arguments& a) { return a.adopt<optim::lr_scheduler::LRScheduler>(new optim::lr_scheduler::ExponentialLR(a.get<optim::Optimizer>(0), a.get<double>(1))); }
extern constexpr Overload k_optim_lr_scheduler_ExponentialLR[] = {{k_optim_lr_scheduler_ExponentialLR_0, call_optim_lr_scheduler_ExponentialLR_0}};
constexpr Parameter k_optim_lr_scheduler_LRScheduler_get_last_lr_0[] = {parameter<optim::lr_scheduler::LRScheduler>("self", true)};
static eg_value call_optim_lr_scheduler_LRScheduler_get_last_lr_0(const Arguments& a) { return to_value(a.get<optim::lr_scheduler::LRScheduler>(0).get_last_lr()); }
extern constexpr Overload k_optim_lr_scheduler_LRScheduler_get_last_lr[] = {{k_optim_lr_scheduler_LRScheduler_get_last_lr_0, call_optim_lr_scheduler_LRScheduler_get_last_lr_0}};
static eg_value call_optim_lr_scheduler_LRScheduler_last_epoch_0(const Arguments& a) { return to_value(a.get<optim::lr_scheduler::LRScheduler>(0).last_epoch()); }
extern constexpr Overload k_optim_lr_scheduler_LRScheduler_last_epoch[] = {{k_optim_lr_scheduler_LRScheduler_get_last_lr_0, call_optim_lr_scheduler_LRScheduler_last_epoch_0}};
constexpr Parameter k_optim_lr_scheduler_LRScheduler_load_state_dict_0[] = {parameter<optim::lr_scheduler::LRScheduler>("self", true), parameter<Numbers>("state_dict", true)};
static eg_value call_optim_lr_scheduler_LRScheduler_load_state_dict_0(const Arguments& a) { a.get<optim::lr_scheduler::LRScheduler>(0).load_state_dict(a.get<Numbers>(1)); return kNone; }
extern constexpr Overload k_optim_lr_scheduler_LRScheduler_load_state_dict[] = {{k_optim_lr_scheduler_LRScheduler_load_state_dict_0, call_optim_lr_scheduler_LRScheduler_load_state_dict_0}};
static eg_value call_optim_lr_scheduler_LRScheduler_state_dict_0(const Arguments& a) { return to_value(a.get<optim::lr_scheduler::LRScheduler>(0).state_dict()); }
extern constexpr Overload k_optim_lr_scheduler_LRScheduler_state_dict[] = {{k_optim_lr_scheduler_LRScheduler_get_last_lr_0, call_optim_lr_scheduler_LRScheduler_state_dict_0}};
constexpr Parameter k_optim_lr_scheduler_LRScheduler_step_0[] = {parameter<optim::lr_scheduler::LRScheduler>("self", true), parameter<std::optional<double>>("metrics", false)};
static eg_value call_optim_lr_scheduler_LRScheduler_step_0(const Arguments& a) { a.get<optim::lr_scheduler::LRScheduler>(0).step(a.get_or_empty<std::optional<double>>(1)); return kNone; }
extern constexpr Overload k_optim_lr_scheduler_LRScheduler_step[] = {{k_optim_lr_scheduler_LRScheduler_step_0, call_optim_lr_scheduler_LRScheduler_step_0}};
constexpr Parameter k_optim_lr_scheduler_LambdaLR_0[] = {parameter<optim::Optimizer>("optimizer", true), parameter<std::function<double(int64_t)>>("lr_lambda", true)};
static eg_value call_optim_lr_scheduler_LambdaLR_0(const Arguments& a) { return a.adopt<optim::lr_scheduler::LRScheduler>(new optim::lr_scheduler::LambdaLR(a.get<optim::Optimizer>(0), a.get<std::function<double(int64_t)>>(1))); }
constexpr Parameter k_optim_lr_scheduler_LambdaLR_1[] = {parameter<optim::Optimizer>("optimizer", true), parameter<std::vector<std::function<double(int64_t)>>>("lr_lambda", true)};
static eg_value call_optim_lr_scheduler_LambdaLR_1(const Arguments& a) { return a.adopt<optim::lr_scheduler::LRScheduler>(new optim::lr_scheduler::LambdaLR(a.get<optim::Optimizer>(0), a.get<std::vector<std::function<double(int64_t)>>>(1))); }
extern constexpr Overload k_optim_lr_scheduler_LambdaLR[] = {{k_optim_lr_scheduler_LambdaLR_0, call_optim_lr_scheduler_LambdaLR_0}, {k_optim_lr_scheduler_LambdaLR_1, call_optim_lr_scheduler_LambdaLR_1}};
constexpr Parameter k_optim_lr_scheduler_LinearLR_0[] = {parameter<optim::Optimizer>("optimizer", true), parameter<double>("start_factor", false), parameter<double>("end_factor", false), parameter<int64_t>("total_iters", false)};
static eg_value call_optim_lr_scheduler_LinearLR_0(const Arguments& a) { optim::lr_scheduler::LinearLROptions options; a.assign(1, options.start_factor); a.assign(2, options.end_factor); a.assign(3, options.total_iters); return a.adopt<optim::lr_scheduler::LRScheduler>(new optim::lr_scheduler::LinearLR(a.get<optim::Optimizer>(0), options)); }
extern constexpr Overload k_optim_lr_scheduler_LinearLR[] = {{k_optim_lr_scheduler_LinearLR_0, call_optim_lr_scheduler_LinearLR_0}};
constexpr Parameter k_optim_lr_scheduler_MultiStepLR_0[] = {parameter<optim::Optimizer>("optimizer", true), parameter<IntList>("milestones", true), parameter<double>("gamma", false)};
static eg_value call_optim_lr_scheduler_MultiStepLR_0(const Arguments& a) { return a.adopt<optim::lr_scheduler::LRScheduler>(new optim::lr_scheduler::MultiStepLR(a.get<optim::Optimizer>(0), a.get<IntList>(1), a.get<double>(2, 0.1))); }
extern constexpr Overload k_optim_lr_scheduler_MultiStepLR[] = {{k_optim_lr_scheduler_MultiStepLR_0, call_optim_lr_scheduler_MultiStepLR_0}};
constexpr Parameter k_optim_lr_scheduler_OneCycleLR_0[] = {parameter<optim::Optimizer>("optimizer", true), parameter<double>("max_lr", true), parameter<std::optional<int64_t>>("total_steps", false), parameter<std::optional<int64_t>>("epochs", false), parameter<std::optional<int64_t>>("steps_per_epoch", false), parameter<double>("pct_start", false), parameter<std::string>("anneal_strategy", false), parameter<bool>("cycle_momentum", false), parameter<double>("base_momentum", false), parameter<double>("max_momentum", false), parameter<double>("div_factor", false), parameter<double>("final_div_factor", false), parameter<bool>("three_phase", false)};
static eg_value call_optim_lr_scheduler_OneCycleLR_0(const Arguments& a) { optim::lr_scheduler::OneCycleLROptions options; a.assign(2, options.total_steps); a.assign(3, options.epochs); a.assign(4, options.steps_per_epoch); a.assign(5, options.pct_start); a.assign(6, options.anneal_strategy); a.assign(7, options.cycle_momentum); a.assign(8, options.base_momentum); a.assign(9, options.max_momentum); a.assign(10, options.div_factor); a.assign(11, options.final_div_factor); a.assign(12, options.three_phase); return a.adopt<optim::lr_scheduler::LRScheduler>(new optim::lr_scheduler::OneCycleLR(a.get<optim::Optimizer>(0), a.get<double>(1), options)); }
constexpr Parameter k_optim_lr_scheduler_OneCycleLR_1[] = {parameter<optim::Optimizer>("optimizer", true), parameter<std::vector<double>>("max_lr", true), parameter<std::optional<int64_t>>("total_steps", false), parameter<std::optional<int64_t>>("epochs", false), parameter<std::optional<int64_t>>("steps_per_epoch", false), parameter<double>("pct_start", false), parameter<std::string>("anneal_strategy", false), parameter<bool>("cycle_momentum", false), parameter<double>("base_momentum", false), parameter<double>("max_momentum", false), parameter<double>("div_factor", false), parameter<double>("final_div_factor", false), parameter<bool>("three_phase", false)};
static eg_value call_optim_lr_scheduler_OneCycleLR_1(const Arguments& a) { optim::lr_scheduler::OneCycleLROptions options; a.assign(2, options.total_steps); a.assign(3, options.epochs); a.assign(4, options.steps_per_epoch); a.assign(5, options.pct_start); a.assign(6, options.anneal_strategy); a.assign(7, options.cycle_momentum); a.assign(8, options.base_momentum); a.assign(9, options.max_momentum); a.assign(10, options.div_factor); a.assign(11, options.final_div_factor); a.assign(12, options.three_phase); return a.adopt<optim::lr_scheduler::LRScheduler>(new optim::lr_scheduler::OneCycleLR(a.get<optim::Optimizer>(0), a.get<std::vector<double>>(1), options)); }
extern constexpr Overload k_optim_lr_scheduler_OneCycleLR[] = {{k_optim_lr_scheduler_OneCycleLR_0, call_optim_lr_scheduler_OneCycleLR_0}, {k_optim_lr_scheduler_OneCycleLR_1, call_optim_lr_scheduler_OneCycleLR_1}};
constexpr Parameter k_optim_lr_scheduler_ReduceLROnPlateau_0[] = {parameter<optim::Optimizer>("optimizer", true), parameter<std::string>("mode", false), parameter<double>("factor", false), parameter<int64_t>("patience", false), parameter<double>("threshold", false), parameter<std::string>("threshold_mode", false), parameter<int64_t>("cooldown", false), parameter<std::vector<double>>("min_lr", false), parameter<double>("eps", false)};
static eg_value call_optim_lr_scheduler_ReduceLROnPlateau_0(const Arguments& a) { optim::lr_scheduler::ReduceLROnPlateauOptions options; a.assign(1, options.mode); a.assign(2, options.factor); a.assign(3, options.patience); a.assign(4, options.threshold); a.assign(5, options.threshold_mode); a.assign(6, options.cooldown); a.assign(7, options.min_lr); a.assign(8, options.eps); return a.adopt<optim::lr_scheduler::LRScheduler>(new optim::lr_scheduler::ReduceLROnPlateau(a.get<optim::Optimizer>(0), options)); }
extern constexpr Overload k_optim_lr_scheduler_ReduceLROnPlateau[] = {{k_optim_lr_scheduler_ReduceLROnPlateau_0, call_optim_lr_scheduler_ReduceLROnPlateau_0}};
constexpr Parameter k_optim_lr_scheduler_SequentialLR_0[] = {parameter<optim::Optimizer>("optimizer", true), parameter<std::vector<optim::lr_scheduler::LRScheduler*>>("schedulers", true), parameter<IntList>("milestones", true)};
static eg_value call_optim_lr_scheduler_SequentialLR_0(const Arguments& a) { return a.adopt<optim::lr_scheduler::LRScheduler>(new optim::lr_scheduler::SequentialLR(a.get<optim::Optimizer>(0), a.get<std::vector<optim::lr_scheduler::LRScheduler*>>(1), a.get<IntList>(2))); }
extern constexpr Overload k_optim_lr_scheduler_SequentialLR[] = {{k_optim_lr_scheduler_SequentialLR_0, call_optim_lr_scheduler_SequentialLR_0}};
constexpr Parameter k_optim_lr_scheduler_StepLR_0[] = {parameter<optim::Optimizer>("optimizer", true), parameter<int64_t>("step_size", true), parameter<double>("gamma", false)};
static eg_value call_optim_lr_scheduler_StepLR_0(const Arguments& a) { return a.adopt<optim::lr_scheduler::LRScheduler>(new optim::lr_scheduler::StepLR(a.get<optim::Optimizer>(0), a.get<int64_t>(1), a.get<double>(2, 0.1))); }
extern constexpr Overload k_optim_lr_scheduler_StepLR[] = {{k_optim_lr_scheduler_StepLR_0, call_optim_lr_scheduler_StepLR_0}};
constexpr Parameter k_optim_swa_utils_AveragedModel_0[] = {parameter<nn::Module>("module", true), parameter<std::optional<double>>("decay", false), parameter<bool>("use_buffers", false)};
static eg_value call_optim_swa_utils_AveragedModel_0(const Arguments& a) { optim::swa_utils::AveragingOptions options; a.assign(1, options.decay); a.assign(2, options.use_buffers); return a.adopt<nn::Module>(new optim::swa_utils::AveragedModel(a.get<nn::Module>(0), options)); }
extern constexpr Overload k_optim_swa_utils_AveragedModel[] = {{k_optim_swa_utils_AveragedModel_0, call_optim_swa_utils_AveragedModel_0}};
constexpr Parameter k_optim_swa_utils_AveragedModel_update_parameters_0[] = {parameter<optim::swa_utils::AveragedModel>("self", true), parameter<nn::Module>("model", true)};
static eg_value call_optim_swa_utils_AveragedModel_update_parameters_0(const Arguments& a) { a.get<optim::swa_utils::AveragedModel>(0).update_parameters(a.get<nn::Module>(1)); return kNone; }
extern constexpr Overload k_optim_swa_utils_AveragedModel_update_parameters[] = {{k_optim_swa_utils_AveragedModel_update_parameters_0, call_optim_swa_utils_AveragedModel_update_parameters_0}};
constexpr Parameter k_optim_swa_utils_update_averages_0[] = {parameter<StateDict>("averages", true), parameter<StateDict>("tensors", true), parameter<Tensor>("n_averaged", true), parameter<std::optional<double>>("decay", false)};
static eg_value call_optim_swa_utils_update_averages_0(const Arguments& a) { everygrad::optim::swa_utils::update_averages(a.get<StateDict>(0), a.get<StateDict>(1), a.get<Tensor>(2), a.get_or_empty<std::optional<double>>(3)); return kNone; }
extern constexpr Overload k_optim_swa_utils_update_averages[] = {{k_optim_swa_utils_update_averages_0, call_optim_swa_utils_update_averages_0}};
constexpr Parameter k_train_Metrics_0[] = {parameter<std::vector<std::string>>("names", false)};
static eg_value call_train_Metrics_0(const Arguments& a) { return a.adopt<train::Metrics>(new train::Metrics(a.get_or_empty<std::vector<std::string>>(0))); }
extern constexpr Overload k_train_Metrics[] = {{k_train_Metrics_0, call_train_Metrics_0}};
constexpr Parameter k_train_Metrics_compute_0[] = {parameter<train::Metrics>("self", true)};
static eg_value call_train_Metrics_compute_0(const Arguments& a) { return to_value(a.get<train::Metrics>(0).compute(), a.owner()); }
extern constexpr Overload k_train_Metrics_compute[] = {{k_train_Metrics_compute_0, call_train_Metrics_compute_0}};
constexpr Parameter k_train_Metrics_load_state_dict_0[] = {parameter<train::Metrics>("self", true), parameter<StateDict>("state_dict", true)};
static eg_value call_train_Metrics_load_state_dict_0(const Arguments& a) { a.get<train::Metrics>(0).load_state_dict(a.get<StateDict>(1)); return kNone; }
extern constexpr Overload k_train_Metrics_load_state_dict[] = {{k_train_Metrics_load_state_dict_0, call_train_Metrics_load_state_dict_0}};
static eg_value call_train_Metrics_reset_0(const Arguments& a) { a.get<train::Metrics>(0).reset(); return kNone; }
extern constexpr Overload k_train_Metrics_reset[] = {{k_train_Metrics_compute_0, call_train_Metrics_reset_0}};
static eg_value call_train_Metrics_state_dict_0(const Arguments& a) { return to_value(a.get<train::Metrics>(0).state_dict()); }
extern constexpr Overload k_train_Metrics_state_dict[] = {{k_train_Metrics_compute_0, call_train_Metrics_state_dict_0}};
constexpr Parameter k_train_Metrics_update_0[] = {parameter<train::Metrics>("self", true), parameter<std::optional<Tensor>>("loss", true), parameter<std::optional<Tensor>>("output", false), parameter<std::optional<Tensor>>("target", false), parameter<int64_t>("count", false), parameter<std::optional<Tensor>>("counted", false), parameter<std::optional<Tensor>>("loss_weight", false)};
static eg_value call_train_Metrics_update_0(const Arguments& a) { a.get<train::Metrics>(0).update(a.get<OptionalTensor>(1), a.get_or_empty<OptionalTensor>(2), a.get_or_empty<OptionalTensor>(3), a.get<int64_t>(4, 1), a.get_or_empty<OptionalTensor>(5), a.get_or_empty<OptionalTensor>(6)); return kNone; }
extern constexpr Overload k_train_Metrics_update[] = {{k_train_Metrics_update_0, call_train_Metrics_update_0}};
constexpr Parameter k_train_Metrics_update_mean_0[] = {parameter<train::Metrics>("self", true), parameter<std::string_view>("name", true), parameter<Tensor>("value", true), parameter<int64_t>("count", false)};
static eg_value call_train_Metrics_update_mean_0(const Arguments& a) { a.get<train::Metrics>(0).update_mean(a.get<std::string_view>(1), a.get<Tensor>(2), a.get<int64_t>(3, 1)); return kNone; }
extern constexpr Overload k_train_Metrics_update_mean[] = {{k_train_Metrics_update_mean_0, call_train_Metrics_update_mean_0}};
constexpr Parameter k_train_Trainer_0[] = {parameter<train::Model>("model", true), parameter<optim::Optimizer>("optimizer", true), parameter<data::DataLoader>("loader", true), parameter<train::StepFunction>("step", true), parameter<std::optional<int64_t>>("epochs", false), parameter<std::optional<int64_t>>("max_steps", false), parameter<int64_t>("accumulate", false), parameter<std::optional<double>>("max_grad_norm", false), parameter<optim::lr_scheduler::LRScheduler*>("scheduler", false), parameter<std::string>("scheduler_interval", false), parameter<std::function<void()>>("after_step", false), parameter<std::vector<std::string>>("metrics", false), parameter<data::DataLoader*>("validation", false), parameter<std::optional<int64_t>>("evaluate_every", false), parameter<bool>("evaluate_first", false), parameter<std::string>("monitor", false), parameter<std::optional<int64_t>>("patience", false), parameter<double>("min_delta", false), parameter<bool>("restore_best", false), parameter<io::Storage>("storage", false), parameter<bool>("resume", false), parameter<std::optional<int64_t>>("checkpoint_every", false), parameter<std::optional<double>>("checkpoint_seconds", false), parameter<bool>("save_frozen", false), parameter<io::Metadata>("settings", false), parameter<DType>("precision", false)};
static eg_value call_train_Trainer_0(const Arguments& a) { train::TrainerOptions options; a.assign(4, options.epochs); a.assign(5, options.max_steps); a.assign(6, options.accumulate); a.assign(7, options.max_grad_norm); a.assign(8, options.scheduler); a.assign(9, options.scheduler_interval); a.assign(10, options.after_step); a.assign(11, options.metrics); a.assign(12, options.validation); a.assign(13, options.evaluate_every); a.assign(14, options.evaluate_first); a.assign(15, options.monitor); a.assign(16, options.patience); a.assign(17, options.min_delta); a.assign(18, options.restore_best); a.assign(19, options.storage); a.assign(20, options.resume); a.assign(21, options.checkpoint_every); a.assign(22, options.checkpoint_seconds); a.assign(23, options.save_frozen); a.assign(24, options.settings); a.assign(25, options.precision); return a.adopt<train::Trainer>(new train::Trainer(a.get<train::Model>(0), a.get<optim::Optimizer>(1), a.get<data::DataLoader>(2), a.get<train::StepFunction>(3), options)); }
extern constexpr Overload k_train_Trainer[] = {{k_train_Trainer_0, call_train_Trainer_0}};
constexpr Parameter k_train_Trainer_advance_0[] = {parameter<train::Trainer>("self", true)};
static eg_value call_train_Trainer_advance_0(const Arguments& a) { return to_value(a.get<train::Trainer>(0).advance(), a.owner()); }
extern constexpr Overload k_train_Trainer_advance[] = {{k_train_Trainer_advance_0, call_train_Trainer_advance_0}};
static eg_value call_train_Trainer_cancel_0(const Arguments& a) { a.get<train::Trainer>(0).cancel(); return kNone; }
extern constexpr Overload k_train_Trainer_cancel[] = {{k_train_Trainer_advance_0, call_train_Trainer_cancel_0}};
static eg_value call_train_Trainer_done_0(const Arguments& a) { return to_value(a.get<train::Trainer>(0).done()); }
extern constexpr Overload k_train_Trainer_done[] = {{k_train_Trainer_advance_0, call_train_Trainer_done_0}};
constexpr Parameter k_train_Trainer_fit_0[] = {parameter<train::Trainer>("self", true), parameter<std::function<void(const train::Event&)>>("on_event", false)};
static eg_value call_train_Trainer_fit_0(const Arguments& a) { return to_value(a.get<train::Trainer>(0).fit(a.get_or_empty<std::function<void(const train::Event&)>>(1)), a.owner()); }
extern constexpr Overload k_train_Trainer_fit[] = {{k_train_Trainer_fit_0, call_train_Trainer_fit_0}};
constexpr Parameter k_train_Trainer_load_checkpoint_0[] = {parameter<train::Trainer>("self", true), parameter<std::span<const std::byte>>("bytes", true)};
static eg_value call_train_Trainer_load_checkpoint_0(const Arguments& a) { a.get<train::Trainer>(0).load_checkpoint(a.get<std::span<const std::byte>>(1)); return kNone; }
extern constexpr Overload k_train_Trainer_load_checkpoint[] = {{k_train_Trainer_load_checkpoint_0, call_train_Trainer_load_checkpoint_0}};
static eg_value call_train_Trainer_save_checkpoint_0(const Arguments& a) { return to_value(a.get<train::Trainer>(0).save_checkpoint(), a.owner()); }
extern constexpr Overload k_train_Trainer_save_checkpoint[] = {{k_train_Trainer_advance_0, call_train_Trainer_save_checkpoint_0}};
static eg_value call_train_Trainer_summary_0(const Arguments& a) { return to_value(a.get<train::Trainer>(0).summary()); }
extern constexpr Overload k_train_Trainer_summary[] = {{k_train_Trainer_advance_0, call_train_Trainer_summary_0}};

}  // namespace everygrad::c_api
// NOLINTEND
